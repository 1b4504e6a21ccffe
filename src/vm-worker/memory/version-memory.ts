import type { Area } from "./layout.ts";
import type { Memory } from "./memory.ts";

interface Block {
  readonly area: number;
  readonly address: number;
  readonly bytes: number;
}

/** A version of a class. */
export interface BlockOwner {
  readonly id: number;
  readonly isPermanent: boolean;
}

export interface VersionMemoryState {
  /** By version. */
  readonly taken: Map<number, Block[]>;
  /** By the start of the area plus the size. */
  readonly free: Map<number, number[]>;
  /** By the start of the area. */
  readonly freeBytes: Map<number, number>;
}

/** Eight sizes to each doubling, so that a freed block soon fits again and little of it is wasted. */
function blockBytes(bytes: number): number {
  const step = Math.max(16, 1 << (28 - Math.clz32(bytes | 8)));
  return Math.max(step, bytes + (-bytes & (step - 1)));
}

/** Records and code for a version of a class. They are used again once it is replaced or unloaded. */
export class VersionMemory {
  private readonly memory: Memory;
  private readonly state: VersionMemoryState;

  constructor(memory: Memory, state: VersionMemoryState) {
    this.memory = memory;
    this.state = state;
  }

  /** Zeroed, unless the caller has written beyond the area's top. */
  take(owner: BlockOwner, area: Area, wanted: number): number {
    if (owner.isPermanent) return this.memory.take(area, wanted);
    const bytes = blockBytes(wanted);
    const used = this.state.free.get(area.start + bytes)?.pop();
    if (used !== undefined) {
      this.memory.u8.fill(0, used, used + bytes);
      this.countFree(area.start, -bytes);
    }
    const address = used ?? this.memory.take(area, bytes);
    append(this.state.taken, owner.id, { area: area.start, address, bytes });
    return address;
  }

  release(versionId: number): void {
    for (const { area, address, bytes } of this.state.taken.get(versionId) ?? []) {
      append(this.state.free, area + bytes, address);
      this.countFree(area, bytes);
    }
    this.state.taken.delete(versionId);
  }

  usedBytes(area: Area): number {
    return this.memory.word(area.topAddress) - area.start - (this.state.freeBytes.get(area.start) ?? 0);
  }

  private countFree(area: number, bytes: number): void {
    this.state.freeBytes.set(area, (this.state.freeBytes.get(area) ?? 0) + bytes);
  }
}

function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
