import { Access } from "../../../../../classfile/types.ts";
import { NULL, type Ref } from "../../../../memory/layout.ts";
import { nestHostOf } from "../../../../runtime/access.ts";
import { javaFramesOf } from "../../../../runtime/frames.ts";
import { BOOT_LOADER } from "../../../../runtime/java-class.ts";
import type { Method } from "../../../../runtime/method.ts";
import type { Vm } from "../../../../vm.ts";
import { natives } from "../../../native.ts";

/** The frames of reflection and method handles, which only carry another's call. */
export function isCallPlumbing(vm: Vm, method: Method): boolean {
  const { owner } = method;
  const accessor = vm.loaders.find(BOOT_LOADER, "jdk/internal/reflect/MethodAccessorImpl");
  return (
    (owner.name === "java/lang/reflect/Method" && method.name === "invoke") ||
    (accessor !== undefined && owner.isSubclassOf(accessor)) ||
    method.isLinker ||
    method.hasVmAnnotation("Ljava/lang/invoke/LambdaForm$Compiled;")
  );
}

function getCallerClass(vm: Vm): Ref {
  // The first two frames are this native's and that of the method that asks.
  let depth = 0;
  for (const { method } of javaFramesOf(vm, vm.thread)) {
    if (depth++ >= 2 && !isCallPlumbing(vm, method)) return method.owner.mirror;
  }
  return NULL;
}

export const reflectionNatives = natives("jdk/internal/reflect/Reflection", {
  "static getCallerClass()Ljava/lang/Class;": getCallerClass,
  "static getClassAccessFlags(Ljava/lang/Class;)I": ({ classes }, type) =>
    classes.ofMirror(type).accessFlags & ~Access.MODULE,
  "static areNestMates(Ljava/lang/Class;Ljava/lang/Class;)Z": (vm, first, second) =>
    nestHostOf(vm, vm.classes.ofMirror(first)) === nestHostOf(vm, vm.classes.ofMirror(second)),
});
