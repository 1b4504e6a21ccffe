import { NULL, ObjectLayout, type Ref } from "../memory/layout.ts";
import { NativeSite } from "../memory/native-memory-sites.ts";
import type { Vm } from "../vm.ts";
import { langError, Retry, VmFailure } from "./requests.ts";
import { ThreadQueue } from "./thread-queue.ts";
import { type JavaThread, ThreadState } from "./threads.ts";

/**
 * A monitor has such a record only while threads wait for it or on it. They count as `users` until they have it, even
 * once woken, so that the engine leaves their next attempt to `enter`.
 */
const Inflated = { owner: 0, entering: 4, waiting: 12, users: 20, size: 24 } as const;
const Resuming = { afterWait: 1, afterNotify: 2 } as const;

/** Monitors, where the engine's own paths give up. How often a thread entered one is on its lock stack. */
export class Monitors {
  private readonly vm: Vm;

  constructor(vm: Vm) {
    this.vm = vm;
  }

  ownerOf(object: Ref): JavaThread | undefined {
    const record = this.recordOf(object);
    return this.vm.threads.at(this.vm.memory.word(record === 0 ? object + ObjectLayout.lock : record + Inflated.owner));
  }

  /** Outermost first. */
  ownedBy(thread: JavaThread): Ref[] {
    const entries = Array.from(this.vm.memory.i32.subarray(thread.lockStart >> 2, thread.lockTop >> 2)) as Ref[];
    return entries.filter((entry) => (entry & 1) === 0 && this.ownerOf(entry) === thread);
  }

  /** False if the running thread had to block. It then tries again when it is woken. */
  enter(object: Ref): boolean {
    const { thread, threads, memory, hooks } = this.vm;
    threads.ensureLockRoom(thread);
    const owner = this.ownerOf(object);
    const isHeld = owner === thread;
    const hasWaited = thread.awaited === object;
    if (owner && !isHeld && !hasWaited) {
      this.vm.threadAccounts.countBlock(thread);
      hooks.monitorContendedEnter?.(thread, object);
    }
    if (!isHeld && !this.acquire(object)) return false;
    memory.setWord(thread.lockTop, object + Number(isHeld));
    thread.set("lockTop", thread.lockTop + 4);
    if (hasWaited) hooks.monitorContendedEntered?.(thread, object);
    return true;
  }

  /** False if the thread does not hold it. */
  exit(object: Ref, thread = this.vm.thread): boolean {
    const { memory } = this.vm;
    let entry = thread.lockTop - 4;
    while (entry >= thread.lockStart && (memory.word(entry) & ~1) !== object) entry -= 4;
    if (entry < thread.lockStart) return false;
    if (memory.word(entry) === object) this.release(object);
    memory.u8.copyWithin(entry, entry + 4, thread.lockTop);
    thread.set("lockTop", thread.lockTop - 4);
    return true;
  }

  /** For a thread that ends. */
  releaseAll(): void {
    for (const object of this.ownedBy(this.vm.thread)) this.release(object);
  }

  /** `Object.wait`. It throws `Retry` to wait, and is called again to take the monitor back. */
  wait(object: Ref, timeoutMs: number | undefined): void {
    const { thread, threads, scheduler, carriers, hooks } = this.vm;
    const resuming = thread.get("resuming");
    if (resuming === 0) this.requireOwner(object);
    else if (!this.acquire(object)) throw new Retry();
    thread.set("resuming", 0);
    if (resuming === 0) hooks.monitorWait?.(thread, object, timeoutMs ?? 0);
    const isInterrupted = resuming !== Resuming.afterNotify && threads.takeInterrupt(thread);
    if (isInterrupted || resuming !== 0)
      hooks.monitorWaited?.(thread, object, resuming === Resuming.afterWait && !isInterrupted);
    threads.throwIfStopped(thread);
    if (isInterrupted) throw langError("InterruptedException");
    if (resuming !== 0) return;
    this.queue(this.await(object), "waiting").add(thread.address);
    this.release(object);
    thread.set("resuming", Resuming.afterWait);
    if (!carriers.unmountAtMonitor(ThreadState.waiting, timeoutMs)) scheduler.block(ThreadState.waiting, timeoutMs);
    throw new Retry();
  }

  /** For a thread that has been stopped while it waited for a monitor. It passes its turn on. */
  giveUp(thread: JavaThread): void {
    const object = thread.awaited;
    this.stopAwaiting(thread);
    if (object !== NULL && this.ownerOf(object) === undefined) this.release(object);
  }

