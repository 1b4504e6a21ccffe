import { VmFailure } from "../runtime/requests.ts";
import { objectBytes } from "./heap.ts";
import { ClassLayout, HEAP_START, NULL, type Ref, Register, Strength } from "./layout.ts";
import type { Memory } from "./memory.ts";
import { LARGEST_SMALL_OBJECT, RegionKind, type Regions, regionOf, regionStart } from "./regions.ts";
import { type Collecting, FORWARDED, type Scanner } from "./scanner.ts";

/** One pass of Cheney's algorithm: copies what is reachable into fresh regions, and frees the old ones. */
export class Evacuation implements Collecting {
  /** The weak references that were reached, at their new addresses. Their referents are not yet updated. */
  readonly weakReferences: Ref[] = [];
  protected readonly i32: Int32Array;
  private readonly regions: Regions;
  private readonly referentOffset: number;
  private readonly clearSoftReferences: boolean;
  private readonly filled: number[] = [];
  private readonly unscannedHumongous: number[] = [];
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
    for (let from = object >> 2, to = copy >> 2, last = (copy + bytes) >> 2; to < last; ) i32[to++] = i32[from++];
    i32[object >> 2] = copy + FORWARDED;
    return copy;
  }

  /** Copies all that the roots reach. */
  drain(scanner: Scanner): void {
    const { filled, regions } = this;
    scanner.collecting = this;
    let index = 0;
    let at = regionStart(filled[0]);
    for (;;) {
      const limit = index === filled.length - 1 ? this.top : regions.tops[filled[index]];
      if (at < limit) {
        scanner.scan(at, limit);
        at = limit;
      } else if (index < filled.length - 1) at = regionStart(filled[++index]);
      else {
        const humongous = this.unscannedHumongous.pop();
        if (humongous === undefined) return;
        scanner.scan(humongous, humongous + 1);
      }
    }
  }

  meetReference(object: number): void {
    const strength = this.i32[(this.i32[object >> 2] + ClassLayout.strength) >> 2];
    if (strength === Strength.soft && !this.clearSoftReferences) this.visit(object + this.referentOffset);
    else this.weakReferences.push(object as Ref);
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

  protected get scannerMayCopy(): boolean {
    return true;
  }

  private get top(): number {
    return this.i32[Register.copyTop >> 2];
  }

  private set top(address: number) {
    this.i32[Register.copyTop >> 2] = address;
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
    this.i32[Register.copyEnd >> 2] = this.scannerMayCopy ? this.end : 0;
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

  protected override get scannerMayCopy(): boolean {
    return false;
  }

  override forward(object: number): number {
    const { i32 } = this;
    const oldBytes = this.oldBytes.get(i32[object >> 2]);
    const copy = super.forward(object);
    if (oldBytes !== undefined) i32.fill(0, (copy + oldBytes) >> 2, (copy + objectBytes(i32, copy)) >> 2);
    return copy;
  }
}
