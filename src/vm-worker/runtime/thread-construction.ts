import type { Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { defineRoutine, type Step } from "./routine.ts";

/** Word: 1 for a daemon. References: the group and the name. */
const construct = defineRoutine({
  steps: [
    (frame, { classes, thread }) => {
      const constructorMethod = classes.core.Thread.method("<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V");
      frame.call(constructorMethod, thread.object, frame.reference(0), frame.reference(1));
    },
    (frame, { threads, thread, life }) => {
      // The constructor may have reset both, and the program may have ended meanwhile.
      threads.writeStatus(thread);
      if (frame.word(0) === 0) return;
      threads.makeDaemon(thread);
      life.shutDownIfOnlyDaemons();
    },
  ],
});

/** For a thread that the VM makes for itself, whose object has not been constructed. */
export function constructThread(name: string, groupOf = (vm: Vm): Ref => vm.life.mainGroup): Step {
  return (_, vm) =>
    void vm.routines.push(construct, [Number(vm.threads.isDaemon(vm.thread))], [groupOf(vm), vm.strings.create(name)]);
}
