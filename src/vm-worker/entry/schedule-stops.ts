import type { Launch, PausedEvent } from "../../protocol/index.ts";
import type { JavaThread } from "../runtime/threads.ts";
import { replaying } from "../steering/replay.ts";
import type { Vm } from "../vm.ts";

interface Stop {
  readonly reason: PausedEvent["reason"];
  readonly thread: JavaThread;
}

/** Where a replayed schedule stops for the debugger: at the step that the launch names, and at a deadlock. */
export class ScheduleStops {
  private readonly vm: Vm;
  private wanted: Launch["pauseAtStep"];
  private reached: Stop | undefined;

  constructor(vm: Vm) {
    this.vm = vm;
  }

  watch(pauseAtStep: Launch["pauseAtStep"]): void {
    const { vm } = this;
    if (vm.steering === undefined) return;
    this.wanted = pauseAtStep;
    const usual = replaying(vm);
    const stop = (reason: Stop["reason"], thread: JavaThread): void => {
      this.reached = { reason, thread };
      vm.pause();
    };
    vm.steering.listener = {
      ...usual,
      step: (thread, { number, steps }) => {
        if (this.wanted?.thread !== number || this.wanted.step !== steps) return;
        this.wanted = undefined;
        stop("step", thread);
      },
      standstill(standstill) {
        if (standstill.kind === "deadlock") stop("deadlock", standstill.threads.at(-1) as JavaThread);
        else usual.standstill(standstill);
      },
    };
  }

  /** After a slice. From here on it is the debugger's to hold the VM. */
  take(): Stop | undefined {
    const { reached } = this;
    this.reached = undefined;
    if (reached) this.vm.resume();
    return reached;
  }
}
