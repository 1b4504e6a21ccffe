// The natives of `Continuation` and `VirtualThread`. `runtime/carriers.ts` does the mounting.

import type { Cell } from "../../memory/cells.ts";
import { NULL, type Ref } from "../../memory/layout.ts";
import { natives, nothingToDo } from "../../natives/native.ts";
import type { VirtualScheduler } from "../../runtime/carriers.ts";
import type { Field } from "../../runtime/java-class.ts";
import { langError, Retry } from "../../runtime/requests.ts";
import { defineRoutine, type Step } from "../../runtime/routine.ts";
import { type JavaThread, ThreadState } from "../../runtime/threads.ts";
import type { Vm } from "../../vm.ts";

const CONTINUATION = "jdk/internal/vm/Continuation";
const VIRTUAL_THREAD = "java/lang/VirtualThread";

/** The values of `VirtualThread.state`. */
const State = {
  running: 2,
  parking: 3,
  parked: 4,
  timedParking: 6,
  timedParked: 7,
  unparked: 9,
  yielding: 10,
  blocking: 12,
  blocked: 13,
  unblocked: 14,
  waiting: 15,
  wait: 16,
  timedWaiting: 17,
  timedWait: 18,
} as const;

/** The numbers of `Continuation.pinnedReason`. */
const PINNED = { criticalSection: 2, native: 3 } as const;

/** Its target is the `Runnable` in which `VirtualThread` wraps the task. */
function ownerOf({ objects }: Vm, continuation: Ref): Ref {
  if (objects.classOf(continuation).name !== "java/lang/VirtualThread$VThreadContinuation")
    throw langError("UnsupportedOperationException", "Vitrine runs a Continuation only for a virtual thread");
  return objects.getReference(objects.getReference(continuation, "target"), "val$vthread");
}

/** Absent unless it has started and not ended. */
export function threadOfContinuation(vm: Vm, continuation: Ref): JavaThread | undefined {
  return vm.threads.ofObject(ownerOf(vm, continuation));
}

/** `Thread` has a field of that name too. */
function continuationOf({ objects }: Vm, object: Ref): Ref {
  return objects.read(object, objects.classOf(object).fields.find(({ name }) => name === "cont") as Field) as Ref;
}

/** The library takes a chunk whose `sp` is not its `bottom`, 0, for one that holds frames. */
function setHasFrames(vm: Vm, { object }: JavaThread, hasFrames: boolean): void {
  vm.objects.setInt(vm.objects.getReference(continuationOf(vm, object), "tail"), "sp", Number(hasFrames));
}

/** What the continuation has thrown, its carrier throws. */
const end: Step = (frame, vm) => {
  const { thread, carriers } = vm;
  carriers.beneath(thread).set("asyncException", frame.exception);
  vm.monitors.releaseAll();
  carriers.unmount(ThreadState.runnable);
  carriers.destroy(thread);
};

const announceEnd: Step = (_, vm) => vm.hooks.threadEnd?.(vm.thread);

/** Reference: the continuation. */
const runContinuation = defineRoutine({
  steps: [
    (_, vm) => vm.hooks.threadStart?.(vm.thread),
    (frame, vm) => frame.call(vm.bootClass(CONTINUATION).method("enter"), frame.reference(0), false),
    announceEnd,
    end,
  ],
  recover: [announceEnd, end],
});

/** `start` calls this setter first, and no native. So the VM learns here who starts a virtual thread. */
function setThreadContainer(vm: Vm, object: Ref, container: Ref): void {
  const { objects, carriers } = vm;
  if (objects.classOf(object).name === VIRTUAL_THREAD)
    carriers.create(object, runContinuation, [continuationOf(vm, object)]);
  objects.setReference(object, "container", container);
}

function enter(vm: Vm, continuation: Ref, isContinue: boolean): void {
  const { objects, carriers } = vm;
  const thread = threadOfContinuation(vm, continuation) as JavaThread;
  if (isContinue) setHasFrames(vm, thread, false);
  else objects.setReference(continuation, "tail", objects.newInstance(vm.bootClass("jdk/internal/vm/StackChunk")));
  carriers.mount(thread);
}

function pinnedReason({ carriers, thread }: Vm): number {
  const pin = thread.isVirtual ? carriers.pinOf(thread) : undefined;
  return pin ? PINNED[pin] : 0;
}

function doYield(vm: Vm): number {
  const { thread } = vm;
  const reason = pinnedReason(vm);
  if (reason !== 0) return reason;
  const state = vm.objects.getInt(thread.object, "state");
  setHasFrames(vm, thread, true);
  vm.carriers.unmount(
    state === State.yielding ? ThreadState.runnable : ThreadState.parked,
    state === State.timedParking,
  );
  return 0;
}

