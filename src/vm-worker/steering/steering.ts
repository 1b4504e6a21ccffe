import { Exit, PATCHED } from "../interpreter/instruction.ts";
import { unresolved } from "../interpreter/moves.ts";
import { NULL } from "../memory/layout.ts";
import type { Method } from "../runtime/method.ts";
import { Random } from "../runtime/random.ts";
import { type JavaThread, ThreadState } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import { type Alarm, alarmAt, isAlarm } from "./alarms.ts";
import { isLive, type Point, pointsOf } from "./points.ts";
import { following, replaying } from "./replay.ts";
import type { Schedule, Switch } from "./schedule.ts";
import { isSpinning, type SpinWatch } from "./spins.ts";
import { findStandstill, type Standstill } from "./standstill.ts";

/** One of the program's threads. */
export interface Runner extends SpinWatch {
  readonly number: number;
  readonly address: number;
  /** The switch points that it has reached, and how often it has given way since the last. */
  steps: number;
  stops: number;
  /** It has been counted at a point whose bytecode has yet to run. */
  isAtPoint: boolean;
  /** `changes`, when it was last found to spin. */
  spunAt: number;
}

/** Names the thread that runs next, before a point or, without one, when `runner` has given way. */
export type Chooser = (runner: Runner, point: Point | undefined) => number | undefined;

export type TurnEnd = "preempted" | "spins" | "overdue" | "gaveWay";

/** None of these may change the VM's state, but to pause or end it. */
export interface SteeringListener {
  /** The second thread has started, so from here on schedules differ. */
  began?(): void;
  /** Just before the bytecode runs, and again if it is retried. */
  step?(thread: JavaThread, runner: Runner, point: Point): void;
  switched?(made: Switch): void;
  /** The point is the one that it has not passed. */
  turnEnded?(thread: JavaThread, runner: Runner, why: TurnEnd, point: Point | undefined): void;
  alarm?(alarm: Alarm): void;
  /** It must pause or end the VM. */
  standstill(standstill: Standstill): void;
}

interface SteeringState {
  isActive: boolean;
  /** By the thread's record. */
  readonly runners: Map<number, Runner>;
  started: number;
  /** Whose turn it is, or was last. */
  last: Runner | undefined;
  /** The record of a thread whose turn has been decided, or 0. */
  next: number;
  /** The records of the threads that have been woken to mount virtual ones. They run before anything is decided. */
  readonly helpers: number[];
  steps: number;
  turns: number;
  turnStart: { steps: number; ticks: number };
  /** Counts whatever may end another thread's spin. */
  changes: number;
  skippedMs: number;
}

/** A turn is looked at after this many ticks. It is a prime, so that no loop is always caught in the same place. */
const QUANTUM = 4999;
const LONGEST_TURN = { steps: 10_000, ticks: 1_000_000 };
/** How far a schedule may hold the running threads back, so that a sleeper overtakes them. */
const MOST_SKIPPED_MS = { atOnce: 10, inAll: 50 };

/**
 * Takes the place of the seed in a VM that has a schedule. A thread runs until it gives way, spins or has had a long
 * turn, and the one that has waited longest follows: except where the chooser names another.
 */
export class Steering {
  readonly state: SteeringState;
  chooser: Chooser;
  listener: SteeringListener;
  private readonly vm: Vm;
  /** Why `giveWay` is ending the turn, and at what. */
  private ending: { why: TurnEnd | "helpers"; point: Point | undefined } | undefined;

  constructor(vm: Vm, schedule: Schedule) {
    this.vm = vm;
    this.chooser = following(schedule);
    this.listener = replaying(vm);
    this.state = vm.saved<SteeringState>("steering", () => ({
      isActive: false,
      runners: new Map(),
      started: 0,
      last: undefined,
      next: 0,
      helpers: [],
      steps: 0,
      turns: 0,
      turnStart: { steps: 0, ticks: 0 },
      changes: 0,
      skippedMs: 0,
    }));
  }

  /** The bcis to patch. These patches are part of the VM's state, and stay in a checkpoint. */
  sitesOf(method: Method): Iterable<number> {
    return this.state.isActive || isAlarm(method) ? pointsOf(method).keys() : [];
  }

