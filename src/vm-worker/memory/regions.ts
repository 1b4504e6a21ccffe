import { HEAP_START, REGION_BYTES, REGION_KINDS, REGION_SHIFT, REGION_TOPS } from "./layout.ts";
import type { Memory } from "./memory.ts";

export const RegionKind = {
  free: 0,
  /** Holds small objects, one after another. */
  small: 1,
  /** The first region of an object that has regions of its own, and never moves. */
  humongous: 2,
  continued: 3,
  /** During a collection: a small region that is being emptied. */
  evacuating: 4,
  /** During a collection: a humongous object that nothing has reached yet. */
  unreached: 5,
} as const;

/** An object of more bytes than this is humongous. */
export const LARGEST_SMALL_OBJECT = REGION_BYTES / 2;

export function regionStart(index: number): number {
  return HEAP_START + index * REGION_BYTES;
}

export function regionOf(address: number): number {
  return (address - HEAP_START) >> REGION_SHIFT;
}

export function regionsFor(bytes: number): number {
  return Math.ceil(bytes / REGION_BYTES);
}

/** The table of regions. Small regions are taken from the bottom and runs from the top, so that runs stay long. */
export class Regions {
  readonly count: number;
  readonly kinds: Uint8Array;
  /** Where the objects of each small or humongous region end. */
  readonly tops: Int32Array;

  constructor(memory: Memory, count: number) {
    this.count = count;
    this.kinds = memory.u8.subarray(REGION_KINDS, REGION_KINDS + count);
    this.tops = memory.i32.subarray(REGION_TOPS >> 2, (REGION_TOPS >> 2) + count);
  }

  /** Gives its index, or -1. It is not zeroed. */
  takeSmall(): number {
    const index = this.kinds.indexOf(RegionKind.free);
    if (index < 0) return -1;
    this.kinds[index] = RegionKind.small;
    this.tops[index] = regionStart(index);
    return index;
  }

  /** The first of `length` free regions in a row, or -1. */
  findRun(length: number): number {
    let run = 0;
    for (let index = this.count - 1; index >= 0; index--) {
      run = this.kinds[index] === RegionKind.free ? run + 1 : 0;
      if (run === length) return index;
    }
    return -1;
  }

  takeRun(first: number, bytes: number): void {
    this.kinds.fill(RegionKind.continued, first, first + regionsFor(bytes));
    this.kinds[first] = RegionKind.humongous;
    this.tops[first] = regionStart(first) + bytes;
  }

  release(index: number): void {
    this.kinds.fill(RegionKind.free, index, index + Math.max(1, regionsFor(this.tops[index] - regionStart(index))));
  }

  /** The addresses that hold objects. */
  usedRanges(): { start: number; end: number }[] {
    const ranges: { start: number; end: number }[] = [];
    this.kinds.forEach((kind, index) => {
      if (kind === RegionKind.small || kind === RegionKind.humongous) {
        ranges.push({ start: regionStart(index), end: this.tops[index] });
      }
    });
    return ranges;
  }

  usedCount(): number {
    return this.kinds.reduce((used, kind) => used + (kind === RegionKind.free ? 0 : 1), 0);
  }
}
