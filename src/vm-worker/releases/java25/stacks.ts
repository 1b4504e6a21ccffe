// Stack traces and `StackWalker`.

import { NULL, type Ref } from "../../memory/layout.ts";
import { defineWalk, Mode, WALKER } from "../../natives/java/lang/StackStreamFactory.ts";
import { natives } from "../../natives/native.ts";
import { METHOD_MODIFIERS, MemberFlag } from "../../runtime/member-names.ts";
import type { Method } from "../../runtime/method.ts";
import { fillStackTraceElement, readBacktrace } from "../../runtime/throwables.ts";
import type { Vm } from "../../vm.ts";
import { threadOfContinuation } from "./virtual-threads.ts";

function flagsOf(method: Method): number {
  return (
    (method.accessFlags & METHOD_MODIFIERS) |
    (method.isConstructor ? MemberFlag.isConstructor : MemberFlag.isMethod) |
    (method.hasVmAnnotation("Ljdk/internal/reflect/CallerSensitive;") ? MemberFlag.callerSensitive : 0) |
    (method.isHidden ? MemberFlag.hidden : 0)
  );
}

/** The library uses each `ClassFrameInfo` again, and keeps a bit of its own above ours. */
const LIBRARY_FLAGS = 0xff << 24;

const walk = defineWalk({
  store({ objects, arrays, loading }, mode, buffer, index, { method, bci }) {
    const info = arrays.get(buffer, index);
    objects.setInt(info, "flags", (objects.getInt(info, "flags") & LIBRARY_FLAGS) | flagsOf(method));
    if (mode & Mode.classesOnly) {
      objects.setReference(info, "classOrMemberName", method.owner.mirror);
      return;
    }
    const fields = { vmholder: method.owner.mirror, vmtarget: method.address };
    const resolved = objects.create(loading.loadBoot("java/lang/invoke/ResolvedMethodName"), fields);
    objects.setReference(info, "classOrMemberName", resolved);
    objects.setInt(info, "bci", bci);
  },
  reportedSize: (_, filled) => filled,
});

function methodOfFrame({ objects, classes }: Vm, info: Ref): Method {
  return classes.methodAtAddress(objects.getInt(objects.getReference(info, "classOrMemberName"), "vmtarget"));
}

export const stackNatives = [
  natives(WALKER, {
    "callStackWalk(IILjdk/internal/vm/ContinuationScope;Ljdk/internal/vm/Continuation;II[Ljava/lang/Object;)Ljava/lang/Object;":
      (vm, self, mode, _skipped, _scope, continuation, bufferSize, start, buffer) => {
        const thread = continuation === NULL ? undefined : threadOfContinuation(vm, continuation);
        return walk.begin(vm, self, mode, bufferSize - start, start, buffer, thread);
      },
    "fetchStackFrames(IJIII[Ljava/lang/Object;)I": (vm, _self, _mode, anchor, _last, bufferSize, start, buffer) =>
      walk.fetch(vm, anchor, bufferSize - start, start, buffer) - start,
  }),
  natives("java/lang/StackFrameInfo", {
    "expandStackFrameInfo()V": (vm, self) => {
      const { objects, strings } = vm;
      const { name, descriptor } = methodOfFrame(vm, self);
      objects.setReference(self, "name", strings.intern(name));
      if (!objects.getReference(self, "type")) objects.setReference(self, "type", strings.create(descriptor));
    },
  }),
  natives("java/lang/StackTraceElement", {
    "static initStackTraceElements([Ljava/lang/StackTraceElement;Ljava/lang/Object;I)V": (vm, elements, backtrace) => {
      for (const [index, location] of readBacktrace(vm, backtrace).locations.entries())
        fillStackTraceElement(vm, vm.arrays.get(elements, index), location);
    },
    "static initStackTraceElement(Ljava/lang/StackTraceElement;Ljava/lang/StackFrameInfo;)V": (vm, element, info) =>
      fillStackTraceElement(vm, element, { method: methodOfFrame(vm, info), bci: vm.objects.getInt(info, "bci") }),
  }),
];
