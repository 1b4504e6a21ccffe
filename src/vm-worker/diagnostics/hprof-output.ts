import { ObjectLayout, type Ref } from "../memory/layout.ts";
import type { Memory } from "../memory/memory.ts";

/** As on HotSpot. Readers infer 12-byte headers and 4-byte references from the distances between such ids. */
export const ID_BYTES = 8;
const PIECE_BYTES = 1 << 20;
const RECORD_HEADER_BYTES = 9;
const HEAP_DUMP_SEGMENT = 0x1c;

/** `bytes` is good only during the call. */
export type ByteSink = (bytes: Uint8Array) => void;

/** Writes HPROF's big-endian records in pieces, so that a dump of any size needs one small buffer. */
export class HprofOutput {
  private readonly memory: Memory;
  private readonly sink: ByteSink;
  private readonly buffer = new Uint8Array(PIECE_BYTES);
  private readonly view = new DataView(this.buffer.buffer);
  private at = 0;
  /** Where the body of a segment starts whose length is still to be written, or 0. */
  private segmentStart = 0;

  constructor(memory: Memory, sink: ByteSink) {
    this.memory = memory;
    this.sink = sink;
  }

  /** Starts a record, whose body of that many bytes must follow. */
  record(tag: number, bytes: number): this {
    this.endSegment();
    if (this.at + RECORD_HEADER_BYTES + bytes > PIECE_BYTES) this.flush();
    return this.u1(tag).u4(0).u4(bytes);
  }

  /** Starts an entry of the heap dump, with a body of that many bytes. One that no piece holds is a segment by itself. */
  entry(tag: number, bytes: number): this {
    if (RECORD_HEADER_BYTES + 1 + bytes > PIECE_BYTES) return this.record(HEAP_DUMP_SEGMENT, 1 + bytes).u1(tag);
    if (this.segmentStart === 0 || this.at + 1 + bytes > PIECE_BYTES) {
      this.segmentStart = this.record(HEAP_DUMP_SEGMENT, 1 + bytes).at;
    }
    return this.u1(tag);
  }

  u1(value: number): this {
    if (this.at === PIECE_BYTES) this.flush();
    this.buffer[this.at++] = value;
    return this;
  }

  u2(value: number): this {
    this.view.setUint16(this.claim(2), value);
    return this;
  }

  u4(value: number): this {
    this.view.setInt32(this.claim(4), value);
    return this;
  }

  id(value: number): this {
    return this.u4(0).u4(value);
  }

  bytes(source: Uint8Array): this {
    for (let done = 0; done < source.length; ) {
      if (this.at === PIECE_BYTES) this.flush();
      const part = source.subarray(done, done + PIECE_BYTES - this.at);
      this.buffer.set(part, this.claim(part.length));
      done += part.length;
    }
    return this;
  }

  /** Copies a value out of the memory. `bytes` is its size there, or 0 for a reference. */
  value(address: number, bytes: number): void {
    const { i32, u16, u8 } = this.memory;
    if (bytes === 0) this.id(i32[address >> 2]);
    else if (bytes === 4) this.u4(i32[address >> 2]);
    else if (bytes === 8) this.u4(i32[(address >> 2) + 1]).u4(i32[address >> 2]);
    else if (bytes === 2) this.u2(u16[address >> 1]);
    else this.u1(u8[address]);
  }

  elements(array: Ref, length: number, bytes: number): void {
    const start = array + ObjectLayout.elements;
    if (bytes === 1) this.bytes(this.memory.u8.subarray(start, start + length));
    else for (let index = 0; index < length; index++) this.value(start + index * (bytes || 4), bytes);
  }

  flush(): void {
    this.endSegment();
    if (this.at > 0) this.sink(this.buffer.subarray(0, this.at));
    this.at = 0;
  }

  private claim(bytes: number): number {
    if (this.at + bytes > PIECE_BYTES) this.flush();
    this.at += bytes;
    return this.at - bytes;
  }

  private endSegment(): void {
    if (this.segmentStart !== 0) this.view.setInt32(this.segmentStart - 4, this.at - this.segmentStart);
    this.segmentStart = 0;
  }
}
