import { defineRoutine, type Step } from "./routine.ts";
import { constructThread } from "./thread-construction.ts";

const THREAD_GROUP = "java/lang/ThreadGroup";
const PAGE_BYTES = 4096;

function initialize(...names: string[]): Step {
  return (_, vm) => {
    for (const name of names) vm.bootClass(name);
  };
}

function runPhase(name: string, ...args: boolean[]): Step {
  return (frame, vm) => frame.call(vm.bootClass("java/lang/System").method(name), ...args);
}

/** Boots the class library on the main thread, in HotSpot's order. Reference: the system thread group. */
export const bootLibrary = defineRoutine({
  steps: [
    (_, vm) => {
      // The initializer sets placeholders, which the VM must then replace.
      const constants = vm.bootClass("jdk/internal/misc/UnsafeConstants");
      const values = { ADDRESS_SIZE0: 8, PAGE_SIZE: PAGE_BYTES, UNALIGNED_ACCESS: true };
      for (const [name, value] of Object.entries(values))
        vm.objects.write(constants.mirror, constants.field(name), value);
    },
    initialize("java/lang/String", "java/lang/System", "java/lang/Class", THREAD_GROUP),
    (frame, vm) => {
      const type = vm.bootClass(THREAD_GROUP);
      frame.setReference(0, vm.objects.newInstance(type));
      frame.call(type.method("<init>", "()V"), frame.reference(0));
    },
    (frame, vm) => {
      vm.life.mainGroup = vm.objects.newInstance(vm.bootClass(THREAD_GROUP));
      vm.release.constructMainGroup(frame, vm);
    },
    initialize("java/lang/Thread"),
    constructThread("main"),
    initialize("java/lang/Module", "java/lang/reflect/Method", "java/lang/ref/Finalizer"),
    runPhase("initPhase1"),
    // The VM makes these without running a constructor, when there is no room to initialize them.
    initialize("java/lang/OutOfMemoryError", "java/lang/StackOverflowError"),
    (_, vm) => vm.hooks.vmStart?.(),
    initialize("java/lang/invoke/MethodHandle", "java/lang/invoke/MemberName", "java/lang/invoke/MethodHandleNatives"),
    runPhase("initPhase2", false, false),
    (frame, vm) => {
      // The library has printed why the module system could not start.
      if (frame.resultAs("I") !== 0) vm.life.exit(1);
    },
    runPhase("initPhase3"),
  ],
});
