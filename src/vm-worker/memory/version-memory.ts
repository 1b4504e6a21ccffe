import type { ClassVersion } from "../runtime/class-version.ts";
import type { Area } from "./layout.ts";
import type { Memory } from "./memory.ts";

interface Block {
  /** Tells its area and its size, which is a power of two. */
  readonly kind: number;
  readonly address: number;
}

export interface VersionMemoryState {
  /** By version. */
  readonly taken: Map<number, Block[]>;
  /** By kind. */
  readonly free: Map<number, number[]>;
}

/** Records and code for a version of a class. The first version's stay for good; a later one's are used again. */
export class VersionMemory {
  private readonly memory: Memory;
  private readonly state: VersionMemoryState;

  constructor(memory: Memory, state: VersionMemoryState) {
    this.memory = memory;
    this.state = state;
  }

  /** Zeroed. */
  take(version: ClassVersion, area: Area, bytes: number): number {
    if (version.isOriginal) return this.memory.take(area, bytes);
    const size = 1 << (32 - Math.clz32(Math.max(bytes, 16) - 1));
    const kind = area.start + Math.log2(size);
    const address = this.state.free.get(kind)?.pop() ?? this.memory.take(area, size);
    this.memory.u8.fill(0, address, address + size);
    append(this.state.taken, version.id, { kind, address });
    return address;
  }

  release(version: ClassVersion): void {
    for (const { kind, address } of this.state.taken.get(version.id) ?? []) append(this.state.free, kind, address);
    this.state.taken.delete(version.id);
  }
}

function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
