import type { OpenFile } from "../../host/file-system.ts";
import { readRange } from "../../host/files.ts";
import { NativeSite } from "../../memory/native-memory-sites.ts";
import type { Vm } from "../../vm.ts";
import type { Description } from "./open-files.ts";

/** The library counts on mappings that start at a multiple of this. */
export const PAGE_BYTES = 4096;

export interface Mapping {
  readonly description: Description;
  readonly mode: "read" | "write" | "private";
  readonly offset: number;
  readonly length: number;
  readonly address: number;
  /** The block of native memory that holds it. Mappings of one part of a file share a block. */
  readonly block: number;
}

/**
 * Mapped files. WebAssembly has no `mmap`, so a mapping is a copy in native memory. Reads and writes of the same file
 * keep the two in step, and changes reach the host when they are forced or unmapped, or the VM ends.
 */
export class Mappings {
  private readonly vm: Vm;
  private readonly all: Mapping[];
  private readonly fileOf: (description: Description) => OpenFile;

  constructor(vm: Vm, all: Mapping[], fileOf: (description: Description) => OpenFile) {
    this.vm = vm;
    this.all = all;
    this.fileOf = fileOf;
  }

  /** Gives the address, or 0 if there is no room. */
  map(description: Description, offset: number, length: number, mode: Mapping["mode"]): number {
    const enclosing = this.sharedWith(description).find(
      (other) => mode !== "private" && other.offset <= offset && offset + length <= other.offset + other.length,
    );
    const block = enclosing?.block ?? this.vm.nativeMemory.allocate(length + PAGE_BYTES, NativeSite.mappedFile);
    if (block === 0) return 0;
    const address = enclosing
      ? enclosing.address + offset - enclosing.offset
      : Math.ceil(block / PAGE_BYTES) * PAGE_BYTES;
    if (!enclosing) this.load(description, offset, length, address);
    this.all.push({ description, mode, offset, length, address, block });
    return address;
  }

  /** Gives the description that the mapping held open. */
  unmap(address: number): Description | undefined {
    // Of two mappings at one address it cannot be told which ended, so the one that writes, and the longer, stays.
    const [mapping] = this.all
      .filter((each) => each.address === address)
      .sort((a, b) => Number(a.mode === "write") - Number(b.mode === "write") || a.length - b.length);
    if (!mapping) return undefined;
    this.store(mapping, mapping.offset, mapping.length);
    this.all.splice(this.all.indexOf(mapping), 1);
    if (!this.all.some((other) => other.block === mapping.block)) this.vm.nativeMemory.free(mapping.block);
    return mapping.description;
  }

  uses(description: Description): boolean {
    return this.all.some((mapping) => mapping.description === description);
  }

  /** Stores what was changed in this range of addresses. */
  writeBack(address: number, length: number): void {
    for (const mapping of this.all) this.store(mapping, mapping.offset + address - mapping.address, length);
  }

  beforeRead(description: Description, position: number, length: number): void {
    for (const mapping of this.sharedWith(description)) this.store(mapping, position, length);
  }

  afterWrite(description: Description, position: number, written: Uint8Array): void {
    for (const mapping of this.sharedWith(description)) {
      const { start, bytes } = this.overlap(mapping, position, written.length);
      bytes.set(written.subarray(start - position, start - position + bytes.length));
    }
  }

  private sharedWith({ identity }: Description): Mapping[] {
    return this.all.filter((mapping) => mapping.mode !== "private" && mapping.description.identity === identity);
  }

  private load(description: Description, offset: number, length: number, address: number): void {
    this.beforeRead(description, offset, length);
    const content = readRange(this.fileOf(description), offset, length);
    this.vm.memory.u8.set(content, address);
    this.vm.memory.u8.fill(0, address + content.length, address + length);
  }

  private store(mapping: Mapping, position: number, length: number): void {
    if (mapping.mode !== "write") return;
    const file = this.fileOf(mapping.description);
    // A file that was cut short under its mapping does not grow again.
    const { start, bytes } = this.overlap(mapping, position, Math.min(length, file.stat().size - position));
    if (bytes.length > 0) file.write(bytes, start);
  }

  /** The part of a mapping that lies in a range of its file. */
  private overlap(mapping: Mapping, position: number, length: number): { start: number; bytes: Uint8Array } {
    const start = Math.max(position, mapping.offset);
    const end = Math.max(start, Math.min(position + length, mapping.offset + mapping.length));
    const base = mapping.address - mapping.offset;
    return { start, bytes: this.vm.memory.u8.subarray(base + start, base + end) };
  }
}
