// Which thread holds which lock, and waits for which.

import { monitorDepthAt } from "../../classfile/monitor-depths.ts";
import { forEachObject } from "../memory/heap-walk.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import { type JavaFrame, javaFramesOf } from "../runtime/frames.ts";
import { BOOT_LOADER, type JavaClass } from "../runtime/java-class.ts";
import { type JavaThread, ThreadState } from "../runtime/threads.ts";
import type { Location } from "../runtime/throwables.ts";
import type { Vm } from "../vm.ts";

/** The `depth` of a monitor that no frame of the trace has entered. */
export const NO_FRAME = -1;

export interface LockedStack {
  /** Top first, without hidden frames. */
  readonly locations: readonly Location[];
  /** One for each entry, the latest first. As on HotSpot, a thread in `Object.wait` still lists that monitor. */
  readonly monitors: readonly { readonly object: Ref; readonly depth: number }[];
}

export interface Awaited {
  readonly object: Ref;
  /** Absent for an object that is parked on, but is no lock or a free one. */
  readonly owner: JavaThread | undefined;
}

/** The lock stack does not say which frame made an entry. The bytecode says how many, and the frame's slots which. */
export function lockedStackOf(vm: Vm, thread: JavaThread, maxDepth: number): LockedStack {
  const entries = vm.memory.i32.subarray(thread.lockStart >> 2, thread.lockTop >> 2);
  const monitors = Array.from(entries, (entry) => ({ object: (entry & ~1) as Ref, depth: NO_FRAME })).reverse();
  const locations: Location[] = [];
  let next = 0;
  for (const frame of javaFramesOf(vm, thread)) {
    if (locations.length >= maxDepth) break;
    const { method, bci } = frame;
    for (let left = next < monitors.length ? entriesBy(frame) : 0; left > 0; left--) {
      const held = referencesIn(vm, frame);
      let index = next;
      while (index < monitors.length && !held.has(monitors[index].object)) index++;
      if (index === monitors.length) break;
      if (!method.isHidden) monitors[index].depth = locations.length;
      next = index + 1;
    }
    if (!method.isHidden) locations.push({ method, bci });
  }
  return { locations, monitors };
}

function entriesBy({ method, monitor, bci }: JavaFrame): number {
  const { code } = method.original;
  return Number(monitor !== undefined) + (code ? monitorDepthAt(code, bci) : 0);
}

function referencesIn(vm: Vm, frame: JavaFrame): Set<Ref> {
  const references = new Set<Ref>();
  frame.forEachReference((slot) => references.add(vm.memory.reference(slot)));
  return references;
}

function synchronizerClass({ loaders }: Vm): JavaClass | undefined {
  return loaders.find(BOOT_LOADER, "java/util/concurrent/locks/AbstractOwnableSynchronizer");
}

function synchronizerOwner(vm: Vm, object: Ref, base: JavaClass | undefined): JavaThread | undefined {
  if (!base || !vm.objects.classOf(object).isSubclassOf(base)) return undefined;
  const owner = vm.objects.getReference(object, "exclusiveOwnerThread");
  return owner === NULL ? undefined : vm.threads.ofObject(owner);
}

/** The locks of `java.util.concurrent` that threads hold. Only a walk of the heap finds them. */
export function ownedSynchronizers(vm: Vm): Map<JavaThread, Ref[]> {
  const base = synchronizerClass(vm);
  const owned = new Map<JavaThread, Ref[]>(vm.threads.all().map((thread) => [thread, []]));
  forEachObject(vm, (object) => {
    const owner = synchronizerOwner(vm, object, base);
    if (owner) owned.get(owner)?.push(object);
  });
  return owned;
}

/** The monitor that the thread waits for or on, or the object that it is parked on. */
export function awaitedBy(vm: Vm, thread: JavaThread): Awaited | undefined {
  const { state, awaited } = thread;
  if (state === ThreadState.blocked || state === ThreadState.waiting) {
    return { object: awaited, owner: vm.monitors.ownerOf(awaited) };
  }
  const object = state === ThreadState.parked ? vm.objects.getReference(thread.object, "parkBlocker") : NULL;
  return object === NULL ? undefined : { object, owner: synchronizerOwner(vm, object, synchronizerClass(vm)) };
}

export function isBlocked({ state }: JavaThread): boolean {
  return state === ThreadState.blocked;
}

/** With a timeout too, which HotSpot's tools count as part of a deadlock. */
export function waitsForLock({ state }: JavaThread): boolean {
  return state === ThreadState.blocked || state === ThreadState.parked;
}

/** Among the threads that pass the test, each cycle in which one waits for a lock that the next holds. */
export function findDeadlocks(vm: Vm, isStuck: (thread: JavaThread) => boolean): JavaThread[][] {
  const next = new Map<JavaThread, JavaThread>();
  for (const thread of vm.threads.all().filter(isStuck)) {
    const owner = awaitedBy(vm, thread)?.owner;
    if (owner) next.set(thread, owner);
  }
  const cycles: JavaThread[][] = [];
  for (const first of next.keys()) {
    const path: JavaThread[] = [];
    let thread = first;
    for (let owner = next.get(thread); owner; owner = next.get(thread)) {
      path.push(thread);
      next.delete(thread);
      thread = owner;
    }
    if (path.includes(thread)) cycles.push(path.slice(path.indexOf(thread)));
  }
  return cycles;
}
