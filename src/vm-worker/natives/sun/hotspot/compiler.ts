import type { CompilerControls } from "../../../compiler/controls.ts";
import { NORMAL_ENTRY } from "../../../compiler/types.ts";
import type { Ref } from "../../../memory/layout.ts";
import type { Method } from "../../../runtime/method.ts";
import { methodOfReflected } from "../../../runtime/reflection.ts";
import { nonNull } from "../../../runtime/requests.ts";
import type { Vm } from "../../../vm.ts";
import { natives } from "../../native.ts";

const methodOf = (vm: Vm, executable: Ref): Method => methodOfReflected(vm, nonNull(executable));

const asRecorded = (vm: Vm, answer: boolean): boolean => vm.asRecorded(Number(answer)) === 1;

/** For the questions that a test repeats while it waits for the compiler. */
function caughtUp({ compiler }: Vm): CompilerControls {
  compiler.catchUp();
  return compiler.controls;
}

export const compilerNatives = natives("sun/hotspot/WhiteBox", {
  "deoptimizeAll()V": ({ compiler }) => compiler.controls.deoptimizeAll("WhiteBox.deoptimizeAll was called"),
  "deoptimizeMethod(Ljava/lang/reflect/Executable;Z)I": (vm, _, method, isOsr) =>
    vm.asRecorded(vm.compiler.controls.deoptimize(methodOf(vm, method), isOsr, "WhiteBox.deoptimizeMethod was called")),
  "isMethodCompiled(Ljava/lang/reflect/Executable;Z)Z": (vm, _, method, isOsr) =>
    asRecorded(vm, caughtUp(vm).codeOf(methodOf(vm, method), isOsr) !== undefined),
  "getMethodCompilationLevel(Ljava/lang/reflect/Executable;Z)I": (vm, _, method, isOsr) =>
    vm.asRecorded(caughtUp(vm).codeOf(methodOf(vm, method), isOsr)?.level ?? 0),
  "getMethodEntryBci(Ljava/lang/reflect/Executable;)I": (vm, _, method) =>
    vm.asRecorded(caughtUp(vm).codeOf(methodOf(vm, method), true)?.entryBci ?? NORMAL_ENTRY),
  "isMethodCompilable(Ljava/lang/reflect/Executable;IZ)Z": (vm, _, method, level, isOsr) =>
    asRecorded(vm, vm.compiler.controls.isCompilable(methodOf(vm, method), level, isOsr)),
  "makeMethodNotCompilable(Ljava/lang/reflect/Executable;IZ)V": (vm, _, method, level, isOsr) =>
    vm.compiler.controls.makeNotCompilable(methodOf(vm, method), level, isOsr),
  "enqueueMethodForCompilation(Ljava/lang/reflect/Executable;II)Z": (vm, _, method, level, bci) =>
    asRecorded(vm, vm.compiler.controls.compile(methodOf(vm, method), level, bci) === undefined),
  "isMethodQueuedForCompilation(Ljava/lang/reflect/Executable;)Z": (vm, _, method) =>
    asRecorded(vm, caughtUp(vm).isQueued(methodOf(vm, method))),
  "getCompileQueueSize(I)I": (vm, _, level) => vm.asRecorded(caughtUp(vm).queueSize(level)),
  "testSetDontInlineMethod(Ljava/lang/reflect/Executable;Z)Z": (vm, _, method, value) =>
    asRecorded(vm, vm.compiler.controls.setInlineFlag(methodOf(vm, method), "dontInline", value)),
  "testSetForceInlineMethod(Ljava/lang/reflect/Executable;Z)Z": (vm, _, method, value) =>
    asRecorded(vm, vm.compiler.controls.setInlineFlag(methodOf(vm, method), "forceInline", value)),
  "clearMethodState(Ljava/lang/reflect/Executable;)V": (vm, _, method) =>
    vm.compiler.controls.clearState(methodOf(vm, method)),
});
