import { Register } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { Random } from "./random.ts";
import { ThreadQueue } from "./thread-queue.ts";
import { type JavaThread, ThreadState } from "./threads.ts";
import { Timers } from "./timers.ts";

/** A quantum is about an eighth of the thread's age, within these bounds: short-lived threads interleave finely. */
const SHORTEST_QUANTUM = 120;
const LONGEST_QUANTUM = 240_000;
const AGE_PER_QUANTUM = 8;
/** Compiled code is left at the end of each quantum, so a thread that has no rival gets a longer one. */
const LONE_QUANTUM = 1 << 24;
/** Timers and input are polled between quanta. While one is near, none is longer than this. */
const POLLING_QUANTUM = 24_000;
/** Slow enough for a watched program. */
const TICKS_PER_MS = 250;
/** After its ticks a thread runs fewer bytecodes than this, so that a switch can fall between any two. */
const LONGEST_TAIL = 24;

interface SchedulerState {
  ticks: number;
  quantumStart: number;
  quantumEnd: number;
  /** Whether no other thread could run when the quantum began. */
  isAlone: boolean;
  /** The bytecodes left before a switch, or 0 while the thread runs by ticks. */
  tail: number;
  /** Counts each turn's beginning, and its end. */
  turns: number;
  threadSwitches: number;
  lastThread: number;
  /** The thread that has been handed the rest of the last turn, or 0. */
  heir: number;
  /** The threads in each of the VM's own waits, by `ThreadState`. */
  readonly waiters: Map<number, number[]>;
  /** By `Thread.suspend`. */
  readonly suspended: Set<number>;
}

/** Green threads, taking turns. Every choice comes from the seed, the tick count and the clock. */
export class Scheduler {
  readonly state: SchedulerState;
  /** Absent between turns. */
  current: JavaThread | undefined;
  readonly queue: ThreadQueue;
  readonly timers: Timers;
  private readonly vm: Vm;
  private readonly random: Random;

  constructor(vm: Vm) {
    this.vm = vm;
    this.queue = new ThreadQueue(vm.memory, Register.runQueue);
    this.random = new Random(vm.saved("scheduler.random", () => Random.initialState(vm.options.seed, 1)));
    this.timers = new Timers(
      vm.memory,
      vm.saved("scheduler.timers", () => ({ heap: [], serial: 0 })),
    );
    this.state = vm.saved("scheduler", () => ({
      ticks: 0,
      quantumStart: 0,
      quantumEnd: 0,
      isAlone: false,
      tail: 0,
      turns: 0,
      threadSwitches: 0,
      lastThread: 0,
      heir: 0,
      waiters: new Map(),
      suspended: new Set(),
    }));
    this.current = vm.threads.at(vm.memory.word(Register.thread));
  }

  start(thread: JavaThread): void {
    this.queue.add(thread.address);
    this.vm.steering?.woken(thread);
    if (this.state.isAlone && this.current) this.renewQuantum(this.current);
  }

  /** Gives the next runnable thread its turn, if there is one. */
  pickNext(): JavaThread | undefined {
    const { state, vm } = this;
    if (state.heir !== 0) return this.resumeTurn();
    this.poll();
    if (this.queue.isEmpty) vm.recorder?.turns.idle();
    if (vm.steering?.holdsAllBack()) return undefined;
    if (this.queue.isEmpty && vm.clock.isVirtual && this.timers.next) this.skipTo(this.timers.next.atMs);
    let thread = vm.threads.at(this.queue.take(vm.steering?.nextTurn()));
    for (; thread && state.suspended.has(thread.address); thread = vm.threads.at(this.queue.take())) {
      this.putAside(thread, ThreadState.suspended);
      if (this.queue.isEmpty) return this.pickNext();
    }
    return thread && this.beginTurn(thread, true);
  }

  /** Ends the running thread's turn, but not its quantum: that goes on between a carrier and its virtual thread. */
  handOver(heir: JavaThread): void {
    const { thread } = this.vm;
    this.endTurn();
    // Under a schedule, a mounted thread waits for its turn.
    if (this.vm.steering?.state.isActive) this.start(heir);
    else this.state.heir = heir.address;
    heir.set("age", thread.get("age"));
  }

  private resumeTurn(): JavaThread {
    const { state, vm } = this;
    const heir = vm.threads.at(state.heir) as JavaThread;
    const last = vm.threads.at(state.lastThread);
    if (last?.isUnmounted) vm.carriers.trimStack(last);
    state.heir = 0;
    state.quantumStart = state.ticks;
    return this.beginTurn(heir, state.isAlone && !this.queue.isEmpty);
  }

  private beginTurn(thread: JavaThread, beginsQuantum: boolean): JavaThread {
    const { state, vm } = this;
    if (thread.address !== state.lastThread) {
      if (state.lastThread !== 0) state.threadSwitches++;
      state.lastThread = thread.address;
      vm.initialization.revokeProvisional();
    }
    this.current = thread;
    state.turns++;
    vm.hooks.turnStart?.(thread);
    vm.memory.setWord(Register.thread, thread.address);
    if (beginsQuantum) this.beginQuantum(thread);
    vm.threadAccounts.meter();
    vm.recorder?.beginTurn(thread);
    return thread;
  }

