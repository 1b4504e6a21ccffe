import { findDeadlocks, waitsForLock } from "../diagnostics/locks.ts";
import { javaFramesOf } from "../runtime/frames.ts";
import { type JavaThread, ThreadState } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import { isOfProgram } from "./points.ts";

/** Why a program will never end. */
export type Standstill =
  | { readonly kind: "deadlock"; readonly threads: readonly JavaThread[]; readonly isCycle: boolean }
  /** Its work is done, but it has not shut an executor down. */
  | { readonly kind: "idlePool" };

export function runsProgramCode(vm: Vm, thread: JavaThread): boolean {
  for (const { method } of javaFramesOf(vm, thread)) if (isOfProgram(method.owner)) return true;
  return false;
}

/** Among the program's threads. The library's own have timers for good. */
export function findStandstill(vm: Vm, threads: readonly JavaThread[], main?: JavaThread): Standstill | undefined {
  const [cycle] = findDeadlocks(vm, (thread) => waitsForLock(thread) && !thread.hasTimer);
  if (cycle) return { kind: "deadlock", threads: cycle, isCycle: true };
  const mayGoOn = ({ state, hasTimer }: JavaThread): boolean =>
    hasTimer || state === ThreadState.runnable || state > ThreadState.awaitingClass;
  // An unmounted thread goes on only through its scheduler's threads.
  if (threads.length === 0 || threads.some((thread) => !thread.isUnmounted && mayGoOn(thread))) return undefined;
  const stuck = threads.filter((thread) => thread === main || runsProgramCode(vm, thread));
  const keepsAlive = (thread: JavaThread): boolean => !vm.threads.isDaemon(thread);
  if (stuck.some(keepsAlive)) return { kind: "deadlock", threads: stuck, isCycle: false };
  return threads.some(keepsAlive) ? { kind: "idlePool" } : undefined;
}
