import { MAX_HEAP_BYTES, type VmOptions } from "../options.ts";
import { NeedsCollection, VmFailure } from "../runtime/requests.ts";
import type { SpaceUse } from "./collections.ts";
import {
  alignObject,
  ClassLayout,
  HEAP_END,
  HEAP_START,
  ObjectLayout,
  REGION_BYTES,
  type Ref,
  Register,
} from "./layout.ts";
import type { Memory } from "./memory.ts";
import { smallestEden } from "./pacing.ts";
import { LARGEST_SMALL_OBJECT, RegionKind, Regions, regionOf, regionStart, regionsFor } from "./regions.ts";

/** Room for what natives overdraw, and for the ends of regions that a copy leaves empty. */
const SPARE_REGIONS = 64;

export interface HeapState {
  /** The region of eden that small objects go into, or -1. */
  current: number;
  /** The old region that survivors go into, or -1. */
  currentOld: number;
  usedRegions: number;
  /** The bytes of all objects outside the current region. */
  closedBytes: number;
  /** What the last collection left. */
  keptBytes: number;
  /** Likewise, without the young objects. */
  oldBytes: number;
  /** The humongous regions that only dirty cards can refer to, with the collections that each has lived through. */
  youngHumongous: Map<number, number>;
  /** A collection is due when this many bytes have been allocated since the last. */
  edenBytes: number;
  /** The collector has work when this many have: a collection, or a step of a cycle. */
  threshold: number;
  wantsCollector: boolean;
  committedBytes: number;
  collections: number;
}

function maxRegions(options: VmOptions): number {
  return regionsFor(Math.min(options.maxHeapBytes, MAX_HEAP_BYTES));
}

export function initialHeapState(options: VmOptions): HeapState {
  const edenBytes = smallestEden(options, maxRegions(options) * REGION_BYTES);
  return {
    current: -1,
    currentOld: -1,
    usedRegions: 0,
    closedBytes: 0,
    keptBytes: 0,
    oldBytes: 0,
    youngHumongous: new Map(),
    edenBytes,
    threshold: edenBytes,
    wantsCollector: false,
    committedBytes: regionsFor(edenBytes) * REGION_BYTES,
    collections: 0,
  };
}

