import { NATIVE, NATIVE_FREE_LISTS, Register } from "./layout.ts";
import type { Memory } from "./memory.ts";
import { NativeSite } from "./native-memory-sites.ts";

/** Before a block stand its size, and in sixteen bits each its site and the bytes that it has beyond those asked for. */
const HEADER = 8;
const LARGEST_SMALL = 16384;
const PAGE = 4096;

/** Free large blocks, in order of address, with no two of one side adjacent. */
export type FreeRanges = { start: number; end: number }[];

export interface SiteUse {
  bytes: number;
  blocks: number;
}

/**
 * `malloc` and `free`. Small blocks come in powers of two, from lists; large ones are first-fit and coalesce. Stacks are
 * kept apart, at the far end: compiled code makes them grow sooner, which must not move an address that the program sees.
 */
export class NativeMemory {
  private readonly memory: Memory;
  private readonly ranges: FreeRanges;
  private readonly uses: SiteUse[];

  constructor(memory: Memory, ranges: FreeRanges, uses: SiteUse[] = []) {
    this.uses = uses;
    this.memory = memory;
    this.ranges = ranges;
  }

  /** What has been asked for, and not freed. */
  useBy(site: number): SiteUse {
    this.uses[site] ??= { bytes: 0, blocks: 0 };
    return this.uses[site];
  }

  /** Not zeroed. Gives 0 when there is no room. */
  allocate(bytes: number, site: NativeSite = NativeSite.unsafe): number {
    if (bytes > NATIVE.end - NATIVE.start) return 0;
    const small = bytes <= LARGEST_SMALL;
    const size = small ? 1 << sizeClass(bytes) : Math.ceil((bytes + HEADER) / PAGE) * PAGE - HEADER;
    const isStack = site === NativeSite.threadStack;
    const block =
      (small ? this.reuseSmall(size, isStack) : this.reuseLarge(size, isStack)) || this.take(size + HEADER, isStack);
    if (block === 0) return 0;
    this.memory.setWord(block, size);
    this.memory.setWord(block + 4, site | ((size - bytes) << 16));
    this.count(block + HEADER, 1);
    return block + HEADER;
  }

  allocateZeroed(bytes: number, site?: NativeSite): number {
    const address = this.allocate(bytes, site);
    if (address !== 0) this.memory.u8.fill(0, address, address + bytes);
    return address;
  }

  /** Moves the contents to a block of the new size. Gives 0, and keeps the old block, when there is no room. */
  reallocate(address: number, bytes: number): number {
    const moved = this.allocate(bytes, address === 0 ? undefined : this.siteOf(address));
    if (moved === 0 || address === 0) return moved;
    this.memory.u8.copyWithin(moved, address, address + Math.min(bytes, this.memory.word(address - HEADER)));
    this.free(address);
    return moved;
  }

  free(address: number): void {
    if (address === 0) return;
    this.count(address, -1);
    const block = address - HEADER;
    const size = this.memory.word(block);
    if (size > LARGEST_SMALL) {
      this.freeRange(block, address + size);
      return;
    }
    const list = freeList(size, block >= this.stacksStart);
    this.memory.setWord(block, this.memory.word(list));
    this.memory.setWord(list, block);
  }

  private get stacksStart(): number {
    return this.memory.word(Register.stacksStart);
  }

  private take(bytes: number, isStack: boolean): number {
    const { memory, stacksStart } = this;
    if (memory.word(NATIVE.topAddress) + bytes > stacksStart) return 0;
    if (!isStack) return memory.take(NATIVE, bytes);
    memory.setWord(Register.stacksStart, stacksStart - bytes);
    return stacksStart - bytes;
  }

  private siteOf(address: number): NativeSite {
    return this.memory.u16[(address - 4) >> 1] as NativeSite;
  }

  private count(address: number, sign: 1 | -1): void {
    const use = this.useBy(this.siteOf(address));
    use.bytes += sign * (this.memory.word(address - HEADER) - this.memory.u16[(address - 2) >> 1]);
    use.blocks += sign;
  }

  private reuseSmall(size: number, isStack: boolean): number {
    const list = freeList(size, isStack);
    const block = this.memory.word(list);
    if (block !== 0) this.memory.setWord(list, this.memory.word(block));
    return block;
  }

  private reuseLarge(size: number, isStack: boolean): number {
    const { stacksStart } = this;
    const index = this.ranges.findIndex(
      ({ start, end }) => end - start >= size + HEADER && start >= stacksStart === isStack,
    );
    if (index < 0) return 0;
    const range = this.ranges[index];
    const block = range.start;
    range.start += size + HEADER;
    if (range.start === range.end) this.ranges.splice(index, 1);
    return block;
  }

  private freeRange(start: number, end: number): void {
    const { ranges } = this;
    // Zeros take no room in a checkpoint.
    this.memory.u8.fill(0, start, end);
    const index = ranges.findLastIndex((range) => range.start < start) + 1;
    ranges.splice(index, 0, { start, end });
    for (const left of [index, index - 1]) {
      if (left < 0 || ranges[left].end !== ranges[left + 1]?.start || ranges[left].end === this.stacksStart) continue;
      ranges[left].end = ranges[left + 1].end;
      ranges.splice(left + 1, 1);
    }
  }
}

function sizeClass(bytes: number): number {
  return 32 - Math.clz32(Math.max(bytes, 16) - 1);
}

function freeList(size: number, isStack: boolean): number {
  return NATIVE_FREE_LISTS + sizeClass(size) * 8 + (isStack ? 4 : 0);
}
