import { framesOf } from "../runtime/frames.ts";
import type { Vm } from "../vm.ts";
import { CELLS, ThreadLayout } from "./layout.ts";

/** Calls `visit` once with the address of each word outside the heap that holds a reference. */
export function forEachRoot(vm: Vm, visit: (slot: number) => void): void {
  const { memory } = vm;
  for (let cell = CELLS.start, end = memory.word(CELLS.topAddress); cell < end; cell += 8) visit(cell);

  const mirrorOffsets = vm.classes.core.Class.referenceOffsets;
  for (const type of vm.classes.all) {
    for (const offset of mirrorOffsets) visit(type.mirror + offset);
    for (const offset of type.staticReferenceOffsets) visit(type.mirror + offset);
  }

  for (const thread of vm.threads.all()) {
    visit(thread.address + ThreadLayout.object);
    visit(thread.address + ThreadLayout.awaited);
    visit(thread.address + ThreadLayout.asyncException);
    for (let entry = thread.lockStart; entry < thread.lockTop; entry += 4) {
      const recursive = memory.word(entry) & 1;
      memory.setWord(entry, memory.word(entry) - recursive);
      visit(entry);
      memory.setWord(entry, memory.word(entry) + recursive);
    }
    for (const frame of framesOf(vm, thread)) frame.forEachReference(visit);
  }
}
