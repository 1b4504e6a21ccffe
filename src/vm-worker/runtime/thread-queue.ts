import { ThreadLayout } from "../memory/layout.ts";
import type { Memory } from "../memory/memory.ts";

/** A view of a first-in, first-out queue of thread records: two words, the first and the last. */
export class ThreadQueue {
  private readonly memory: Memory;
  private readonly address: number;

  constructor(memory: Memory, address: number) {
    this.memory = memory;
    this.address = address;
  }

  get isEmpty(): boolean {
    return this.memory.word(this.address) === 0;
  }

  add(thread: number): void {
    const { memory, address } = this;
    memory.setWord(thread + ThreadLayout.next, 0);
    memory.setWord(thread + ThreadLayout.previous, memory.word(address + 4));
    memory.setWord(this.isEmpty ? address : memory.word(address + 4) + ThreadLayout.next, thread);
    memory.setWord(address + 4, thread);
  }

  /** 0 when it is empty. */
  take(): number {
    const first = this.memory.word(this.address);
    if (first !== 0) this.remove(first);
    return first;
  }

  /** The thread must be in the queue. */
  remove(thread: number): void {
    const { memory, address } = this;
    const previous = memory.word(thread + ThreadLayout.previous);
    const next = memory.word(thread + ThreadLayout.next);
    memory.setWord(previous === 0 ? address : previous + ThreadLayout.next, next);
    memory.setWord(next === 0 ? address + 4 : next + ThreadLayout.previous, previous);
  }
}
