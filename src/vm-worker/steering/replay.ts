// What a VM that was started with `--schedule` does, unless an explorer or a debugger steps in.

import { printThreads } from "../diagnostics/thread-print.ts";
import { describeThrowable } from "../runtime/throwables.ts";
import type { Vm } from "../vm.ts";
import type { Schedule } from "./schedule.ts";
import type { Chooser, SteeringListener } from "./steering.ts";

export function following(schedule: Schedule): Chooser {
  const byStep = new Map<number, Schedule>();
  for (const each of schedule) byStep.set(each.step, [...(byStep.get(each.step) ?? []), each]);
  return ({ number, steps, stops }) =>
    byStep.get(steps)?.find(({ thread, stop }) => thread === number && stop === stops)?.next;
}

export function replaying(vm: Vm): SteeringListener {
  return {
    alarm({ kind, exception }) {
      if (kind === "task") vm.print(2, `vitrine: a task has failed: ${describeThrowable(vm, exception)}\n`);
    },
    standstill({ kind }) {
      if (kind === "deadlock") {
        vm.print(1, printThreads(vm, { withSynchronizers: false, withCounts: false }));
        vm.print(2, "vitrine: deadlock: the program's threads wait for good.\n");
      } else vm.print(2, "vitrine: only the idle threads of an executor that was not shut down are left.\n");
      vm.life.exit(kind === "deadlock" || vm.life.state.mainFailed ? 1 : 0);
    },
  };
}
