import { NULL, type Ref } from "../../../memory/layout.ts";
import { langError, nonNull, Retry } from "../../../runtime/requests.ts";
import { type JavaThread, ThreadState } from "../../../runtime/threads.ts";
import { captureBacktrace, stackTraceElements } from "../../../runtime/throwables.ts";
import type { Vm } from "../../../vm.ts";
import { natives, nothingToDo } from "../../native.ts";

export function sleep({ thread, threads, scheduler }: Vm, ms: bigint | number): void {
  if (ms < 0) throw langError("IllegalArgumentException", "timeout value is negative");
  const hasSlept = thread.get("resuming") !== 0;
  thread.set("resuming", 0);
  threads.throwIfStopped(thread);
  if (threads.takeInterrupt(thread)) throw langError("InterruptedException", "sleep interrupted");
  if (hasSlept) return;
  thread.set("resuming", 1);
  scheduler.block(ThreadState.sleeping, Number(ms));
  throw new Retry();
}

/** Does nothing for a thread that has not started or has ended. */
function ifAlive<Args extends unknown[]>(
  action: (vm: Vm, thread: JavaThread, ...args: Args) => void,
): (vm: Vm, self: Ref, ...args: Args) => void {
  return (vm, self, ...args) => {
    const thread = vm.threads.ofObject(self);
    if (thread) action(vm, thread, ...args);
  };
}

function dumpThreads(vm: Vm, objects: Ref): Ref {
  const traces = vm.arrays.references(objects).map((object) => {
    const thread = vm.threads.ofObject(object);
    return thread ? stackTraceElements(vm, captureBacktrace(vm, thread)) : NULL;
  });
  return vm.arrays.ofReferences("[[Ljava/lang/StackTraceElement;", traces);
}

export const threadNatives = natives("java/lang/Thread", {
  "static registerNatives()V": nothingToDo,
  "static currentThread()Ljava/lang/Thread;": ({ thread }) => thread.object,
  "static yield()V": ({ scheduler }) => scheduler.yield(),
  "static sleep(J)V": sleep,
  "start0()V": ({ life }, self) => life.startThread(self),
  // Early 17.0.x releases only.
  "isAlive()Z": ({ threads }, self) => threads.ofObject(self) !== undefined,
  "static holdsLock(Ljava/lang/Object;)Z": ({ monitors, thread }, object) =>
    monitors.ownerOf(nonNull(object)) === thread,
  "static dumpThreads([Ljava/lang/Thread;)[[Ljava/lang/StackTraceElement;": dumpThreads,
  "static getThreads()[Ljava/lang/Thread;": ({ arrays, threads }) =>
    arrays.ofReferences(
      "[Ljava/lang/Thread;",
      threads.platform().map((thread) => thread.object),
    ),
  // Like HotSpot on Linux, the scheduler ignores priorities.
  "setPriority0(I)V": nothingToDo,
  "setNativeName(Ljava/lang/String;)V": nothingToDo,
  "static clearInterruptEvent()V": nothingToDo,
  "interrupt0()V": ifAlive(({ scheduler, carriers }, thread) => {
    thread.set("permit", 1);
    scheduler.rouse(carriers.runningOn(thread));
  }),
  "stop0(Ljava/lang/Object;)V": ifAlive(({ scheduler, threads }, thread, exception: Ref) => {
    thread.set("asyncException", exception);
    if (thread === scheduler.current) threads.throwIfStopped(thread);
    else scheduler.rouse(thread);
  }),
  "suspend0()V": ifAlive(({ scheduler }, thread) => {
    scheduler.state.suspended.add(thread.address);
    if (thread === scheduler.current) scheduler.yield();
  }),
  "resume0()V": ifAlive(({ scheduler }, thread) => {
    if (scheduler.state.suspended.delete(thread.address)) scheduler.wakeAll(ThreadState.suspended);
  }),
});
