import type { Moment } from "../../protocol/index.ts";
import { javaFramesOf } from "../runtime/frames.ts";
import type { RunStatus, Vm } from "../vm.ts";

/** A slice can overrun its end by a few ticks, so this many before a moment go bytecode by bytecode. */
const CAREFUL_TICKS = 64;

/**
 * Between two ticks nothing is called and nothing loops: turns follow each other, frames only return, and a frame only
 * goes forward. So the turn, the stack's height and the bytecode put that stretch in order, and nothing need be counted.
 */
export function momentOf(vm: Vm): Moment {
  const { code, scheduler } = vm;
  const { ticks, turns } = scheduler.state;
  const thread = scheduler.current;
  if (!thread) return { ticks, place: [turns] };
  const { pc, stackStart } = thread;
  if (!code.isRoutine(pc))
    return { ticks, place: [turns, stackStart - thread.fp, code.methodAt(pc).originalBci(code.startBciAt(pc))] };
  // The VM's own work comes before the bytecode that waits for it.
  const [frame] = javaFramesOf(vm, thread);
  return { ticks, place: frame ? [turns, stackStart - frame.fp, frame.bci - 0.5] : [turns, 0, 0] };
}

/** Below 0 where the first is the earlier. */
export function compareMoments(one: Moment, other: Moment): number {
  if (one.ticks !== other.ticks) return one.ticks - other.ticks;
  const [mine, theirs] = [one.place ?? [], other.place ?? []];
  for (let index = 0; index < Math.min(mine.length, theirs.length); index++)
    if (mine[index] !== theirs[index]) return mine[index] - theirs[index];
  return mine.length - theirs.length;
}

export function isBefore(one: Moment, other: Moment): boolean {
  return compareMoments(one, other) < 0;
}

export function hasReached(vm: Vm, moment: Moment): boolean {
  return vm.scheduler.state.ticks >= moment.ticks && !isBefore(momentOf(vm), moment);
}

/** As `vm.run`, but never past the moment. */
export function runToward(vm: Vm, moment: Moment, maxTicks: number): RunStatus {
  const left = moment.ticks - CAREFUL_TICKS - vm.scheduler.state.ticks;
  if (left > 0) return vm.run(Math.min(maxTicks, left), true);
  return vm.runUntil(maxTicks, () => hasReached(vm, moment));
}
