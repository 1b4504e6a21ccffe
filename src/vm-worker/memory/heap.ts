import { MAX_HEAP_BYTES, type VmOptions } from "../options.ts";
import { NeedsCollection, VmFailure } from "../runtime/requests.ts";
import { alignObject, ClassLayout, HEAP_START, ObjectLayout, REGION_BYTES, type Ref, Register } from "./layout.ts";
import type { Memory } from "./memory.ts";
import { LARGEST_SMALL_OBJECT, Regions, regionStart, regionsFor } from "./regions.ts";

/** The least that is allocated between two collections. */
const MIN_BUDGET = 24 * 1024 * 1024;
/** Room for what natives overdraw, and for the ends of regions that a copy leaves empty. */
const SPARE_REGIONS = 64;

export interface HeapState {
  /** The region that small objects go into, or -1. */
  current: number;
  usedRegions: number;
  /** The bytes of all objects outside the current region. */
  closedBytes: number;
  /** A collection is due when the heap holds this many bytes. */
  threshold: number;
  wantsCollection: boolean;
  collections: number;
}

export function initialHeapState(options: VmOptions): HeapState {
  const threshold = options.collectEveryBytes || MIN_BUDGET;
  return { current: -1, usedRegions: 0, closedBytes: 0, threshold, wantsCollection: false, collections: 0 };
}

function maxRegions(options: VmOptions): number {
  return regionsFor(Math.min(options.maxHeapBytes, MAX_HEAP_BYTES));
}

function reservedRegions(options: VmOptions): number {
  return 2 * maxRegions(options) + SPARE_REGIONS;
}

export function memoryBytesFor(options: VmOptions): number {
  return HEAP_START + reservedRegions(options) * REGION_BYTES;
}

export function objectBytes(i32: Int32Array, object: number): number {
  const type = i32[object >> 2];
  const instanceBytes = i32[(type + ClassLayout.instanceBytes) >> 2];
  if (instanceBytes !== 0) return instanceBytes;
  const elements = i32[(object + ObjectLayout.length) >> 2] << i32[(type + ClassLayout.elementShift) >> 2];
  return alignObject(ObjectLayout.elements + elements);
}

/** Allocation, and the pace of collections. The engine bumps the same pointer by itself until it meets the end. */
export class Heap {
  readonly regions: Regions;
  readonly maxBytes: number;
  readonly state: HeapState;
  /** While it is set, it receives each object that `allocate` makes. */
  log: Ref[] | undefined;
  private readonly memory: Memory;
  private readonly collectEveryBytes: number;

  constructor(memory: Memory, options: VmOptions, state: HeapState) {
    this.memory = memory;
    this.state = state;
    this.regions = new Regions(memory, reservedRegions(options));
    this.maxBytes = maxRegions(options) * REGION_BYTES;
    this.collectEveryBytes = options.collectEveryBytes;
  }

  get usedBytes(): number {
    const { current, closedBytes } = this.state;
    return closedBytes + (current < 0 ? 0 : this.memory.word(Register.allocationTop) - regionStart(current));
  }

  /** What the heap may fill before it next collects. */
  get committedBytes(): number {
    return Math.min(this.maxBytes, Math.max(this.state.threshold, this.state.usedRegions * REGION_BYTES));
  }

  /** A zeroed object. A small one may overdraw the limit; a humongous one throws `NeedsCollection` instead. */
  allocate(classRecord: number, bytes: number): Ref {
    const { memory } = this;
    let object = memory.word(Register.allocationTop);
    if (object + bytes <= memory.word(Register.allocationEnd) && bytes <= LARGEST_SMALL_OBJECT) {
      memory.setWord(Register.allocationTop, object + bytes);
    } else {
      object = bytes > LARGEST_SMALL_OBJECT ? this.allocateHumongous(bytes) : this.allocateSmall(bytes);
      this.pace();
    }
    memory.setWord(object, classRecord);
    this.log?.push(object as Ref);
    return object as Ref;
  }

  /** Whether an object of this size stays within the limit. */
  hasRoomFor(bytes: number): boolean {
    if (this.fitsCurrentRegion(bytes)) return true;
    const needed = regionsFor(bytes);
    return (this.state.usedRegions + needed) * REGION_BYTES <= this.maxBytes && this.regions.findRun(needed) >= 0;
  }

  /** Makes the table of regions current, so that the heap can be walked or copied. */
  recordTop(): void {
    if (this.state.current >= 0) this.regions.tops[this.state.current] = this.memory.word(Register.allocationTop);
  }

  /** Goes on after a collection, which left these bytes, and room in the region that it filled last. */
  restart(liveBytes: number, lastRegion: number): void {
    const { state, regions } = this;
    state.usedRegions = regions.usedCount();
    state.threshold = liveBytes + (this.collectEveryBytes || Math.max(MIN_BUDGET, 2 * liveBytes));
    state.wantsCollection = false;
    state.collections++;
    state.closedBytes = liveBytes - (regions.tops[lastRegion] - regionStart(lastRegion));
    this.open(lastRegion);
    this.pace();
  }

  private fitsCurrentRegion(bytes: number): boolean {
    const { current } = this.state;
    const top = this.memory.word(Register.allocationTop);
    return current >= 0 && bytes <= LARGEST_SMALL_OBJECT && top + bytes <= regionStart(current + 1);
  }

  private allocateSmall(bytes: number): number {
    if (!this.fitsCurrentRegion(bytes)) {
      const region = this.regions.takeSmall();
      if (region < 0) throw new VmFailure("The heap has no free region left.");
      this.recordTop();
      this.state.closedBytes = this.usedBytes;
      if (++this.state.usedRegions * REGION_BYTES > this.maxBytes) this.state.wantsCollection = true;
      this.open(region);
    }
    const object = this.memory.word(Register.allocationTop);
    this.memory.setWord(Register.allocationTop, object + bytes);
    return object;
  }

  private open(region: number): void {
    const top = this.regions.tops[region];
    this.state.current = region;
    this.memory.u8.fill(0, top, regionStart(region + 1));
    this.memory.setWord(Register.allocationTop, top);
  }

  private allocateHumongous(bytes: number): number {
    if (!this.hasRoomFor(bytes)) throw new NeedsCollection(bytes);
    const first = this.regions.findRun(regionsFor(bytes));
    this.regions.takeRun(first, bytes);
    this.state.usedRegions += regionsFor(bytes);
    this.state.closedBytes += bytes;
    const object = regionStart(first);
    this.memory.u8.fill(0, object, object + bytes);
    return object;
  }

  /** Lets the engine allocate up to the end of the region, or to the byte at which a collection falls due. */
  private pace(): void {
    const { state, memory } = this;
    const budget = state.threshold - this.usedBytes;
    if (budget <= 0) state.wantsCollection = true;
    const end = state.current < 0 ? 0 : regionStart(state.current + 1);
    const top = memory.word(Register.allocationTop);
    memory.setWord(Register.allocationEnd, budget <= 0 ? end : Math.min(end, top + budget));
  }
}
