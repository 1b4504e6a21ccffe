import {
  ATTENTION,
  CARD_SHIFT,
  CARDS,
  HEAP_START,
  MARKED_BYTES,
  MARKS,
  REGION_BYTES,
  REGION_KINDS,
  REGION_SHIFT,
  REGION_TOPS,
  STARTS,
} from "./layout.ts";
import type { Memory } from "./memory.ts";

export const RegionKind = {
  free: 0,
  /** This and the next two hold small objects, one after another. */
  eden: 1,
  /** Its objects have lived through one collection. */
  survivor: 2,
  /** Of its objects only those in `STARTS` may be read: the classes of the others may be gone. */
  old: 3,
  /** The first region of an object that has regions of its own, and never moves. */
  humongous: 4,
  continued: 5,
} as const;

/** An object of more bytes than this is humongous. */
export const LARGEST_SMALL_OBJECT = REGION_BYTES / 2;

export interface Range {
  readonly start: number;
  readonly end: number;
}

export function regionStart(index: number): number {
  return HEAP_START + index * REGION_BYTES;
}

export function regionOf(address: number): number {
  return (address - HEAP_START) >> REGION_SHIFT;
}

export function regionsFor(bytes: number): number {
  return Math.ceil(bytes / REGION_BYTES);
}

/** Where the bits for a region lie in `STARTS` or `MARKS`. */
function bitsOf(bitmap: number, index: number): Range {
  return { start: bitmap + (regionStart(index) >> 6), end: bitmap + (regionStart(index + 1) >> 6) };
}

/** The table of regions. Small regions are taken from the bottom and runs from the top, so that runs stay long. */
export class Regions {
  /** With those beyond the heap's limit, which a collection may copy into. */
  readonly count: number;
  readonly kinds: Uint8Array;
  /** Where the objects of each small or humongous region end. */
  readonly tops: Int32Array;
  readonly markedBytes: Int32Array;
  readonly attention: Uint8Array;
  private readonly memory: Memory;
  /** How many the heap may hold. */
  private readonly limit: number;

  constructor(memory: Memory, limit: number, count: number) {
    const first = HEAP_START >> REGION_SHIFT;
    this.memory = memory;
    this.limit = limit;
    this.count = count;
    this.kinds = memory.u8.subarray(REGION_KINDS, REGION_KINDS + count);
    this.tops = memory.i32.subarray(REGION_TOPS >> 2, (REGION_TOPS >> 2) + count);
    this.markedBytes = memory.i32.subarray((MARKED_BYTES >> 2) + first, (MARKED_BYTES >> 2) + first + count);
    this.attention = memory.u8.subarray(ATTENTION + first, ATTENTION + first + count);
  }

  /** Gives its index, or -1. It is not zeroed. */
  take(kind: number): number {
    const index = this.kinds.indexOf(RegionKind.free);
    if (index < 0) return -1;
    this.kinds[index] = kind;
    this.tops[index] = regionStart(index);
    if (kind === RegionKind.old) this.clearTables(index);
    return index;
  }

  /** The first of `length` free regions in a row, or -1. It stays below the limit if it can, to touch less memory. */
  findRun(length: number): number {
    for (const top of [this.limit, this.count]) {
      let run = 0;
      for (let index = top - 1; index >= 0; index--) {
        run = this.kinds[index] === RegionKind.free ? run + 1 : 0;
        if (run === length) return index;
      }
    }
    return -1;
  }

  takeRun(first: number, bytes: number): void {
    this.kinds.fill(RegionKind.continued, first, first + regionsFor(bytes));
    this.kinds[first] = RegionKind.humongous;
    this.tops[first] = regionStart(first) + bytes;
    this.clearTables(first);
    this.memory.u8[bitsOf(STARTS, first).start] = 1;
  }

  release(index: number): void {
    this.kinds.fill(RegionKind.free, index, regionOf(regionStart(index) + this.spanBytes(index)));
  }

  /** Of the region, or of all that its humongous object takes. */
  spanBytes(index: number): number {
    return Math.max(1, regionsFor(this.usedBytes(index))) * REGION_BYTES;
  }

  /** Of a humongous region, or else 0. */
  soleObject(index: number): number {
    return this.kinds[index] === RegionKind.humongous ? regionStart(index) : 0;
  }

  /** Starts a pass of the collector. */
  attendToNothing(): void {
    this.memory.u8.fill(0, ATTENTION, ATTENTION + (regionStart(this.count) >> REGION_SHIFT));
  }

  attend(indices: readonly number[], attention: number): void {
    for (const index of indices) this.attention[index] = attention;
  }

  /** For a humongous region, those of its whole object. */
  usedBytes(index: number): number {
    return this.tops[index] - regionStart(index);
  }

  /** Kind by kind, each in order of address. */
  ofKinds(...kinds: readonly number[]): number[] {
    const found: number[] = [];
    for (const kind of kinds) {
      for (let index = this.kinds.indexOf(kind); index >= 0; index = this.kinds.indexOf(kind, index + 1))
        found.push(index);
    }
    return found;
  }

  /** All in which objects start. */
  inUse(): number[] {
    return this.ofKinds(RegionKind.eden, RegionKind.survivor, RegionKind.old, RegionKind.humongous);
  }

  /** The addresses that hold objects. */
  rangeOf(index: number): Range {
    return { start: regionStart(index), end: this.tops[index] };
  }

  /** What the collector's tables hold about an old or humongous region. */
  tableRangesOf(index: number): Range[] {
    const { start, end } = this.rangeOf(index);
    const cards = { start: CARDS + (start >> CARD_SHIFT), end: CARDS + (end >> CARD_SHIFT) + 1 };
    const marked = MARKED_BYTES + (start >> REGION_SHIFT) * 4;
    return [cards, bitsOf(STARTS, index), bitsOf(MARKS, index), { start: marked, end: marked + 4 }];
  }

  clearBits(bitmap: number, index: number): void {
    const { start, end } = bitsOf(bitmap, index);
    this.memory.u8.fill(0, start, end);
  }

  clearMarks(index: number): void {
    this.clearBits(MARKS, index);
    this.markedBytes[index] = 0;
  }

  /** From now on the region holds only the objects that are marked. */
  forgetUnmarked(index: number): void {
    const { start, end } = bitsOf(MARKS, index);
    this.memory.u8.copyWithin(bitsOf(STARTS, index).start, start, end);
  }

  /** The regions within the heap's limit, and any in use beyond it. */
  map(): { kinds: Uint8Array; usedBytes: Int32Array } {
    const length = Math.max(this.limit, this.kinds.findLastIndex((kind) => kind !== RegionKind.free) + 1);
    const usedBytes = new Int32Array(length);
    for (const first of this.inUse()) {
      for (let index = first; regionStart(index) < this.tops[first]; index++)
        usedBytes[index] = Math.min(REGION_BYTES, this.tops[first] - regionStart(index));
    }
    return { kinds: this.kinds.slice(0, length), usedBytes };
  }

  private clearTables(index: number): void {
    this.memory.setCards(regionStart(index), regionStart(index) + this.spanBytes(index), 0);
    this.clearBits(STARTS, index);
    this.clearMarks(index);
  }
}