/** Only a collection that gives objects new fields copies them all. Memory that is never touched costs nothing. */
function reservedRegions(options: VmOptions): number {
  return Math.min(2 * maxRegions(options) + SPARE_REGIONS, regionsFor(HEAP_END - HEAP_START));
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

/** Allocation, and the heap's sizes. The engine bumps the same pointer by itself until it meets the end. */
export class Heap {
  readonly regions: Regions;
  readonly maxBytes: number;
  readonly initialBytes: number;
  readonly state: HeapState;
  /** While it is set, it receives each object that `allocate` makes. */
  log: Ref[] | undefined;
  private readonly memory: Memory;

  constructor(memory: Memory, options: VmOptions, state: HeapState) {
    this.memory = memory;
    this.state = state;
    this.regions = new Regions(memory, maxRegions(options), reservedRegions(options));
    this.maxBytes = maxRegions(options) * REGION_BYTES;
    this.initialBytes = initialHeapState(options).committedBytes;
  }

  get usedBytes(): number {
    const { current, closedBytes } = this.state;
    return closedBytes + (current < 0 ? 0 : this.memory.word(Register.allocationTop) - regionStart(current));
  }

  /** Since the last collection. */
  get allocatedBytes(): number {
    return this.usedBytes - this.state.keptBytes;
  }

  /** The most that the heap has held or set aside for eden. A WebAssembly memory gives nothing back. */
  get committedBytes(): number {
    return Math.min(this.maxBytes, Math.max(this.state.committedBytes, this.state.usedRegions * REGION_BYTES));
  }

  /** Of the old and humongous regions that the last collection left. */
  get oldBytes(): number {
    return this.state.oldBytes;
  }

  get edenBytes(): number {
    return this.state.edenBytes;
  }

  /** Below zero while natives have overdrawn. */
  get freeBytes(): number {
    return this.maxBytes - this.state.usedRegions * REGION_BYTES;
  }

  get freeRegionCount(): number {
    return Math.max(0, this.freeBytes / REGION_BYTES);
  }

  /** What a collection could copy into. */
  get reserveBytes(): number {
    return (this.regions.count - SPARE_REGIONS - this.state.usedRegions) * REGION_BYTES;
  }

  use(): SpaceUse {
    this.recordTop();
    const kinds = [RegionKind.eden, RegionKind.survivor, RegionKind.old, RegionKind.humongous];
    const [eden, survivor, old, humongous] = kinds.map((kind) => this.bytesOf(kind));
    return { eden, survivor, old, humongous };
  }

  youngRegions(): number[] {
    return [...this.regions.ofKinds(RegionKind.eden, RegionKind.survivor), ...this.state.youngHumongous.keys()];
  }

  oldRegions(): number[] {
    const young = this.state.youngHumongous;
    return this.regions.ofKinds(RegionKind.old, RegionKind.humongous).filter((index) => !young.has(index));
  }

  isHumongous(object: Ref): boolean {
    return object >= HEAP_START && this.regions.kinds[regionOf(object)] === RegionKind.humongous;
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
    return needed * REGION_BYTES <= this.freeBytes && (needed <= 1 || this.regions.findRun(needed) >= 0);
  }

  /** Makes the table of regions current, so that the heap can be walked or copied. */
  recordTop(): void {
    if (this.state.current >= 0) this.regions.tops[this.state.current] = this.memory.word(Register.allocationTop);
  }

  /** For a restored heap in a memory that has been used before. */
  clearRoomAhead(): void {
    const { memory, state } = this;
    if (state.current >= 0) memory.u8.fill(0, memory.word(Register.allocationTop), regionStart(state.current + 1));
  }

  /** Goes on after a collection, which has emptied eden. */
  restart(): void {
    const { state, regions, memory } = this;
    state.committedBytes = this.committedBytes;
    const sizes = regions.inUse().map((index) => regions.usedBytes(index));
    state.usedRegions = sizes.reduce((sum, bytes) => sum + Math.max(1, regionsFor(bytes)), 0);
    state.keptBytes = sizes.reduce((sum, bytes) => sum + bytes, 0);
    state.oldBytes = this.oldRegions().reduce((sum, index) => sum + regions.usedBytes(index), 0);
    state.closedBytes = state.keptBytes;
    state.current = -1;
    if (regions.kinds[state.currentOld] !== RegionKind.old) state.currentOld = -1;
    memory.setWord(Register.allocationTop, 0);
    memory.setWord(Register.allocationEnd, 0);
  }

  resizeEden(bytes: number): void {
    const { state } = this;
    state.edenBytes = bytes;
    state.committedBytes = Math.max(state.committedBytes, (state.usedRegions + regionsFor(bytes)) * REGION_BYTES);
  }

  /** Has the collector called when eden is full, or sooner, after this many more bytes. */
  callCollectorAfter(bytes: number): void {
    this.state.threshold = Math.min(this.state.edenBytes, this.allocatedBytes + bytes);
    this.state.wantsCollector = false;
    this.pace();
  }

  private bytesOf(kind: number): number {
    return this.regions.ofKinds(kind).reduce((sum, index) => sum + this.regions.usedBytes(index), 0);
  }

  private fitsCurrentRegion(bytes: number): boolean {
    const { current } = this.state;
    const top = this.memory.word(Register.allocationTop);
    return current >= 0 && bytes <= LARGEST_SMALL_OBJECT && top + bytes <= regionStart(current + 1);
  }

  private allocateSmall(bytes: number): number {
    const { memory, state } = this;
    if (!this.fitsCurrentRegion(bytes)) {
      const region = this.regions.take(RegionKind.eden);
      if (region < 0) throw new VmFailure("The heap has no free region left.");
      this.recordTop();
      state.closedBytes = this.usedBytes;
      state.usedRegions++;
      if (this.freeBytes < 0) state.wantsCollector = true;
      state.current = region;
      memory.u8.fill(0, regionStart(region), regionStart(region + 1));
      memory.setWord(Register.allocationTop, regionStart(region));
    }
    const object = memory.word(Register.allocationTop);
    memory.setWord(Register.allocationTop, object + bytes);
    return object;
  }

  private allocateHumongous(bytes: number): number {
    if (!this.hasRoomFor(bytes)) throw new NeedsCollection(bytes);
    const first = this.regions.findRun(regionsFor(bytes));
    this.regions.takeRun(first, bytes);
    this.state.youngHumongous.set(first, 0);
    this.state.usedRegions += regionsFor(bytes);
    this.state.closedBytes += bytes;
    const object = regionStart(first);
    this.memory.u8.fill(0, object, object + bytes);
    return object;
  }

  /** Lets the engine allocate up to the end of the region, or to the byte at which the collector falls due. */
  private pace(): void {
    const { state, memory } = this;
    const budget = state.threshold - this.allocatedBytes;
    if (budget <= 0) state.wantsCollector = true;
    const end = state.current < 0 ? 0 : regionStart(state.current + 1);
    const top = memory.word(Register.allocationTop);
    memory.setWord(Register.allocationEnd, budget <= 0 ? end : Math.min(end, top + budget));
  }
}
