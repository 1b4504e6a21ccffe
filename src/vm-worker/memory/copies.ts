import { VmFailure } from "../runtime/requests.ts";
import { Destination } from "./layout.ts";
import type { Memory } from "./memory.ts";
import { type Regions, regionStart } from "./regions.ts";

/** The regions of one kind that an evacuation fills, and how far it has scanned what it has copied there. */
export class Copies {
  readonly filled: number[] = [];
  private readonly memory: Memory;
  private readonly regions: Regions;
  private readonly kind: number;
  /** Of a `Destination`. */
  private readonly address: number;
  private readonly loopsMayCopy: boolean;
  private end = 0;
  private scannedRegions = 0;
  private scannedTo = 0;
  private takenBytes = 0;

  constructor(memory: Memory, regions: Regions, kind: number, address: number, loopsMayCopy: boolean) {
    this.memory = memory;
    this.regions = regions;
    this.kind = kind;
    this.address = address;
    this.loopsMayCopy = loopsMayCopy;
    this.top = 0;
    memory.setWord(address + Destination.end, 0);
  }

  /** All that has been scanned. */
  get bytes(): number {
    return this.takenBytes;
  }

  fits(bytes: number): boolean {
    return this.top + bytes <= this.end;
  }

  take(bytes: number): number {
    const { top } = this;
    this.top = top + bytes;
    return top;
  }

  /** Goes on in a region that has objects already, or in a new one. Gives its index. */
  open(region = this.regions.take(this.kind)): number {
    if (region < 0) throw new VmFailure("The collector has no free region to copy into.");
    this.recordTop();
    this.top = this.regions.tops[region];
    if (this.filled.push(region) === 1) this.scannedTo = this.top;
    this.end = regionStart(region + 1);
    this.memory.setWord(this.address + Destination.end, this.loopsMayCopy ? this.end : 0);
    return region;
  }

  /** Scans until no copy is left, though scanning makes more. Says whether there was any. */
  scan(scanRange: (at: number, limit: number) => void): boolean {
    const { filled } = this;
    const before = this.takenBytes;
    while (filled.length > 0) {
      const isLast = this.scannedRegions === filled.length - 1;
      const [at, limit] = [this.scannedTo, isLast ? this.top : this.regions.tops[filled[this.scannedRegions]]];
      if (at < limit) {
        this.scannedTo = limit;
        this.takenBytes += limit - at;
        scanRange(at, limit);
      } else if (isLast) break;
      else this.scannedTo = regionStart(filled[++this.scannedRegions]);
    }
    return this.takenBytes > before;
  }

  recordTop(): void {
    const last = this.filled.at(-1);
    if (last !== undefined) this.regions.tops[last] = this.top;
  }

  private get top(): number {
    return this.memory.word(this.address + Destination.top);
  }

  private set top(address: number) {
    this.memory.setWord(this.address + Destination.top, address);
  }
}
