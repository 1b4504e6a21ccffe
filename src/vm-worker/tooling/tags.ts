import type { Handle } from "../memory/cells.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";

/** One environment's tags. Nothing is written to the objects, so the program cannot tell. */
export class Tags {
  private readonly vm: Vm;
  private byAddress = new Map<Ref, { handle: Handle; tag: number }>();
  private collections = 0;

  constructor(vm: Vm) {
    this.vm = vm;
  }

  get(object: Ref): number {
    this.catchUp();
    return this.byAddress.get(object)?.tag ?? 0;
  }

  set(object: Ref, tag: number): void {
    this.catchUp();
    const handle = this.byAddress.get(object)?.handle ?? this.vm.handles.create(object, true);
    this.byAddress.set(object, { handle, tag });
    if (tag !== 0) return;
    this.vm.handles.release(handle);
    this.byAddress.delete(object);
  }

  objectsWith(tags: readonly number[]): Ref[] {
    this.catchUp();
    const wanted = new Set(tags);
    return [...this.byAddress].flatMap(([object, { tag }]) => (wanted.has(tag) ? [object] : []));
  }

  /** For a copy of the other's VM, in which every object is where it is there. */
  copy(other: Tags): void {
    other.catchUp();
    for (const [object, { tag }] of other.byAddress) this.set(object, tag);
  }

  clear(): void {
    for (const { handle } of this.byAddress.values()) this.vm.handles.release(handle);
    this.byAddress.clear();
  }

  /** A collection has moved the objects, or freed them. Returns the tags of the freed ones. */
  catchUp(): number[] {
    const freed: number[] = [];
    if (this.collections === this.vm.heap.state.collections) return freed;
    this.collections = this.vm.heap.state.collections;
    const entries = this.byAddress.values();
    this.byAddress = new Map();
    for (const entry of entries) {
      if (entry.handle.reference !== NULL) {
        this.byAddress.set(entry.handle.reference, entry);
        continue;
      }
      this.vm.handles.release(entry.handle);
      freed.push(entry.tag);
    }
    return freed;
  }
}
