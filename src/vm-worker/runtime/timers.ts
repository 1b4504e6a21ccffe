import { ThreadLayout } from "../memory/layout.ts";
import type { Memory } from "../memory/memory.ts";

export interface Timer {
  readonly atMs: number;
  /** Timers of one moment ring in the order in which they were set. */
  readonly serial: number;
  /** The address of the thread's record. */
  readonly thread: number;
}

export interface TimersState {
  readonly heap: Timer[];
  serial: number;
}

const isBefore = (a: Timer, b: Timer): boolean => (a.atMs === b.atMs ? a.serial < b.serial : a.atMs < b.atMs);

/** The threads' timeouts, as a binary heap. A thread's record holds its place there, so cancelling needs no search. */
export class Timers {
  private readonly memory: Pick<Memory, "word" | "setWord">;
  private readonly state: TimersState;

  constructor(memory: Timers["memory"], state: TimersState) {
    this.memory = memory;
    this.state = state;
  }

  get next(): Timer | undefined {
    return this.state.heap[0];
  }

  of(thread: number): Timer | undefined {
    return this.state.heap[this.memory.word(thread + ThreadLayout.timer) - 1];
  }

  /** In the order in which they will ring. */
  dueBy(atMs: number): Timer[] {
    return this.state.heap.filter((timer) => timer.atMs <= atMs).sort((a, b) => (isBefore(a, b) ? -1 : 1));
  }

  /** The thread must have none. */
  set(thread: number, atMs: number): void {
    this.settle({ atMs, serial: this.state.serial++, thread }, this.state.heap.length);
  }

  cancel(thread: number): void {
    const index = this.memory.word(thread + ThreadLayout.timer) - 1;
    this.memory.setWord(thread + ThreadLayout.timer, 0);
    if (index < 0) return;
    const last = this.state.heap.pop() as Timer;
    if (last.thread !== thread) this.settle(last, index);
  }

  /** Moves the vacant place up or down until the timer belongs there. */
  private settle(timer: Timer, vacant: number): void {
    const { heap } = this.state;
    let index = vacant;
    for (let parent = (index - 1) >> 1; index > 0 && isBefore(timer, heap[parent]); parent = (index - 1) >> 1) {
      this.place(heap[parent], index);
      index = parent;
    }
    for (let child = 2 * index + 1; child < heap.length; child = 2 * index + 1) {
      if (child + 1 < heap.length && isBefore(heap[child + 1], heap[child])) child++;
      if (!isBefore(heap[child], timer)) break;
      this.place(heap[child], index);
      index = child;
    }
    this.place(timer, index);
  }

  private place(timer: Timer, index: number): void {
    this.state.heap[index] = timer;
    this.memory.setWord(timer.thread + ThreadLayout.timer, index + 1);
  }
}
