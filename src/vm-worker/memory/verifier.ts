import { VmFailure } from "../runtime/requests.ts";
import type { Vm } from "../vm.ts";
import { objectBytes } from "./heap.ts";
import { forEachObject } from "./heap-walk.ts";
import { ClassLayout, HEAP_START, METASPACE, ObjectLayout, Strength } from "./layout.ts";
import { regionOf } from "./regions.ts";
import { forEachRoot } from "./roots.ts";

/** Checks that the heap parses, and that every reference is null or names an object. A wild pointer never traps. */
export function verifyHeap(vm: Vm): void {
  const { memory, heap, classes } = vm;
  heap.recordTop();
  const ranges = heap.regions.usedRanges();
  /** A bit for each eight bytes, set where an object starts. */
  const starts = new Uint8Array(
    (ranges.reduce((top, { end }) => Math.max(top, end), HEAP_START) - HEAP_START + 63) >> 6,
  );

  const isClass = (address: number): boolean =>
    address >= METASPACE.start &&
    address < METASPACE.end &&
    classes.all[memory.word(address + ClassLayout.id)]?.mirror === address;
  const isObject = (address: number): boolean =>
    address < HEAP_START
      ? isClass(address)
      : (address & 7) === 0 && (starts[(address - HEAP_START) >> 6] & (1 << ((address >> 3) & 7))) !== 0;
  const check = (slot: number, owner: number): void => {
    const target = memory.word(slot);
    if (target === 0 || isObject(target)) return;
    const place = owner === 0 ? "a root" : `a ${classes.ofMirror(memory.reference(owner)).binaryName}`;
    fail(`${place} holds ${hex(target)} at ${hex(slot)}, which is no object`);
  };

  forEachObject(vm, (object) => {
    if (!isClass(memory.word(object))) fail(`the object at ${hex(object)} has no class`);
    if (object + objectBytes(memory.i32, object) > heap.regions.tops[regionOf(object)]) {
      fail(`the object at ${hex(object)} overruns its region`);
    }
    starts[(object - HEAP_START) >> 6] |= 1 << ((object >> 3) & 7);
  });
  forEachRoot(vm, (slot) => check(slot, 0));
  const referent = classes.core.Reference.field("referent").offset;
  forEachObject(vm, (object) => {
    const type = classes.ofMirror(memory.reference(object));
    for (const offset of classes.shapeOf(type).referenceOffsets) check(object + offset, object);
    if (type.strength !== Strength.notReference) check(object + referent, object);
    if (type.component === undefined || type.component.isPrimitive) return;
    const length = memory.word(object + ObjectLayout.length);
    for (let index = 0; index < length; index++) check(object + ObjectLayout.elements + index * 4, object);
  });
}

function hex(address: number): string {
  return `0x${(address >>> 0).toString(16)}`;
}

function fail(fault: string): never {
  throw new VmFailure(`The heap is corrupt: ${fault}.`);
}
