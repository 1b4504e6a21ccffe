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

  clear(): void {
    for (const { handle } of this.byAddress.values()) this.vm.handles.release(handle);
    this.byAddress.clear();
  }

  /** A collection has moved the objects, or freed them. */
  private catchUp(): void {
    if (this.collections === this.vm.heap.state.collections) return;
    this.collections = this.vm.heap.state.collections;
    const entries = this.byAddress.values();
    this.byAddress = new Map();
    for (const entry of entries) {
      if (entry.handle.reference === NULL) this.vm.handles.release(entry.handle);
      else this.byAddress.set(entry.handle.reference, entry);
    }
  }
}
