import { ErrnoError } from "./file-system.ts";

/** What lies behind a file of a `MemoryFileSystem`: bytes in memory, a part of the runtime image, or a device. */
export interface FileContent {
  readonly size: number;
  read(target: Uint8Array, position: number): number;
  write(source: Uint8Array, position: number): void;
  truncate(size: number): void;
  /** Content that later writes to this one leave unchanged. */
  clone(): FileContent;
  /** What it keeps in memory. Clones share that until one of them is written to. */
  readonly buffer?: Uint8Array;
}

export class BytesContent implements FileContent {
  size: number;
  /** Zero from `size` on, so that a write past the end leaves a hole of zeros. */
  #bytes: Uint8Array;
  #isShared = false;

  constructor(bytes: Uint8Array = new Uint8Array(0)) {
    this.#bytes = bytes;
    this.size = bytes.length;
  }

  get buffer(): Uint8Array {
    return this.#bytes;
  }

  read(target: Uint8Array, position: number): number {
    const part = this.#bytes.subarray(position, Math.min(this.size, position + target.length));
    target.set(part);
    return part.length;
  }

  write(source: Uint8Array, position: number): void {
    if (source.length === 0) return;
    if (position + source.length > this.size) this.truncate(position + source.length);
    this.#own().set(source, position);
  }

  truncate(size: number): void {
    if (size > this.#bytes.length) {
      const grown = new Uint8Array(Math.max(size, this.#bytes.length * 2));
      grown.set(this.#bytes);
      this.#bytes = grown;
      this.#isShared = false;
    }
    this.#own().fill(0, size, this.size);
    this.size = size;
  }

  clone(): FileContent {
    const copy = new BytesContent(this.#bytes);
    copy.size = this.size;
    copy.#isShared = this.#isShared = true;
    return copy;
  }

  #own(): Uint8Array {
    if (this.#isShared) this.#bytes = this.#bytes.slice();
    this.#isShared = false;
    return this.#bytes;
  }
}

export function readOnlyContent(size: number, read: FileContent["read"]): FileContent {
  const refuse = (): never => {
    throw new ErrnoError("EROFS");
  };
  const content: FileContent = { size, read, write: refuse, truncate: refuse, clone: () => content };
  return content;
}

/** A device that swallows what is written to it. */
export function deviceContent(read: (target: Uint8Array) => number): FileContent {
  const content: FileContent = { size: 0, read, write() {}, truncate() {}, clone: () => content };
  return content;
}
