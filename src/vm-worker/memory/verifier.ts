import { VmFailure } from "../runtime/requests.ts";
import type { Vm } from "../vm.ts";
import { objectBytes } from "./heap.ts";
import { forEachObject } from "./heap-walk.ts";
import {
  CARD_SHIFT,
  CARDS,
  Card,
  ClassLayout,
  HEAP_START,
  METASPACE,
  ObjectLayout,
  REFERENT_OFFSET,
  Strength,
} from "./layout.ts";
import { regionOf } from "./regions.ts";
import { forEachOuterSlot } from "./roots.ts";

/**
 * Checks that the heap parses, that every reference is null or names an object, and that the cards tell the next
 * collection all that it needs. A wild pointer never traps.
 */
export function verifyHeap(vm: Vm): void {
  const { memory, heap, classes, collector } = vm;
  const { regions } = heap;
  heap.recordTop();
  const top = regions.inUse().reduce((most, index) => Math.max(most, regions.tops[index]), HEAP_START);
  /** A bit for each eight bytes, set where an object starts. */
  const starts = new Uint8Array((top - HEAP_START + 63) >> 6);
  /** For each region, the flags of which a card of an old object needs one if it refers there. */
  const needs = new Uint8Array(regions.count);
  if (collector.phase === "evacuating")
    for (const index of collector.chosenRegions) needs[index] = Card.dirty | Card.remembered;
  for (const index of heap.youngRegions()) needs[index] = Card.dirty;

  const isClass = (address: number): boolean =>
    address >= METASPACE.start &&
    address < METASPACE.end &&
    classes.findWithId(memory.word(address + ClassLayout.id))?.mirror === address;
  const isObject = (address: number): boolean =>
    address < HEAP_START
      ? isClass(address)
      : (address & 7) === 0 && (starts[(address - HEAP_START) >> 6] & (1 << ((address >> 3) & 7))) !== 0;
  const failAt = (slot: number, owner: number, fault: string): never => {
    const place = owner === 0 ? "a root" : `a ${classes.ofMirror(memory.reference(owner)).binaryName}`;
    fail(`${place} holds ${hex(memory.word(slot))} at ${hex(slot)}, ${fault}`);
  };
  const check = (slot: number, owner: number): void => {
    const target = memory.word(slot);
    if (target === 0) return;
    if (!isObject(target)) failAt(slot, owner, "which is no object");
    const needed = owner === 0 || target < HEAP_START ? 0 : needs[regionOf(target)];
    if (needed !== 0 && needs[regionOf(owner)] !== Card.dirty && !(memory.u8[CARDS + (slot >> CARD_SHIFT)] & needed))
      failAt(slot, owner, "but its card does not say so");
  };

  forEachObject(vm, (object) => {
    if (!isClass(memory.word(object))) fail(`the object at ${hex(object)} has no class`);
    if (object + objectBytes(memory.i32, object) > regions.tops[regionOf(object)]) {
      fail(`the object at ${hex(object)} overruns its region`);
    }
    starts[(object - HEAP_START) >> 6] |= 1 << ((object >> 3) & 7);
  });
  forEachOuterSlot(vm, (slot) => check(slot, 0));
  forEachObject(vm, (object) => {
    const type = classes.ofMirror(memory.reference(object));
    for (const offset of classes.shapeOf(type).referenceOffsets) check(object + offset, object);
    if (type.strength !== Strength.notReference) check(object + REFERENT_OFFSET, object);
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
