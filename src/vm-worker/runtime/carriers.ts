// A virtual thread has a record and a stack like any other. To mount it, its carrier hands it the rest of its turn, and
// waits until it is handed back. So monitors, agents and the profiler need not know which kind of thread they meet.

import type { Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { framesOf } from "./frames.ts";
import { langError } from "./requests.ts";
import { type Routine, RoutineLayout } from "./routine.ts";
import { type JavaThread, ThreadState } from "./threads.ts";

/** What the library's scheduler must be told about a virtual thread. */
export interface VirtualScheduler {
  /** It is about to unmount at a monitor, in this `ThreadState`. False if it may not. */
  leaves(vm: Vm, thread: JavaThread, state: number, timeoutMs: number | undefined): boolean;
  /** The rest are for an unmounted one. */
  notified(vm: Vm, thread: JavaThread): void;
  wake(vm: Vm, thread: JavaThread): void;
  isReady(vm: Vm, thread: JavaThread): boolean;
}

/** Stands for a place among the timers, while the library keeps a thread's timeout. */
const TIMED_BY_LIBRARY = -1;

/** Mounts and unmounts virtual threads. */
export class Carriers {
  private readonly vm: Vm;

  constructor(vm: Vm) {
    this.vm = vm;
  }

  /** Only a release that has virtual threads is asked. */
  get library(): VirtualScheduler {
    return this.vm.release.virtualScheduler as VirtualScheduler;
  }

  /** The virtual thread that a platform thread carries, or else that thread. */
  runningOn(thread: JavaThread): JavaThread {
    return thread.isVirtual ? thread : (this.partnerOf(thread) ?? thread);
  }

  /** The carrier of a mounted virtual thread, or else that thread. */
  beneath(thread: JavaThread): JavaThread {
    return thread.isVirtual ? (this.partnerOf(thread) ?? thread) : thread;
  }

  /** Whether it only waits for a carrier, though its state may still be that of its wait. */
  isReady(thread: JavaThread): boolean {
    return thread.isUnmounted && this.library.isReady(this.vm, thread);
  }

  /** An unmounted thread whose first frame is the routine's. */
  create(object: Ref, routine: Routine, references: readonly Ref[]): void {
    const { threads, routines, options, life, recorder, steering } = this.vm;
    const thread = threads.tryCreate(object, options.stackBytes, true);
    if (thread === undefined)
      throw langError("OutOfMemoryError", `no room for more than ${threads.virtualCount} virtual threads`);
    routines.pushAt(thread, 0, routine, [], references);
    this.trimStack(thread);
    recorder?.spawn(thread);
    if (life.state.hasReachedMain) steering?.admit(thread);
  }

  /** On the running thread. One that was at a monitor tries again, whatever has made the library run it. */
  mount(thread: JavaThread): void {
    const { threads, monitors, scheduler, thread: carrier } = this.vm;
    if (thread.state === ThreadState.waiting) monitors.cancelWait(thread);
    else if (thread.state === ThreadState.blocked) monitors.cancelEnter(thread);
    scheduler.cancelTimer(thread);
    threads.resizeStack(thread, Math.max(thread.get("stackBytes"), thread.get("mountedStackBytes")));
    thread.set("partner", carrier.address);
    carrier.set("partner", thread.address);
    threads.setState(carrier, ThreadState.carrying);
    threads.setState(thread, ThreadState.runnable);
    scheduler.handOver(thread);
  }

  /** The running thread stays in this state until the library mounts it again. */
  unmount(state: number, isTimed = false): void {
    const { threads, scheduler, thread } = this.vm;
    const carrier = this.beneath(thread);
    thread.set("partner", 0);
    carrier.set("partner", 0);
    thread.set("timer", isTimed ? TIMED_BY_LIBRARY : 0);
    thread.touchStack();
    threads.setState(thread, state);
    threads.setState(carrier, ThreadState.runnable);
    scheduler.handOver(carrier);
  }

  /** In place of `Scheduler.block`. False if the running thread is no virtual one, or must keep its carrier. */
  unmountAtMonitor(state: number, timeoutMs?: number): boolean {
    const { vm } = this;
    const { thread } = vm;
    if (!thread.isVirtual || this.pinOf(thread) || !this.library.leaves(vm, thread, state, timeoutMs)) return false;
    this.unmount(state, timeoutMs !== undefined);
    return true;
  }

  /** What keeps it on its carrier. A routine's frame stands where HotSpot has one of its own, as under a `<clinit>`. */
  pinOf(thread: JavaThread): "criticalSection" | "native" | undefined {
    if (thread.get("pins") > 0) return "criticalSection";
    for (const { method, fp } of framesOf(this.vm, thread)) if (!method && fp !== thread.stackStart) return "native";
    return undefined;
  }

  /** Only while no compiled code has its frames: gives back the room that an unmounted thread does not use. */
  trimStack(thread: JavaThread): void {
    let end = 0;
    for (const { method, fp } of framesOf(this.vm, thread))
      end = Math.max(end, fp + (method?.frameBytes ?? RoutineLayout.size));
    const size = thread.get("stackBytes");
    thread.set("mountedStackBytes", size);
    this.vm.threads.resizeStack(thread, Math.min(size, 2 ** Math.ceil(Math.log2(end - thread.stackStart))));
  }

  /** For an unmounted thread that has ended, or that nothing can mount again. */
  destroy(thread: JavaThread): void {
    this.vm.steering?.dismiss(thread);
    this.vm.threads.destroy(thread);
  }

  private partnerOf(thread: JavaThread): JavaThread | undefined {
    return this.vm.threads.at(thread.get("partner"));
  }
}
