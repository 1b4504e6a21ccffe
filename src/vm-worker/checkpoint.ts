import type { CompilerLegacy } from "./compiler/compiler.ts";
import { loopSpot } from "./compiler/hot-spots.ts";
import { positionAddress } from "./interpreter/code-writer.ts";
import {
  AREAS,
  CARD_SHIFT,
  CARDS,
  CODE,
  FIXED_END,
  HEAP_START,
  MARK_STACK,
  NATIVE,
  PROFILES,
  Register,
} from "./memory/layout.ts";
import type { Memory } from "./memory/memory.ts";
import type { Piece } from "./memory/pieces.ts";
import { RegionKind } from "./memory/regions.ts";
import type { VmOptions } from "./options.ts";
import type { Metadata } from "./runtime/class-table.ts";
import type { Vm } from "./vm.ts";

export type PieceCopier = (start: number, end: number) => Piece[];

/**
 * A VM at one moment. It shares immutable metadata with the VM that made it, so it lives in that worker only, and is
 * no stored format. The host is not part of it: a restored VM needs the files as they were.
 */
export interface Checkpoint {
  readonly options: VmOptions;
  readonly metadata: Metadata;
  readonly pieces: readonly Piece[];
  readonly compiler: CompilerLegacy;
  /** What `Vm.saved` holds. */
  readonly saved: ReadonlyMap<string, unknown>;
}

function usedRanges({ memory, heap, compiler }: Vm): { start: number; end: number }[] {
  heap.recordTop();
  return [
    { start: 0, end: FIXED_END },
    ...AREAS.map(({ start, topAddress }) => ({ start, end: memory.word(topAddress) })),
    { start: memory.word(Register.stacksStart), end: NATIVE.end },
    { start: positionAddress(CODE.start), end: positionAddress(memory.word(CODE.topAddress)) },
    { start: PROFILES.start, end: PROFILES.start + compiler.profileBytes },
    ...heap.regions.inUse().map((index) => heap.regions.rangeOf(index)),
    ...heap.regions.ofKinds(RegionKind.old, RegionKind.humongous).flatMap((index) => heap.regions.tableRangesOf(index)),
    { start: MARK_STACK.start, end: memory.word(Register.markTop) },
  ];
}

export function takeCheckpoint(
  vm: Vm,
  saved: ReadonlyMap<string, unknown>,
  copy: PieceCopier = (start, end) => [{ address: start, length: end - start, base: vm.memory.u8.slice(start, end) }],
): Checkpoint {
  return {
    options: vm.options,
    metadata: vm.classes.metadata(),
    pieces: vm.probes.unpatched(() => usedRanges(vm).flatMap(({ start, end }) => copy(start, end))),
    compiler: vm.compiler.legacy(),
    saved: structuredClone(saved),
  };
}

/**
 * Ends the VM, and makes its memory fit for another with the same options. That is far cheaper than a new one. The heap
 * stays as it is, since a region is cleared when it is taken.
 */
export function salvageMemory(vm: Vm): Memory {
  const { memory, heap } = vm;
  const ranges = [
    ...usedRanges(vm).filter(({ start }) => start < HEAP_START),
    ...heap.regions.inUse().flatMap((index) => heap.regions.tableRangesOf(index)),
    { start: loopSpot(CODE.start), end: loopSpot(memory.word(CODE.topAddress)) },
    { start: CARDS, end: CARDS + (memory.u8.length >> CARD_SHIFT) },
  ];
  for (const { start, end } of ranges) memory.u8.fill(0, start, end);
  return memory;
}
