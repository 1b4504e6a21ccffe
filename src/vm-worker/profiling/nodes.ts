import type { RecordedTree } from "../../agents/api/index.ts";
import type { Memory } from "../memory/memory.ts";
import { KeyLayout, NodeLayout, ProbeRegister } from "./layout.ts";

/** The calling-context tree in the memory. The probes do in the engine what `enter` and `exit` do here. */
export class Nodes {
  readonly capacity: number;
  readonly start: number;
  private readonly memory: Memory;
  private readonly f64: Float64Array;

  constructor(memory: Memory, start: number, capacity: number) {
    this.memory = memory;
    this.f64 = new Float64Array(memory.u8.buffer);
    this.start = start;
    this.capacity = capacity;
    memory.setWord(ProbeRegister.end, start + capacity * NodeLayout.size);
    this.clear();
  }

  get count(): number {
    return (this.memory.word(ProbeRegister.top) - this.start) / NodeLayout.size;
  }

  clear(): void {
    this.memory.setWord(ProbeRegister.top, this.start);
  }

  key(node: number): number {
    return this.memory.word(node + NodeLayout.key);
  }

  /** Absent for a thread's node. */
  id(node: number): number | undefined {
    const key = this.key(node);
    return key === 0 ? undefined : this.memory.word(key + KeyLayout.id);
  }

  parent(node: number): number {
    return this.memory.word(node + NodeLayout.parent);
  }

  add(node: number, field: "calls" | "ticks" | "selfMs", amount: number): void {
    this.f64[(node + NodeLayout[field]) >> 3] += amount;
  }

  /** The node and those above it, outermost first, without the thread's. */
  pathTo(node: number): number[] {
    const path: number[] = [];
    for (let each = node; each !== 0 && this.key(each) !== 0; each = this.parent(each)) path.push(each);
    return path.reverse();
  }

  /** The caller has seen to it that there is room, here and in `child`. A thread's node has no key and no parent. */
  create(key = 0, parent = 0): number {
    const { memory } = this;
    const node = memory.word(ProbeRegister.top);
    memory.setWord(ProbeRegister.top, node + NodeLayout.size);
    memory.u8.fill(0, node, node + NodeLayout.size);
    memory.setWord(node + NodeLayout.key, key);
    memory.setWord(node + NodeLayout.parent, parent);
    return node;
  }

  child(parent: number, key: number): number {
    const { memory } = this;
    const first = memory.word(parent + NodeLayout.child);
    for (let each = first; each !== 0; ) {
      if (this.key(each) === key) return each;
      each = memory.word(each + NodeLayout.sibling);
      if (each === first) break;
    }
    const node = this.create(key, parent);
    memory.setWord(node + NodeLayout.sibling, first === 0 ? node : memory.word(first + NodeLayout.sibling));
    memory.setWord(first === 0 ? parent + NodeLayout.child : first + NodeLayout.sibling, node);
    return node;
  }

  /** Gives the node that the thread is then in, as `exit` does. */
  enter(parent: number, key: number, ticks: number, calls: number): number {
    const node = this.child(parent, key);
    this.add(node, "calls", calls);
    this.add(node, "ticks", -ticks);
    return node;
  }

  exit(node: number, ticks: number): number {
    this.add(node, "ticks", ticks);
    return this.parent(node);
  }

  indexOf(node: number): number {
    return (node - this.start) / NodeLayout.size;
  }

  /** The threads' nodes are numbered in order. */
  read(): Omit<RecordedTree, "threads"> {
    const { count, start, f64 } = this;
    const { i32 } = this.memory;
    const [parent, id] = [new Int32Array(count), new Int32Array(count)];
    const [calls, totalTicks, selfNs] = [new Float64Array(count), new Float64Array(count), new Float64Array(count)];
    for (let index = 0, node = start, threads = 0; index < count; index++, node += NodeLayout.size) {
      const key = i32[(node + NodeLayout.key) >> 2];
      parent[index] = key === 0 ? -1 : (i32[(node + NodeLayout.parent) >> 2] - start) / NodeLayout.size;
      id[index] = key === 0 ? threads++ : i32[(key + KeyLayout.id) >> 2];
      calls[index] = f64[(node + NodeLayout.calls) >> 3];
      totalTicks[index] = f64[(node + NodeLayout.ticks) >> 3];
      selfNs[index] = Math.max(0, Math.round(f64[(node + NodeLayout.selfMs) >> 3] * 1e6));
    }
    return { parent, id, calls, totalTicks, selfNs };
  }
}
