import type { PieceCopier } from "../checkpoint.ts";
import { HEAP_START, NATIVE } from "../memory/layout.ts";
import type { Memory } from "../memory/memory.ts";
import { GROUP_BYTES, makePatch, PAGE_BYTES, type Piece } from "../memory/pieces.ts";
import { RegionKind, regionOf } from "../memory/regions.ts";
import type { Vm } from "../vm.ts";

/** Native memory is cut as it is allocated, so that a file which is mapped again elsewhere has the same pages. */
const NATIVE_PAGE_BYTES = 4096;
const SAMPLED_BYTES = 32;

const isNative = (address: number): boolean => address >= NATIVE.start && address < NATIVE.end;

/** A page with a base gets a new one once its patches have together cost as much. */
interface Page extends Piece {
  readonly spentBytes?: number;
}

/**
 * Copies the memory in pages, and takes over from an earlier checkpoint all that has not changed. `plainBytes` of young
 * objects are left unpacked, which restores several times quicker.
 */
export function sharingCopier({ memory, heap }: Vm, earlier: readonly Page[], plainBytes: number): PieceCopier {
  let plainBytesLeft = plainBytes;
  const byAddress = new Map(earlier.map((page) => [page.address, page]));
  const bySample = new Map<number, Uint8Array>();
  for (const { address, base } of earlier) if (base && isNative(address)) bySample.set(sampleOf(base), base);

  function copyPage(address: number, length: number): Page {
    const found = byAddress.get(address);
    const old = found?.length === length ? found : undefined;
    if (old?.base && !old.patch && holds(memory, address, old.base)) return old;
    const bytes = memory.u8.subarray(address, address + length);
    const twin = isNative(address) ? bySample.get(sampleOf(bytes)) : undefined;
    if (twin?.length === length && holds(memory, address, twin)) return { address, length, base: twin };
    const patched = address % 4 === 0 && length % GROUP_BYTES === 0 && patchPage(address, length, old);
    return patched || { address, length, base: bytes.slice() };
  }

  function patchPage(address: number, length: number, old: Page | undefined): Page | undefined {
    const kind = address < HEAP_START ? undefined : heap.regions.kinds[regionOf(address)];
    // Young objects move at the next collection, so a base of theirs would serve no later checkpoint.
    const isYoung = kind === RegionKind.eden || kind === RegionKind.survivor;
    if (isYoung && plainBytesLeft >= length) {
      plainBytesLeft -= length;
      return undefined;
    }
    const base = isYoung ? undefined : old?.base;
    // Any other page is likely to stay as it is, which is seen far more quickly where it has no patch.
    const patch = makePatch(memory, { address, length, base }, length / (isYoung ? 1 : base ? 4 : 32));
    if (!patch) return undefined;
    if (old && old.base === base && areEqual(old.patch, patch)) return old;
    const spentBytes = isYoung ? 0 : (old?.spentBytes ?? 0) + patch.length;
    return spentBytes > length ? undefined : { address, length, base, patch: patch.slice(), spentBytes };
  }

  return (start, end) => {
    const pieces: Piece[] = [];
    const pageBytes = isNative(start) ? NATIVE_PAGE_BYTES : PAGE_BYTES;
    for (let address = start; address < end; ) {
      const next = Math.min(end, address - (address % pageBytes) + pageBytes);
      pieces.push(copyPage(address, next - address));
      address = next;
    }
    return pieces;
  };
}

function sampleOf(bytes: Uint8Array): number {
  let hash = 0;
  const stride = Math.ceil(bytes.length / SAMPLED_BYTES) | 1;
  for (let index = 0; index < bytes.length; index += stride) hash = (Math.imul(hash, 31) + bytes[index]) | 0;
  return hash >> 1;
}

function areEqual(one: Uint8Array | undefined, other: Uint8Array): boolean {
  if (one?.length !== other.length) return false;
  for (let index = 0; index < one.length; index++) if (one[index] !== other[index]) return false;
  return true;
}

function holds({ i32, u8 }: Memory, address: number, bytes: Uint8Array): boolean {
  const count = address % 4 === 0 ? (bytes.length >> 4) << 2 : 0;
  const words = new Int32Array(bytes.buffer, 0, count);
  for (let index = 0, at = address >> 2; index < count; index += 4, at += 4) {
    const low = (words[index] ^ i32[at]) | (words[index + 1] ^ i32[at + 1]);
    if ((low | (words[index + 2] ^ i32[at + 2]) | (words[index + 3] ^ i32[at + 3])) !== 0) return false;
  }
  for (let index = count * 4; index < bytes.length; index++) if (bytes[index] !== u8[address + index]) return false;
  return true;
}

export interface Sized {
  readonly byteLength: number;
}

/** The size of buffers that checkpoints share, each counted once. */
export class SharedBytes {
  total = 0;
  private readonly users = new Map<Sized, number>();

  add(buffers: readonly Sized[]): void {
    for (const buffer of buffers) {
      const count = this.users.get(buffer) ?? 0;
      if (count === 0) this.total += buffer.byteLength;
      this.users.set(buffer, count + 1);
    }
  }

  remove(buffers: readonly Sized[]): void {
    for (const buffer of buffers) {
      const count = (this.users.get(buffer) ?? 1) - 1;
      if (count > 0) this.users.set(buffer, count);
      else if (this.users.delete(buffer)) this.total -= buffer.byteLength;
    }
  }
}