  /** At the tick that ends a quantum. */
  endQuantum(): void {
    this.state.isAlone = false;
    this.poll();
    if (this.queue.isEmpty) this.renewQuantum(this.vm.thread);
    else if (this.vm.steering?.state.isActive) {
      if (!this.vm.steering.endTurnIfOverdue()) this.renewQuantum(this.vm.thread);
    } else {
      // The library's start has no races to show, and a short program then never needs the engine's single steps.
      this.state.tail = this.vm.life.state.hasReachedMain ? this.random.below(LONGEST_TAIL) : 0;
      if (this.state.tail === 0) this.yield();
    }
  }

  /** After each bytecode that ran by itself. */
  countBytecode(): void {
    if (this.state.tail > 0 && --this.state.tail === 0) this.yield();
  }

  yield(): void {
    this.poll();
    this.queue.add(this.vm.thread.address);
    this.endTurn();
  }

  /** Takes the running thread off the processor until it is woken, or the time has passed. */
  block(state: number, timeoutMs?: number): void {
    const { thread } = this.vm;
    this.putAside(thread, state, timeoutMs !== undefined);
    if (timeoutMs !== undefined) {
      this.timers.set(thread.address, this.vm.clock.elapsedMs() + timeoutMs);
      this.vm.collector.hurry();
    }
    this.endTurn();
  }

  endTurn(): void {
    this.vm.steering?.turnEnded(this.vm.thread);
    this.vm.recorder?.turns.end();
    this.vm.threadAccounts.meter(this.current);
    this.age(this.vm.thread);
    this.state.tail = 0;
    this.state.turns++;
    this.current = undefined;
    this.vm.memory.setWord(Register.thread, 0);
  }

  /** The thread must stand in no queue. */
  wake(thread: JavaThread): void {
    this.cancelTimer(thread);
    if (thread.isUnmounted) this.vm.carriers.library.wake(this.vm, thread);
    else this.start(thread);
    this.vm.threads.setState(thread, ThreadState.runnable);
  }

  /** Ends a wait, a park, a sleep or a poll early. */
  rouse(thread: JavaThread): void {
    const { state } = thread;
    if (state === ThreadState.waiting) this.vm.monitors.cancelWait(thread);
    if (state === ThreadState.awaitingPipe) this.wakeAll(state);
    if (state === ThreadState.waiting || state === ThreadState.parked || state === ThreadState.sleeping)
      this.wake(thread);
  }

  /** For the VM's own waits. Each thread retries, and waits again if it must. */
  wakeAll(state: number): void {
    const addresses = this.state.waiters.get(state);
    if (addresses === undefined) return;
    this.state.waiters.delete(state);
    for (const address of addresses) this.wake(this.vm.threads.at(address) as JavaThread);
  }

  hasWaiters(state: number): boolean {
    return this.state.waiters.has(state);
  }

  /** Absent when no timer is set. */
  msUntilNextTimer(): number | undefined {
    const { next } = this.timers;
    return next && Math.max(0, next.atMs - this.vm.clock.elapsedMs());
  }

  /** For the virtual clock. It wakes the threads that are due by then. */
  skipTo(atMs: number): void {
    if (atMs > this.vm.clock.elapsedMs()) this.vm.clock.jumpTo(atMs);
    this.poll();
  }

  cancelTimer(thread: JavaThread): void {
    this.timers.cancel(thread.address);
  }

  private putAside(thread: JavaThread, state: number, timed = false): void {
    this.vm.threads.setState(thread, state, timed);
    if (state < ThreadState.awaitingClass) return;
    const addresses = this.state.waiters.get(state) ?? [];
    addresses.push(thread.address);
    this.state.waiters.set(state, addresses);
  }

  private poll(): void {
    const { vm, timers } = this;
    if (this.hasWaiters(ThreadState.awaitingInput) && vm.host.console.available() !== 0)
      this.wakeAll(ThreadState.awaitingInput);
    if (timers.next === undefined) return;
    const now = vm.clock.elapsedMs();
    while (timers.next && timers.next.atMs <= now) this.rouse(vm.threads.at(timers.next.thread) as JavaThread);
  }

  private age(thread: JavaThread): void {
    const age = thread.get("age") + this.state.ticks - this.state.quantumStart;
    thread.set("age", Math.min(age, LONGEST_QUANTUM * AGE_PER_QUANTUM));
  }

  private renewQuantum(thread: JavaThread): void {
    this.age(thread);
    this.beginQuantum(thread);
  }

  /** A lone thread draws nothing from the seed, so the real clock cannot shift what is drawn later. */
  private beginQuantum(thread: JavaThread): void {
    const { state } = this;
    const quietMs = this.hasWaiters(ThreadState.awaitingInput)
      ? 0
      : (this.msUntilNextTimer() ?? Number.POSITIVE_INFINITY);
    const longest = Math.min(LONE_QUANTUM, Math.max(POLLING_QUANTUM, Math.floor(quietMs * TICKS_PER_MS)));
    const mean = Math.min(
      longest,
      LONGEST_QUANTUM,
      Math.max(SHORTEST_QUANTUM, Math.floor(thread.get("age") / AGE_PER_QUANTUM)),
    );
    state.isAlone = this.queue.isEmpty;
    state.quantumStart = state.ticks;
    state.quantumEnd = state.ticks + (state.isAlone ? longest : (mean >> 1) + this.random.below(mean));
    if (this.vm.steering?.state.isActive) state.quantumEnd = this.vm.steering.quantumEnd(state.ticks);
  }
}