  /** For a timeout or an interrupt. */
  cancelWait(thread: JavaThread): void {
    this.queue(this.recordOf(thread.awaited), "waiting").remove(thread.address);
  }

  /** For a thread that is stopped while it waits to enter. */
  cancelEnter(thread: JavaThread): void {
    this.queue(this.recordOf(thread.awaited), "entering").remove(thread.address);
  }

  notify(object: Ref, all: boolean): void {
    const { threads, scheduler } = this.vm;
    this.requireOwner(object);
    const record = this.recordOf(object);
    if (record === 0) return;
    do {
      const waiter = threads.at(this.queue(record, "waiting").take());
      if (waiter === undefined) return;
      scheduler.cancelTimer(waiter);
      waiter.set("resuming", Resuming.afterNotify);
      this.vm.threadAccounts.countBlock(waiter);
      threads.setState(waiter, ThreadState.blocked);
      if (waiter.isUnmounted) this.vm.carriers.library.notified(this.vm, waiter);
      this.lineUp(waiter, record);
    } while (all);
  }

  /** A pinned virtual thread goes first, since an unmounted one before it might be waiting for its carrier. */
  private lineUp(thread: JavaThread, record: number): void {
    const queue = this.queue(record, "entering");
    if (thread.isVirtual && !thread.isUnmounted) queue.addFirst(thread.address);
    else queue.add(thread.address);
  }

  private stopAwaiting(thread: JavaThread): void {
    if (thread.awaited === NULL) return;
    const users = this.recordOf(thread.awaited) + Inflated.users;
    this.vm.memory.setWord(users, this.vm.memory.word(users) - 1);
    thread.set("awaited", NULL);
  }

  private requireOwner(object: Ref): void {
    if (this.ownerOf(object) !== this.vm.thread)
      throw langError("IllegalMonitorStateException", "current thread is not owner");
  }

  private acquire(object: Ref): boolean {
    const { thread, scheduler, carriers } = this.vm;
    if (this.ownerOf(object) !== undefined) {
      const record = this.await(object);
      if (!carriers.unmountAtMonitor(ThreadState.blocked)) scheduler.block(ThreadState.blocked);
      this.lineUp(thread, record);
      return false;
    }
    this.stopAwaiting(thread);
    this.setOwner(object, thread.address);
    return true;
  }

  /** Makes the running thread a user of the object's record, which it gives. */
  private await(object: Ref): number {
    const { thread, memory } = this.vm;
    const record = this.inflate(object);
    if (thread.awaited === NULL) memory.setWord(record + Inflated.users, memory.word(record + Inflated.users) + 1);
    thread.set("awaited", object);
    return record;
  }

  /** As on HotSpot, the successor is only woken: a running thread may take the monitor first. */
  private release(object: Ref): void {
    const record = this.recordOf(object);
    const successor = record === 0 ? undefined : this.vm.threads.at(this.queue(record, "entering").take());
    if (successor) this.vm.scheduler.wake(successor);
    this.setOwner(object, 0);
  }

  private setOwner(object: Ref, owner: number): void {
    const { memory, nativeMemory } = this.vm;
    const record = this.recordOf(object);
    const isNeeded = record !== 0 && memory.word(record + Inflated.users) > 0;
    memory.setWord(isNeeded ? record + Inflated.owner : object + ObjectLayout.lock, owner);
    if (!isNeeded) nativeMemory.free(record);
  }

  private recordOf(object: Ref): number {
    const word = this.vm.memory.word(object + ObjectLayout.lock);
    return word & 1 ? word - 1 : 0;
  }

  private inflate(object: Ref): number {
    const { memory, nativeMemory } = this.vm;
    if (this.recordOf(object) !== 0) return this.recordOf(object);
    const record = nativeMemory.allocateZeroed(Inflated.size, NativeSite.monitor);
    if (record === 0) throw new VmFailure("The VM ran out of native memory.");
    memory.setWord(record + Inflated.owner, memory.word(object + ObjectLayout.lock));
    memory.setWord(object + ObjectLayout.lock, record + 1);
    return record;
  }

  private queue(record: number, name: "entering" | "waiting"): ThreadQueue {
    return new ThreadQueue(this.vm.memory, record + Inflated[name]);
  }
}
