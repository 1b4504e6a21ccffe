import type { Piece, PieceCopier } from "../checkpoint.ts";
import type { Memory } from "../memory/memory.ts";

const PAGE_BYTES = 16 * 1024;

/** Copies the memory in pages, and takes over those of an earlier checkpoint that have not changed. */
export function sharingCopier(memory: Memory, earlier: readonly Piece[]): PieceCopier {
  const known = new Map(earlier.map((piece) => [piece.address, piece]));
  return (start, end) => {
    const pieces: Piece[] = [];
    for (let address = start; address < end; ) {
      const next = Math.min(end, address - (address % PAGE_BYTES) + PAGE_BYTES);
      const old = known.get(address);
      const isSame = old?.bytes.length === next - address && holds(memory, old);
      pieces.push(isSame ? old : { address, bytes: memory.u8.slice(address, next) });
      address = next;
    }
    return pieces;
  };
}

function holds({ i32, u8 }: Memory, { address, bytes }: Piece): boolean {
  const count = address % 4 === 0 ? (bytes.length >> 4) << 2 : 0;
  const words = new Int32Array(bytes.buffer, 0, count);
  for (let index = 0, at = address >> 2; index < count; index += 4, at += 4) {
    const low = (words[index] ^ i32[at]) | (words[index + 1] ^ i32[at + 1]);
    if ((low | (words[index + 2] ^ i32[at + 2]) | (words[index + 3] ^ i32[at + 3])) !== 0) return false;
  }
  for (let index = count * 4; index < bytes.length; index++) if (bytes[index] !== u8[address + index]) return false;
  return true;
}

/** The size of buffers that checkpoints share, each counted once. */
export class SharedBytes {
  total = 0;
  private readonly users = new Map<Uint8Array, number>();

  add(buffers: readonly Uint8Array[]): void {
    for (const buffer of buffers) {
      const count = this.users.get(buffer) ?? 0;
      if (count === 0) this.total += buffer.length;
      this.users.set(buffer, count + 1);
    }
  }

  remove(buffers: readonly Uint8Array[]): void {
    for (const buffer of buffers) {
      const count = (this.users.get(buffer) ?? 1) - 1;
      if (count > 0) this.users.set(buffer, count);
      else if (this.users.delete(buffer)) this.total -= buffer.length;
    }
  }
}
