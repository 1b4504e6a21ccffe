import { type Frame, framesOf } from "../runtime/frames.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import { CELLS, ThreadLayout } from "./layout.ts";

/** What holds a root: the VM's own cells, a class, a thread, a monitor that it has entered, or one of its frames. */
export type RootHolder =
  | { readonly kind: "vm" }
  | { readonly kind: "class"; readonly type: JavaClass }
  | { readonly kind: "thread" | "monitor"; readonly thread: JavaThread }
  | { readonly kind: "frame"; readonly frame: Frame };

/** Calls `visit` once with the address of each word outside the heap that holds a reference, or null. */
export function forEachRoot(vm: Vm, visit: (slot: number, holder: RootHolder) => void): void {
  const { memory } = vm;
  let holder: RootHolder = { kind: "vm" };
  const visitSlot = (slot: number): void => visit(slot, holder);
  for (let cell = CELLS.start, end = memory.word(CELLS.topAddress); cell < end; cell += 8) visitSlot(cell);

  const mirrorOffsets = vm.classes.core.Class.referenceOffsets;
  for (const type of vm.classes.all) {
    holder = { kind: "class", type };
    for (const offset of mirrorOffsets) visitSlot(type.mirror + offset);
    for (const offset of vm.classes.shapeOf(type).staticReferenceOffsets) visitSlot(type.mirror + offset);
  }

  for (const thread of vm.threads.all()) {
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
    }
  }
}