/** The threads that the library's unblocker has yet to take, linked through `next`. */
function listToUnblock(vm: Vm): Cell {
  return vm.saved("virtualThreads.toUnblock", () => vm.cells.create(NULL));
}

function takeListToUnblock(vm: Vm): Ref {
  const list = listToUnblock(vm);
  const first = vm.cells.get(list);
  vm.cells.set(list, NULL);
  if (first !== NULL) return first;
  vm.scheduler.block(ThreadState.awaitingUnblocks);
  throw new Retry();
}

/** The unblocker schedules only blocked threads. In any other state the library sees the flag that the caller has set. */
function markBlocked({ objects }: Vm, object: Ref, ...from: number[]): void {
  if (from.includes(objects.getInt(object, "state"))) objects.setInt(object, "state", State.blocked);
}

export const virtualScheduler: VirtualScheduler = {
  leaves(vm, thread, state, timeoutMs) {
    const { objects } = vm;
    const { object } = thread;
    if (objects.getInt(object, "state") !== State.running) return false;
    const waiting = timeoutMs === undefined ? State.waiting : State.timedWaiting;
    objects.setInt(object, "state", state === ThreadState.blocked ? State.blocking : waiting);
    objects.setBoolean(object, "notified", false);
    // `Long.MAX_VALUE` would round up, and wrap.
    if (timeoutMs !== undefined) objects.setLong(object, "timeout", Math.min(timeoutMs, Number.MAX_SAFE_INTEGER));
    setHasFrames(vm, thread, true);
    return true;
  },

  notified(vm, { object }) {
    vm.objects.setBoolean(object, "notified", true);
    markBlocked(vm, object, State.wait, State.timedWait);
  },

  wake(vm, thread) {
    const { objects, cells } = vm;
    const { object } = thread;
    // Only an agent ends a park or a wait in this way.
    if (thread.state === ThreadState.waiting) this.notified(vm, thread);
    else if (thread.state === ThreadState.parked) {
      objects.setBoolean(object, "parkPermit", true);
      markBlocked(vm, object, State.parked, State.timedParked);
    }
    if (objects.getBoolean(object, "onWaitingList")) return;
    objects.setBoolean(object, "onWaitingList", true);
    objects.setReference(object, "next", cells.get(listToUnblock(vm)));
    cells.set(listToUnblock(vm), object);
    vm.scheduler.wakeAll(ThreadState.awaitingUnblocks);
  },

  isReady({ objects }, { object }) {
    const state = objects.getInt(object, "state");
    return state === State.unparked || state === State.unblocked || state === State.running;
  },
};

export const virtualThreadNatives = [
  natives("jdk/internal/vm/ContinuationSupport", { "static isSupported0()Z": () => true }),
  natives(CONTINUATION, {
    "static registerNatives()V": nothingToDo,
    "static enterSpecial(Ljdk/internal/vm/Continuation;ZZ)V": enter,
    "static doYield()I": doYield,
    "static isPinned0(Ljdk/internal/vm/ContinuationScope;)I": pinnedReason,
    "static pin()V": ({ thread }) => thread.set("pins", thread.get("pins") + 1),
    "static unpin()V": ({ thread }) => thread.set("pins", thread.get("pins") - 1),
  }),
  natives("java/lang/Thread", {
    "static currentCarrierThread()Ljava/lang/Thread;": ({ carriers, thread }) => carriers.beneath(thread).object,
    "setThreadContainer(Ljdk/internal/vm/ThreadContainer;)V": setThreadContainer,
    // The current thread changes with the stack, in `enterSpecial`. Nothing on the way there asks for it.
    "setCurrentThread(Ljava/lang/Thread;)V": nothingToDo,
  }),
  natives(VIRTUAL_THREAD, {
    "static registerNatives()V": nothingToDo,
    "static takeVirtualThreadListToUnblock()Ljava/lang/VirtualThread;": takeListToUnblock,
    // These keep HotSpot's agents away from a thread that is half mounted, and feed its flight recorder.
    "notifyJvmtiStart()V": nothingToDo,
    "notifyJvmtiEnd()V": nothingToDo,
    "notifyJvmtiMount(Z)V": nothingToDo,
    "notifyJvmtiUnmount(Z)V": nothingToDo,
    "static notifyJvmtiDisableSuspend(Z)V": nothingToDo,
    "static postPinnedEvent(Ljava/lang/String;)V": nothingToDo,
  }),
];