  /** For `main`, and for each thread that is started after it. */
  admit(thread: JavaThread): void {
    const { vm, state } = this;
    if (vm.objects.classOf(thread.object).name === "jdk/internal/misc/InnocuousThread" || this.isHelper(thread)) return;
    const { address } = thread;
    const counts = { steps: 0, stops: 0, isAtPoint: false, spunAt: -1, quiet: 0, looks: 0, mark: undefined };
    const runner = { number: state.started++, address, ...counts };
    state.runners.set(address, runner);
    if (runner.number === 0) state.last = runner;
    if (runner.number === 0 || state.isActive) return;
    state.isActive = true;
    state.turnStart = { steps: 0, ticks: vm.scheduler.state.ticks };
    vm.compiler.dropAll("threads may now switch inside it", "watched");
    vm.probes.refreshAll();
    this.listener.began?.();
  }

  /** For a thread that joins the queue, other than by giving way. */
  woken(thread: JavaThread): void {
    if (this.state.isActive && this.isHelper(thread)) this.state.helpers.push(thread.address);
  }

  dismiss(thread: JavaThread): void {
    this.state.runners.delete(thread.address);
    this.state.changes++;
  }

  /** For a thread at a patched instruction of plain code. */
  pointAt(thread: JavaThread, method: Method): Point | undefined {
    const { vm, state } = this;
    const point = pointsOf(method).get(vm.code.bciAt(thread.pc));
    // An unresolved instruction comes back once it is resolved, and one that waits for a monitor has been counted.
    if (!point || (vm.code.opAt(thread.pc) & ~PATCHED) === unresolved || thread.awaited !== NULL) return undefined;
    if (vm.control.calls.of(thread)) return undefined;
    if (point.kind === "alarm") return point;
    return state.isActive && state.runners.has(thread.address) && isLive(vm, thread, point) ? point : undefined;
  }

  /** False if the thread may not go on now. */
  reach(thread: JavaThread, point: Point): boolean {
    if (point.kind === "alarm") return true;
    const { vm, state } = this;
    const runner = state.runners.get(thread.address) as Runner;
    if (!runner.isAtPoint) {
      if (state.helpers.length > 0) return this.giveWay("helpers", undefined);
      runner.isAtPoint = true;
      runner.steps++;
      runner.stops = 0;
      state.steps++;
      state.next = this.choose(runner, point, runner.address);
      if (state.next !== 0) return this.giveWay("preempted", point);
      if (isSpinning(vm, thread, point, runner) && this.hasRivalsToSpinFor(runner)) return this.giveWay("spins", point);
    }
    this.listener.step?.(thread, runner, point);
    return !vm.isHeld(thread);
  }

  /** Runs the bytecode, and gives an `Exit`. */
  pass(thread: JavaThread, point: Point): number {
    const { vm, state } = this;
    const alarm = point.kind === "alarm" ? alarmAt(vm, thread, point.method) : undefined;
    if (alarm) this.listener.alarm?.(alarm);
    const exit = vm.engine.step();
    const isRetried = exit === Exit.call || exit === Exit.subtypeMiss || exit === Exit.dispatchMiss;
    if (point.kind !== "alarm" && !isRetried) (state.runners.get(thread.address) as Runner).isAtPoint = false;
    if (point.writes) state.changes++;
    return exit;
  }

  /** The numbers of the threads that could have the next turn. */
  candidates(): number[] {
    const { scheduler, clock } = this.vm;
    const { runners, skippedMs, last } = this.state;
    const dueMs = clock.elapsedMs() + Math.min(MOST_SKIPPED_MS.atOnce, MOST_SKIPPED_MS.inAll - skippedMs);
    const sleepers = scheduler.timers.dueBy(dueMs).filter(({ thread }) => thread !== last?.address);
    return [...scheduler.queue.all(), ...sleepers.map(({ thread }) => thread)].flatMap(
      (address) => runners.get(address)?.number ?? [],
    );
  }

  /** Between turns: whether no thread may have one. Input stalls them all, so when it comes changes nothing. */
  holdsAllBack(): boolean {
    const { vm } = this;
    if (vm.wantsInput) return true;
    return vm.scheduler.queue.isEmpty && this.standsStill();
  }

