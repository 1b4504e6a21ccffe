const SLAB_BYTES = 1 << 16;

let slab = new Uint8Array(0);
let slabTop = 0;

/** Rewriting a method takes a dozen small buffers, and the host is slow to allocate each by itself. */
function allocate(length: number): Uint8Array {
  if (length > SLAB_BYTES / 8) return new Uint8Array(length);
  if (slabTop + length > slab.length) [slab, slabTop] = [new Uint8Array(SLAB_BYTES), 0];
  slabTop += length;
  return slab.subarray(slabTop - length, slabTop);
}

/** Writes big-endian numbers in sequence. */
export class ByteWriter {
  length = 0;
  private buffer: Uint8Array;

  constructor(capacity = 64) {
    this.buffer = allocate(capacity);
  }

  u1(value: number): this {
    this.reserve(1);
    this.buffer[this.length++] = value;
    return this;
  }

  u2(value: number): this {
    this.reserve(2);
    this.buffer[this.length++] = value >> 8;
    this.buffer[this.length++] = value;
    return this;
  }

  u4(value: number): this {
    return this.u2(value >> 16).u2(value);
  }

  bytes(bytes: ArrayLike<number>): this {
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  /** A table with a two-byte count. */
  table<T>(entries: readonly T[], writeEntry: (entry: T) => void): this {
    this.u2(entries.length);
    for (const entry of entries) writeEntry(entry);
    return this;
  }

  /** A view of what is written so far. */
  get written(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  private reserve(count: number): void {
    if (this.length + count <= this.buffer.length) return;
    const larger = allocate((this.length + count) * 2);
    larger.set(this.buffer);
    this.buffer = larger;
  }
}
