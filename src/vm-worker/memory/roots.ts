import { type Frame, framesOf } from "../runtime/frames.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import { Holder } from "./cells.ts";
import { type Ref, ThreadLayout } from "./layout.ts";

/** What holds a root: the VM's own cells, a class, a thread, a monitor that it has entered, or one of its frames. */
export type RootHolder =
  | { readonly kind: "vm" }
  | { readonly kind: "class"; readonly type: JavaClass }
  | { readonly kind: "thread" | "monitor"; readonly thread: JavaThread }
  | { readonly kind: "frame"; readonly frame: Frame };

/**
 * Calls `visit` once with the address of each word outside the heap that holds a strong reference, or null. Those of a
 * class that is not permanent count only while something reaches the class, and those of an unmounted thread likewise.
 */
export function forEachRoot(vm: Vm, visit: (slot: number, holder: RootHolder) => void): void {
  const { classes } = vm;
  const ofVm: RootHolder = { kind: "vm" };
  vm.cells.forEach((cell, holder) => {
    if (holder === Holder.vm) visit(cell, ofVm);
    else if (holder !== Holder.none) visit(cell, { kind: "class", type: classes.ofMirror(holder as Ref) });
  });
  for (const type of classes.all) {
    const holder: RootHolder = { kind: "class", type };
    forEachSlotOfClass(vm, type, (slot) => visit(slot, holder));
  }
  forEachRootOfThreads(vm, vm.threads.all(), visit);
}

/** Every word outside the heap that must change when its object moves, weak ones too. */
export function forEachOuterSlot(vm: Vm, visit: (slot: number) => void, threads = vm.threads.all()): void {
  vm.cells.forEach(visit);
  for (const type of vm.classes.all) forEachSlotOfClass(vm, type, visit);
  forEachRootOfThreads(vm, threads, visit);
}

/** The fields of its mirror, and its statics. */
export function forEachSlotOfClass({ classes }: Vm, type: JavaClass, visit: (slot: number) => void): void {
  for (const offset of classes.core.Class.referenceOffsets) visit(type.mirror + offset);
  for (const offset of classes.shapeOf(type).staticReferenceOffsets) visit(type.mirror + offset);
}

export function forEachRootOfThreads(
  vm: Vm,
  threads: readonly JavaThread[],
  visit: (slot: number, holder: RootHolder) => void,
  visitFrame?: (frame: Frame) => void,
): void {
  const { memory } = vm;
  let holder: RootHolder;
  const visitSlot = (slot: number): void => visit(slot, holder);
  for (const thread of threads) {
    holder = { kind: "thread", thread };
    for (const name of ["object", "awaited", "asyncException"] as const) visitSlot(thread.address + ThreadLayout[name]);
    holder = { kind: "monitor", thread };
    for (let entry = thread.lockStart; entry < thread.lockTop; entry += 4) {
      const recursive = memory.word(entry) & 1;
      memory.setWord(entry, memory.word(entry) - recursive);
      visitSlot(entry);
      memory.setWord(entry, memory.word(entry) + recursive);
    }
    for (const frame of framesOf(vm, thread)) {
      holder = { kind: "frame", frame };
      frame.forEachReference(visitSlot);
      visitFrame?.(frame);
    }
  }
}
