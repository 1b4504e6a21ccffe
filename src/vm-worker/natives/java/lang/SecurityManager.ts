import { javaFramesOf } from "../../../runtime/frames.ts";
import { isCallPlumbing } from "../../jdk/internal/reflect/Reflection.ts";
import { natives } from "../../native.ts";

export const securityManagerNatives = natives("java/lang/SecurityManager", {
  "getClassContext()[Ljava/lang/Class;": (vm) => {
    const methods = Array.from(javaFramesOf(vm, vm.thread), ({ method }) => method);
    const shown = methods.filter((method) => !method.isNative && !isCallPlumbing(vm, method));
    return vm.arrays.ofClasses(shown.map(({ owner }) => owner));
  },
});
