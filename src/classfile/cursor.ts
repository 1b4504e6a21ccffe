import { ClassFormatError } from "./types.ts";

/** Reads big-endian numbers in sequence, and refuses to pass the end. */
export class Cursor {
  readonly bytes: Uint8Array;
  readonly end: number;
  offset: number;
  /** The message for passing the end. */
  shortfall = "Truncated class file";

  constructor(bytes: Uint8Array, offset = 0, end = bytes.length) {
    this.end = end;
    this.bytes = bytes;
    this.offset = offset;
  }

  /** Passes `count` bytes, and returns the offset of the first. */
  skip(count: number): number {
    const start = this.offset;
    this.offset += count;
    if (this.offset > this.end) throw new ClassFormatError(this.shortfall);
    return start;
  }

  u1(): number {
    return this.bytes[this.skip(1)];
  }

  u2(): number {
    const at = this.skip(2);
    return (this.bytes[at] << 8) | this.bytes[at + 1];
  }

  u4(): number {
    return s4At(this.bytes, this.skip(4)) >>> 0;
  }

  take(count: number): Uint8Array {
    return this.bytes.subarray(this.skip(count), this.offset);
  }

  /** A table with a two-byte count. */
  table<T>(readEntry: () => T): T[] {
    const entries: T[] = [];
    for (let count = this.u2(); count > 0; count--) entries.push(readEntry());
    return entries;
  }

  /** Passes a table of attributes, and returns its offset. */
  skipAttributes(): number {
    const start = this.offset;
    for (let count = this.u2(); count > 0; count--) this.skip(s4At(this.bytes, this.skip(6) + 2) >>> 0);
    return start;
  }
}

export function u2At(bytes: Uint8Array, at: number): number {
  return (bytes[at] << 8) | bytes[at + 1];
}

export function s2At(bytes: Uint8Array, at: number): number {
  return (u2At(bytes, at) << 16) >> 16;
}

export function s4At(bytes: Uint8Array, at: number): number {
  return (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];
}

export function areEqualBytes(left: Uint8Array, right: Uint8Array): boolean {
  const { length } = left;
  if (length !== right.length) return false;
  // By words: under HotSwap stress this is most of the time.
  const [leftWords, rightWords] = [left, right].map((bytes) => new DataView(bytes.buffer, bytes.byteOffset, length));
  let same = 0;
  while (same + 4 <= length && leftWords.getInt32(same, true) === rightWords.getInt32(same, true)) same += 4;
  while (same < length && left[same] === right[same]) same++;
  return same === length;
}
