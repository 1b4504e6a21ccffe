import { positionAddress } from "./interpreter/code-writer.ts";
import { AREAS, CODE, FIXED_END, MARK_STACK, Register } from "./memory/layout.ts";
import { RegionKind } from "./memory/regions.ts";
import type { VmOptions } from "./options.ts";
import type { Metadata } from "./runtime/class-table.ts";
import type { Vm } from "./vm.ts";

/**
 * A VM at one moment. It shares immutable metadata with the VM that made it, so it lives in that worker only, and is
 * no stored format. The host is not part of it: a restored VM needs the files as they were.
 */
export interface Checkpoint {
  readonly options: VmOptions;
  readonly metadata: Metadata;
  readonly pieces: readonly { readonly address: number; readonly bytes: Uint8Array }[];
  /** What `Vm.saved` holds. */
  readonly saved: ReadonlyMap<string, unknown>;
}

export function takeCheckpoint(vm: Vm, saved: ReadonlyMap<string, unknown>): Checkpoint {
  const { memory, heap, classes } = vm;
  heap.recordTop();
  const ranges = [
    { start: 0, end: FIXED_END },
    ...AREAS.map(({ start, topAddress }) => ({ start, end: memory.word(topAddress) })),
    { start: positionAddress(CODE.start), end: positionAddress(memory.word(CODE.topAddress)) },
    ...heap.regions.inUse().map((index) => heap.regions.rangeOf(index)),
    ...heap.regions.ofKinds(RegionKind.old, RegionKind.humongous).flatMap((index) => heap.regions.tableRangesOf(index)),
    { start: MARK_STACK.start, end: memory.word(Register.markTop) },
  ];
  return {
    options: vm.options,
    metadata: classes.metadata(),
    pieces: vm.probes.unpatched(() =>
      ranges.map(({ start, end }) => ({ address: start, bytes: memory.u8.slice(start, end) })),
    ),
    saved: structuredClone(saved),
  };
}