  /** The record of the thread whose turn it is, or 0 for the first in the queue. */
  nextTurn(): number {
    const { vm, state } = this;
    const { queue } = vm.scheduler;
    if (state.helpers.length > 0) return state.helpers.shift() as number;
    let address = state.next;
    state.next = 0;
    if (address !== 0 && vm.threads.at(address)?.state === ThreadState.runnable) {
      if (address === state.last?.address) return address;
    } else {
      address = queue.first;
      if (!state.isActive || !state.last || !state.runners.has(address)) return 0;
      state.last.stops++;
      address = this.choose(state.last, undefined, address) || address;
    }
    state.last = state.runners.get(address);
    state.turns++;
    state.turnStart = { steps: state.steps, ticks: vm.scheduler.state.ticks };
    return address;
  }

  turnEnded(thread: JavaThread): void {
    const { state, ending } = this;
    const runner = state.runners.get(thread.address);
    this.ending = undefined;
    if (thread.state === ThreadState.awaitingInput || ending?.why === "helpers") state.next = thread.address;
    else if (runner) {
      if (thread.state !== ThreadState.runnable) state.changes++;
      this.listener.turnEnded?.(thread, runner, ending?.why ?? "gaveWay", ending?.point);
    }
  }

  quantumEnd(ticks: number): number {
    return ticks - (ticks % QUANTUM) + QUANTUM;
  }

  /** At the end of a quantum, while other threads could run. */
  endTurnIfOverdue(): boolean {
    const { steps, turnStart } = this.state;
    const ticks = this.vm.scheduler.state.ticks - turnStart.ticks;
    const isOverdue = steps - turnStart.steps >= LONGEST_TURN.steps || ticks >= LONGEST_TURN.ticks;
    if (isOverdue) this.giveWay("overdue", undefined);
    return isOverdue;
  }

  /** In place of the system's, which no replay would get again. */
  entropy(into: Uint8Array): void {
    const random = new Random(this.vm.saved("steering.entropy", () => Random.initialState(this.vm.options.seed, 3)));
    for (let index = 0; index < into.length; index++) into[index] = random.next();
  }

  /** A schedule names none of these, so that a virtual thread is one switch away, as any other is. */
  private isHelper({ object, state }: JavaThread): boolean {
    const isCarrier = this.vm.objects.classOf(object).name === "jdk/internal/misc/CarrierThread";
    return isCarrier || state === ThreadState.awaitingUnblocks;
  }

  /** Says whether the listener has been told that the program cannot go on. */
  private standsStill(): boolean {
    const { vm } = this;
    const runners = [...this.state.runners.values()];
    const threads = runners.map(({ address }) => vm.threads.at(address) as JavaThread);
    const standstill = findStandstill(vm, threads, runners[0]?.number === 0 ? threads[0] : undefined);
    if (standstill) this.listener.standstill(standstill);
    return standstill !== undefined;
  }

  /** Gives the record of the chooser's thread, which is then in the queue, or 0 if the usual one is to run. */
  private choose(runner: Runner, point: Point | undefined, usual: number): number {
    const { vm, state } = this;
    const next = this.chooser(runner, point);
    if (next === undefined || next === state.runners.get(usual)?.number || !this.candidates().includes(next)) return 0;
    const { address } = [...state.runners.values()].find(({ number }) => number === next) as Runner;
    const timer = vm.scheduler.timers.of(address);
    if (timer) {
      state.skippedMs += Math.max(0, timer.atMs - vm.clock.elapsedMs());
      vm.scheduler.skipTo(timer.atMs);
    }
    this.listener.switched?.({ thread: runner.number, step: runner.steps, stop: runner.stops, next });
    return address;
  }

  /** Where all threads spin, only time can help, so the clock jumps as it does when all wait. */
  private hasRivalsToSpinFor(runner: Runner): boolean {
    const { state } = this;
    const { scheduler } = this.vm;
    runner.spunAt = state.changes;
    if (scheduler.queue.all().every((address) => state.runners.get(address)?.spunAt === state.changes)) {
      if (this.standsStill()) return false;
      const timers = scheduler.timers.dueBy(Number.POSITIVE_INFINITY);
      const first = timers.find(({ thread }) => state.runners.has(thread));
      if (first) scheduler.skipTo(first.atMs);
    }
    return !scheduler.queue.isEmpty;
  }

  private giveWay(why: TurnEnd | "helpers", point: Point | undefined): false {
    this.ending = { why, point };
    this.vm.scheduler.yield();
    return false;
  }
}
