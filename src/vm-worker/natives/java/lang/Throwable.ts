import { nullPointerMessage } from "../../../../classfile/null-pointer-message.ts";
import { NULL } from "../../../memory/layout.ts";
import { methodOfMember } from "../../../runtime/member-names.ts";
import { backtraceOf, fillInStackTrace, fillStackTraceElement } from "../../../runtime/throwables.ts";
import { natives } from "../../native.ts";

export const throwableNatives = [
  natives("java/lang/Throwable", {
    "fillInStackTrace(I)Ljava/lang/Throwable;": (vm, self) => {
      fillInStackTrace(vm, self, true);
      return self;
    },
  }),
  natives("java/lang/NullPointerException", {
    "getExtendedNPEMessage()Ljava/lang/String;": (vm, self) => {
      const { locations, hasHiddenTop } = backtraceOf(vm, self);
      if (hasHiddenTop || locations.length === 0 || locations[0].method.isNative || locations[0].bci < 0) return NULL;
      const [{ method, bci }] = locations;
      return vm.strings.createOrNull(nullPointerMessage(method.version.classFile, method.info, bci));
    },
  }),
  natives("java/lang/StackTraceElement", {
    "static initStackTraceElements([Ljava/lang/StackTraceElement;Ljava/lang/Throwable;)V": (
      vm,
      elements,
      throwable,
    ) => {
      for (const [index, location] of backtraceOf(vm, throwable).locations.entries()) {
        fillStackTraceElement(vm, vm.arrays.get(elements, index), location);
      }
    },
    "static initStackTraceElement(Ljava/lang/StackTraceElement;Ljava/lang/StackFrameInfo;)V": (vm, element, frame) => {
      const method = methodOfMember(vm, vm.objects.getReference(frame, "memberName"));
      fillStackTraceElement(vm, element, { method, bci: vm.objects.getInt(frame, "bci") });
    },
  }),
];
