import { VmFailure } from "../runtime/requests.ts";
import { objectBytes } from "./heap.ts";
import { ClassLayout, HEAP_START, NULL, ObjectLayout, type Ref, Strength } from "./layout.ts";
import type { Memory } from "./memory.ts";
import { LARGEST_SMALL_OBJECT, RegionKind, type Regions, regionOf, regionStart } from "./regions.ts";

/** Stands in the low bit of a moved object's class word, whose other bits are then its new address. */
const FORWARDED = 1;
const LONG_COPY = 256;

/** One pass of Cheney's algorithm: copies what is reachable into fresh regions, and frees the old ones. */
export class Evacuation {
  /** The weak references that were reached, at their new addresses. Their referents are not yet updated. */
  readonly weakReferences: Ref[] = [];
  protected readonly i32: Int32Array;
  private readonly regions: Regions;
  private readonly referentOffset: number;
  private readonly clearSoftReferences: boolean;
  private readonly filled: number[] = [];
  private readonly unscannedHumongous: number[] = [];
  private top = 0;
  private end = 0;

  constructor(memory: Memory, regions: Regions, referentOffset: number, clearSoftReferences: boolean) {
    this.i32 = memory.i32;
    this.regions = regions;
    this.referentOffset = referentOffset;
    this.clearSoftReferences = clearSoftReferences;
    const { kinds } = regions;
    for (let index = 0; index < kinds.length; index++) {
      if (kinds[index] === RegionKind.small) kinds[index] = RegionKind.evacuating;
      else if (kinds[index] === RegionKind.humongous) kinds[index] = RegionKind.unreached;
    }
    this.openRegion();
  }

  /** Keeps the object of a slot alive, and updates the slot. Each slot must be visited once only. */
  visit(slot: number): void {
    const object = this.i32[slot >> 2];
    if (object >= HEAP_START) this.i32[slot >> 2] = this.forward(object);
  }

  /** Where an object of the heap is from now on. */
  forward(object: number): number {
    const { i32 } = this;
    const classWord = i32[object >> 2];
    if (classWord & FORWARDED) return classWord - FORWARDED;
    const bytes = objectBytes(i32, object);
    if (bytes > LARGEST_SMALL_OBJECT) return this.reachHumongous(object);
    if (this.top + bytes > this.end) this.openRegion();
    const copy = this.top;
    this.top = copy + bytes;
    if (bytes >= LONG_COPY) i32.copyWithin(copy >> 2, object >> 2, (object + bytes) >> 2);
    else for (let from = object >> 2, to = copy >> 2, last = this.top >> 2; to < last; ) i32[to++] = i32[from++];
    i32[object >> 2] = copy + FORWARDED;
    return copy;
  }

  /** Copies all that the roots reach. */
  drain(): void {
    const { filled, regions } = this;
    let index = 0;
    let at = regionStart(filled[0]);
    for (;;) {
      while (at < (index === filled.length - 1 ? this.top : regions.tops[filled[index]])) at += this.scan(at);
      if (index < filled.length - 1) at = regionStart(filled[++index]);
      else if (this.unscannedHumongous.length > 0) this.scan(this.unscannedHumongous.pop() as number);
      else return;
    }
  }

  /** After `drain`: the new address of an object, or null if it died. */
  survivor(object: Ref): Ref {
    if (object < HEAP_START || this.regions.kinds[regionOf(object)] === RegionKind.humongous) return object;
    const classWord = this.i32[object >> 2];
    return classWord & FORWARDED ? ((classWord - FORWARDED) as Ref) : NULL;
  }

  /** Frees the old regions. */
  finish(): { liveBytes: number; lastRegion: number } {
    const { regions } = this;
    const lastRegion = this.filled[this.filled.length - 1];
    regions.tops[lastRegion] = this.top;
    regions.kinds.forEach((kind, index) => {
      if (kind === RegionKind.evacuating || kind === RegionKind.unreached) regions.release(index);
    });
    return { liveBytes: regions.usedRanges().reduce((sum, { start, end }) => sum + end - start, 0), lastRegion };
  }

  /** Visits an object's references, and gives its size. */
  private scan(object: number): number {
    const { i32 } = this;
    const type = i32[object >> 2];
    const instanceBytes = i32[(type + ClassLayout.instanceBytes) >> 2];
    if (instanceBytes === 0) {
      if (i32[(type + ClassLayout.elementClass) >> 2] !== 0) {
        const first = object + ObjectLayout.elements;
        const end = first + i32[(object + ObjectLayout.length) >> 2] * 4;
        for (let slot = first; slot < end; slot += 4) this.visit(slot);
      }
      return objectBytes(i32, object);
    }
    for (let list = i32[(type + ClassLayout.referenceOffsets) >> 2] >> 2; i32[list] !== 0; list++) {
      this.visit(object + i32[list]);
    }
    const strength = i32[(type + ClassLayout.strength) >> 2];
    if (strength === Strength.soft && !this.clearSoftReferences) this.visit(object + this.referentOffset);
    else if (strength !== Strength.notReference) this.weakReferences.push(object as Ref);
    return instanceBytes;
  }

  private reachHumongous(object: number): number {
    const { kinds } = this.regions;
    if (kinds[regionOf(object)] === RegionKind.unreached) {
      kinds[regionOf(object)] = RegionKind.humongous;
      this.unscannedHumongous.push(object);
    }
    return object;
  }

  private openRegion(): void {
    if (this.filled.length > 0) this.regions.tops[this.filled[this.filled.length - 1]] = this.top;
    const region = this.regions.takeSmall();
    if (region < 0) throw new VmFailure("The collector has no free region to copy into.");
    this.filled.push(region);
    this.top = regionStart(region);
    this.end = regionStart(region + 1);
  }
}

/** For when classes have gained fields. Their records have the new sizes already, so a copy takes too much along. */
export class GrowingEvacuation extends Evacuation {
  private readonly oldBytes: ReadonlyMap<number, number>;

  constructor(
    memory: Memory,
    regions: Regions,
    referentOffset: number,
    clearSoftReferences: boolean,
    oldBytes: ReadonlyMap<number, number>,
  ) {
    super(memory, regions, referentOffset, clearSoftReferences);
    this.oldBytes = oldBytes;
  }

  override forward(object: number): number {
    const { i32 } = this;
    const oldBytes = this.oldBytes.get(i32[object >> 2]);
    const copy = super.forward(object);
    if (oldBytes !== undefined) i32.fill(0, (copy + oldBytes) >> 2, (copy + objectBytes(i32, copy)) >> 2);
    return copy;
  }
}
