// The ways to choose switches. Each seed gives one chooser.

import { Random } from "../runtime/random.ts";
import { ThreadState } from "../runtime/threads.ts";
import type { Point } from "../steering/points.ts";
import type { Chooser, Steering } from "../steering/steering.ts";
import type { Vm } from "../vm.ts";

/** `contestedSteps` is how many steps of the usual run another thread could have come before. */
export function chooserFor(seed: number, vm: Vm, steering: Steering, contestedSteps: number): Chooser {
  const random = new Random(Random.initialState(seed, 4));
  const round = Math.floor(seed / 3);
  if (seed % 3 === 0) return byPriority(random, vm, steering, contestedSteps, 1 + (round % 3));
  if (seed % 3 === 2) return byChance(random, steering, () => 2 << (round % 5));
  // The odds fall as a thread meets a point again, so that a hot loop does not crowd out the code that runs once.
  const visits: Map<Point, number>[] = [];
  return byChance(random, steering, (thread, point) => {
    visits[thread] ??= new Map();
    const count = (visits[thread].get(point) ?? 0) + 1;
    visits[thread].set(point, count);
    return count + 1 + 3 * (round % 3);
  });
}

/** Preempts at one point in `odds`, and gives every turn to a random thread. */
function byChance(random: Random, steering: Steering, odds: (thread: number, point: Point) => number): Chooser {
  return ({ number }, point) => {
    if (point && random.below(odds(number, point)) !== 0) return undefined;
    const candidates = steering.candidates();
    return candidates.length === 0 ? undefined : candidates[random.below(candidates.length)];
  };
}

/**
 * PCT (Burckhardt, Kothari, Musuvathi and Nagarakatte, 2010): the thread of the highest random priority runs, and at a
 * few random steps the running one drops to the lowest. So does one that gives way while it could go on.
 */
function byPriority(random: Random, vm: Vm, steering: Steering, contestedSteps: number, drops: number): Chooser {
  const priorities: number[] = [];
  const priorityOf = (thread: number): number => (priorities[thread] ??= 1 + random.below(2 ** 30));
  const dropAt = new Set(Array.from({ length: drops }, () => random.below(Math.max(1, contestedSteps))));
  let lowest = 0;
  let contested = 0;
  let mayHaveWoken = true;
  return ({ number, address }, point) => {
    const drops = point
      ? isContested(vm) && dropAt.has(contested++)
      : vm.threads.at(address)?.state === ThreadState.runnable;
    if (drops) priorities[number] = --lowest;
    const looks = drops || mayHaveWoken || point?.kind !== "field";
    mayHaveWoken = point === undefined || point.kind === "call";
    if (!looks) return undefined;
    let best = point ? number : undefined;
    for (const each of steering.candidates())
      if (best === undefined || priorityOf(each) > priorityOf(best)) best = each;
    return best;
  };
}

/** Whether a thread other than the running one could go on, now or after a timeout. */
export function isContested({ scheduler, steering }: Vm): boolean {
  const { next } = scheduler.timers;
  return !scheduler.queue.isEmpty || (next !== undefined && steering?.state.runners.has(next.thread) === true);
}
