import type { Vm } from "../vm.ts";
import { ATTENTION, Destination, REGION_SHIFT, type Ref, Register, STARTS } from "./layout.ts";
import { compactingLoops } from "./loops/compacting.ts";
import { RegionKind, regionStart } from "./regions.ts";
import { forEachOuterSlot } from "./roots.ts";

/** After a full marking: slides the small objects that are marked to the bottom of the heap, in order. All become old. */
export function compact(vm: Vm): void {
  const { memory, heap } = vm;
  const { regions } = heap;
  const top = Register.oldCopies + Destination.top;
  const sources = regions.inUse().filter((index) => regions.soleObject(index) === 0);
  sources.sort((left, right) => left - right);
  const filled: { index: number; top: number }[] = [];
  const closeRegion = (): void => {
    if (filled.length > 0) filled[filled.length - 1].top = memory.word(top);
  };
  const nextRegion = (): void => {
    closeRegion();
    let index = (filled.at(-1)?.index ?? -1) + 1;
    while (regions.kinds[index] >= RegionKind.humongous) index++;
    if (regions.kinds[index] === RegionKind.free) regions.clearMarks(index);
    filled.push({ index, top: 0 });
    memory.setWord(top, regionStart(index));
    memory.setWord(Register.oldCopies + Destination.end, regionStart(index + 1));
  };
  const loops = compactingLoops(memory, { nextRegion });

  nextRegion();
  for (const index of sources) {
    regions.clearBits(STARTS, index);
    loops.plan(regionStart(index), regions.tops[index]);
  }
  closeRegion();

  regions.attendToNothing();
  regions.attend(sources, 1);
  const placeOf = (object: Ref): Ref =>
    memory.u8[ATTENTION + (object >> REGION_SHIFT)] === 0 ? object : (loops.newPlace(object) as Ref);
  forEachOuterSlot(vm, (slot) => memory.setWord(slot, placeOf(memory.reference(slot))));
  for (const handle of vm.handles.live) handle.reference = placeOf(handle.reference);
  for (const index of regions.ofKinds(RegionKind.humongous)) loops.adjust(regionStart(index));
  for (const index of sources) loops.slide(regionStart(index), regions.tops[index]);

  for (const index of sources) regions.release(index);
  for (const { index, top } of filled) {
    regions.kinds[index] = RegionKind.old;
    regions.tops[index] = top;
    regions.forgetUnmarked(index);
  }
  for (const index of regions.inUse())
    memory.setCards(regionStart(index), regionStart(index) + regions.spanBytes(index), 0);
  heap.state.youngHumongous.clear();
  heap.state.currentOld = filled[filled.length - 1].index;
}
