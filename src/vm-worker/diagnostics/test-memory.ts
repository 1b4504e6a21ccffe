// The native memory that tests take through WhiteBox, and that is tracked as the category Test.

import { NativeSite } from "../memory/native-memory-sites.ts";
import type { Vm } from "../vm.ts";

export const PAGE_BYTES = 4096;

export interface AddressRange {
  readonly start: number;
  readonly end: number;
}

export interface Reservation extends AddressRange {
  readonly committed: readonly AddressRange[];
}

/** A block of native memory, with a `Page` for each whole page in it from `start` on. */
interface Block {
  readonly address: number;
  readonly start: number;
  readonly pages: Uint8Array;
}

const Page = { released: 0, reserved: 1, committed: 2 } as const;
type Page = (typeof Page)[keyof typeof Page];

function runsOf({ start, pages }: Block, test: (page: number) => boolean): AddressRange[] {
  const runs: { start: number; end: number }[] = [];
  for (const [index, page] of pages.entries()) {
    if (!test(page)) continue;
    const [last, at] = [runs.at(-1), start + index * PAGE_BYTES];
    if (last?.end === at) last.end += PAGE_BYTES;
    else runs.push({ start: at, end: at + PAGE_BYTES });
  }
  return runs;
}

/** A view of state that the VM saves. The methods that take an address give false for one that is not theirs. */
export class TestMemory {
  private readonly vm: Vm;
  private readonly state: { readonly allocated: Set<number>; readonly blocks: Set<Block> };

  constructor(vm: Vm) {
    this.vm = vm;
    this.state = vm.saved("testMemory", () => ({ allocated: new Set(), blocks: new Set() }));
  }

  /** 0 when there is no room. */
  allocate(bytes: number): number {
    const address = bytes < 0 ? 0 : this.vm.nativeMemory.allocate(bytes, NativeSite.testBlock);
    if (address !== 0) this.state.allocated.add(address);
    return address;
  }

  free(address: number): boolean {
    if (!this.state.allocated.delete(address)) return address === 0;
    this.vm.nativeMemory.free(address);
    return true;
  }

  /** Whole pages. 0 when there is no room. */
  reserve(bytes: number): number {
    const count = Math.ceil(bytes / PAGE_BYTES);
    const address = count <= 0 ? 0 : this.vm.nativeMemory.allocate((count + 1) * PAGE_BYTES, NativeSite.testRange);
    if (address === 0) return 0;
    const start = address + (-address & (PAGE_BYTES - 1));
    this.state.blocks.add({ address, start, pages: new Uint8Array(count).fill(Page.reserved) });
    return start;
  }

  /** A page reads as zeros when it is committed. */
  commit(address: number, bytes: number): boolean {
    return this.change(address, bytes, Page.committed);
  }

  uncommit(address: number, bytes: number): boolean {
    return this.change(address, bytes, Page.reserved);
  }

  release(address: number, bytes: number): boolean {
    return this.change(address, bytes, Page.released);
  }

  /** Nothing where a page is not committed: that is a fault. */
  read(address: number): number | undefined {
    const ranges = this.reservations().flatMap(({ committed }) => committed);
    return ranges.some(({ start, end }) => start <= address && address < end) ? this.vm.memory.u8[address] : undefined;
  }

  reservations(): Reservation[] {
    return [...this.state.blocks].flatMap((block) => {
      const committed = runsOf(block, (page) => page === Page.committed);
      return runsOf(block, (page) => page !== Page.released).map((range) => ({
        ...range,
        committed: committed.filter(({ start }) => range.start <= start && start < range.end),
      }));
    });
  }

  private change(address: number, bytes: number, to: Page): boolean {
    const { blocks } = this.state;
    const block = [...blocks].find(
      ({ start, pages }) => start <= address && address + bytes <= start + pages.length * PAGE_BYTES,
    );
    if (block === undefined || bytes < 0) return false;
    const first = Math.floor((address - block.start) / PAGE_BYTES);
    const pages = block.pages.subarray(first, Math.ceil((address + bytes - block.start) / PAGE_BYTES));
    if (pages.includes(Page.released)) return false;
    for (const [index, page] of pages.entries()) {
      const at = block.start + (first + index) * PAGE_BYTES;
      if (to === Page.committed && page !== to) this.vm.memory.u8.fill(0, at, at + PAGE_BYTES);
    }
    pages.fill(to);
    if (block.pages.every((page) => page === Page.released) && blocks.delete(block))
      this.vm.nativeMemory.free(block.address);
    return true;
  }
}
