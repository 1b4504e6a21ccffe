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

  addFirst(thread: number): void {
    const { memory, address, first } = this;
    memory.setWord(thread + ThreadLayout.next, first);
    memory.setWord(thread + ThreadLayout.previous, 0);
    memory.setWord(first === 0 ? address + 4 : first + ThreadLayout.previous, thread);
    memory.setWord(address, thread);
  }

  /** 0 when it is empty. */
  get first(): number {
    return this.memory.word(this.address);
  }

  all(): number[] {
    const threads: number[] = [];
    for (let each = this.first; each !== 0; each = this.memory.word(each + ThreadLayout.next)) threads.push(each);
    return threads;
  }

  /** That thread, which must be in the queue, or else the first. 0 when it is empty. */
  take(wanted = 0): number {
    const thread = wanted || this.first;
    if (thread !== 0) this.remove(thread);
    return thread;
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
