// How large eden is, and when old regions are collected. All of it counts bytes or ticks, never time, so a run repeats.

import type { VmOptions } from "../options.ts";
import type { CollectionRequest } from "./collections.ts";
import { REGION_BYTES } from "./layout.ts";
import type { Regions } from "./regions.ts";

const MIB = 1024 * 1024;
const EDEN = { smallest: 16 * MIB, largest: 128 * MIB, ofHeap: 1 / 4 } as const;
/** Eden doubles when a larger share of it survives than the first, and shrinks below the second. */
const SURVIVAL = { high: 1 / 12, low: 1 / 100 } as const;
/** Between those shares it shrinks until a pause copies no more than this, however large the heap is. */
const COPIED_PER_PAUSE = 3 * MIB;
/** The least by which the old regions grow between two cycles, if the heap has room for it. */
const LEAST_GROWTH = 32 * MIB;
/** A cycle also starts after this many bytes of class files that could be unloaded. */
export const CLASS_BYTES_PER_CYCLE = 4 * MIB;
/** About what the VM keeps even for the smallest class. */
export const CLASS_OVERHEAD_BYTES = 2048;

/** A step of a cycle comes after so much allocation or so many ticks, and looks at `work` bytes or more. */
const STEP = { bytes: MIB, ticks: 2_000_000, work: 4 * MIB } as const;

/** An old region is worth evacuating if at most this share of it is alive. */
const MOST_ALIVE = 0.7;
/** Remembering reads all old objects, so the regions must together free this share of the old space. */
const LEAST_YIELD = 0.05;
const MIXED = { collections: 8, leastBytes: 4 * MIB } as const;
/** A leak would otherwise take hundreds of full collections to fill the last of the heap. */
export const FUTILE_COLLECTIONS = 4;
const NEARLY_FULL = 1 / 50;
const STRESSED_FULL_EVERY = 24;

export function smallestEden(options: VmOptions, maxBytes: number): number {
  const given = Math.min(options.edenBytes, maxBytes * (1 - EDEN.ofHeap));
  return options.collectEveryBytes || given || Math.min(EDEN.smallest, maxBytes * EDEN.ofHeap);
}

/** Under `-XX:GCEveryBytes` it scales everything down, so that a small program meets every kind of collection. */
export class Pacing {
  readonly stepBytes: number;
  readonly stepTicks = STEP.ticks;
  private readonly options: VmOptions;
  private readonly maxBytes: number;

  constructor(options: VmOptions, maxBytes: number) {
    this.options = options;
    this.maxBytes = maxBytes;
    this.stepBytes = Math.min(STEP.bytes, smallestEden(options, maxBytes) >> 2);
  }

  get isStressed(): boolean {
    return this.options.collectEveryBytes > 0;
  }

  /** Of the collection that comes when eden is full. */
  kindOf(collectionsSoFar: number): CollectionRequest {
    return this.isStressed && collectionsSoFar % STRESSED_FULL_EVERY === STRESSED_FULL_EVERY - 1 ? "full" : "young";
  }

  /** After a young collection that came when eden was full. */
  nextEden(edenBytes: number, copiedBytes: number): number {
    if (this.isStressed || this.options.edenBytes > 0) return edenBytes;
    const share = copiedBytes / edenBytes;
    const isTooLarge = share < SURVIVAL.low || copiedBytes > COPIED_PER_PAUSE;
    const wanted = share > SURVIVAL.high ? edenBytes * 2 : isTooLarge ? (edenBytes * 3) >> 2 : edenBytes;
    const largest = Math.min(EDEN.largest, this.maxBytes * EDEN.ofHeap);
    return Math.max(smallestEden(this.options, this.maxBytes), Math.min(largest, wanted));
  }

  /** What survives beyond this is promoted at once, because it would most likely only be copied again. */
  survivorBytes(edenBytes: number): number {
    return Math.max(REGION_BYTES, edenBytes >> 2);
  }

  /** The size of the old space at which the next cycle starts. Half of the free room is left for its course. */
  nextCycleAt(oldBytes: number): number {
    if (this.isStressed) return 0;
    const room = Math.max((this.maxBytes - oldBytes) / 2, this.maxBytes / 64);
    return oldBytes + Math.floor(Math.min(room, Math.max(LEAST_GROWTH, oldBytes)));
  }

  /** Enough to read the old space twice before the free room is gone, even if all that is allocated survives. */
  stepWork(allocatedBytes: number, oldBytes: number, freeBytes: number): number {
    if (this.isStressed) return Math.max(this.stepBytes, oldBytes >> 3);
    const rate = Math.max(STEP.work / STEP.bytes, (2 * oldBytes) / Math.max(freeBytes, REGION_BYTES));
    return Math.floor(Math.min(this.maxBytes, Math.max(allocatedBytes, this.stepBytes) * rate));
  }

  /** With less free room than this after a young collection, a full one follows. */
  get leastFreeBytes(): number {
    return Math.max(2 * REGION_BYTES, this.maxBytes * NEARLY_FULL);
  }

  isNearlyFull(freeBytes: number): boolean {
    return freeBytes < this.maxBytes * NEARLY_FULL;
  }

  /** The old regions to evacuate after marking, the emptiest first. */
  chooseRegions(regions: Regions, old: readonly number[]): number[] {
    const { markedBytes } = regions;
    const most = this.isStressed ? REGION_BYTES : REGION_BYTES * MOST_ALIVE;
    const chosen = old.filter((index) => markedBytes[index] < Math.min(most, regions.usedBytes(index)));
    const freed = chosen.reduce((sum, index) => sum + REGION_BYTES - markedBytes[index], 0);
    const isWorthIt = this.isStressed || freed >= Math.max(2, old.length * LEAST_YIELD) * REGION_BYTES;
    return isWorthIt ? chosen.sort((left, right) => markedBytes[left] - markedBytes[right]) : [];
  }

  /** How many live bytes of the chosen regions one collection copies. */
  mixedBytes(liveBytes: number): number {
    return this.isStressed ? liveBytes / 2 : Math.max(MIXED.leastBytes, liveBytes / MIXED.collections);
  }
}
