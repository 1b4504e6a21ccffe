import type { ScheduleStep, ScheduleTurn } from "../../protocol/index.ts";
import type { JavaFrame } from "../runtime/frames.ts";
import { type JavaThread, ThreadState } from "../runtime/threads.ts";
import { captureBacktrace } from "../runtime/throwables.ts";
import { type Point, programFrameAt } from "../steering/points.ts";
import type { Runner, TurnEnd } from "../steering/steering.ts";
import type { Vm } from "../vm.ts";
import { placeIn, placeOf, type Words } from "./words.ts";

/** Of a long turn, this many steps are told at each end. */
const STEPS_AT_ENDS = 4;
const LONGEST_WHOLE_TURN = 14;
const TURNS = { first: 2, last: 5, beforeSwitch: 2, afterSwitch: 3, most: 80 };

/** How long a turn of the run was. A first run finds that, so that a second need describe only what is told. */
export interface TurnOutline {
  readonly thread: number;
  steps: number;
  isSwitchedTo: boolean;
}

/** Tells a run turn by turn. Without the outline of the same run, it only makes that. */
export class Story {
  readonly outline: TurnOutline[] = [];
  readonly turns: ScheduleTurn[] = [];
  readonly threads: string[] = [];
  private readonly vm: Vm;
  private readonly words: Words;
  private readonly known: readonly TurnOutline[];
  private readonly told = new Set<number>();
  private readonly lastSteps: number[] = [];
  private current: { outline: TurnOutline; turn: ScheduleTurn | undefined } | undefined;
  private hasSwitched = false;
  private omitted = { turns: 0, steps: 0 };

  constructor(vm: Vm, words: Words, known: readonly TurnOutline[] = []) {
    this.vm = vm;
    this.words = words;
    this.known = known;
    const tell = (from: number, count: number): void => {
      for (let index = from; index < from + count && this.told.size < TURNS.most; index++) this.told.add(index);
    };
    if (known.length === 0) return;
    tell(0, TURNS.first);
    tell(known.length - TURNS.last, TURNS.last);
    known.forEach(({ isSwitchedTo }, index) => {
      if (isSwitchedTo) tell(index - TURNS.beforeSwitch, TURNS.beforeSwitch + TURNS.afterSwitch);
    });
  }

  switched(): void {
    this.hasSwitched = true;
  }

  step(thread: JavaThread, runner: Runner, point: Point): void {
    if (this.lastSteps[runner.number] === runner.steps) return;
    this.lastSteps[runner.number] = runner.steps;
    const { outline, turn } = this.turnOf(thread, runner);
    const index = outline.steps++;
    if (turn === undefined) return;
    const length = this.known[this.outline.length - 1]?.steps ?? 0;
    if (length > LONGEST_WHOLE_TURN && index >= STEPS_AT_ENDS && index < length - STEPS_AT_ENDS) {
      this.omitted.steps++;
      return;
    }
    const { verb, target, value } = this.words.step(thread, point);
    const text = `${verb}s ${target}${value}`;
    turn.steps.push({ step: runner.steps, stepsOmitted: this.omitted.steps, text, place: this.placeAt(thread) });
    this.omitted.steps = 0;
  }

  turnEnded(thread: JavaThread, runner: Runner, why: TurnEnd, point: Point | undefined): void {
    const isIdle = this.current === undefined && why !== "preempted" && thread.state !== ThreadState.blocked;
    if (isIdle && !this.hasSwitched) return;
    const isForced = why === "preempted";
    const hasSwitched = this.hasSwitched;
    const { turn } = this.turnOf(thread, runner);
    this.hasSwitched = isForced && hasSwitched;
    this.current = undefined;
    if (turn)
      turn.end = { text: this.endText(thread, why, point), isForced, ...placeIn(captureBacktrace(this.vm, thread)) };
  }

  /** For the failure, which may name threads that had no turn in the story. */
  nameLiveThreads(): void {
    for (const thread of this.vm.threads.all()) {
      const runner = this.vm.steering?.state.runners.get(thread.address);
      if (runner) this.threads[runner.number] = this.vm.threads.nameOf(thread);
    }
  }

  private endText(thread: JavaThread, why: TurnEnd, point: Point | undefined): string {
    if (why === "preempted") {
      const { verb, target } = this.words.step(thread, point as Point);
      return `is preempted before it ${verb}s ${target}`;
    }
    if (why !== "gaveWay") return why === "spins" ? "spins" : "has used up its time";
    if (thread.state !== ThreadState.runnable) return this.words.wait(thread);
    const [top] = captureBacktrace(this.vm, thread);
    return top === undefined ? "ends" : top.method.name.startsWith("halt") ? "exits" : "yields";
  }

  private turnOf(thread: JavaThread, { number }: Runner): NonNullable<Story["current"]> {
    if (this.current) return this.current;
    const outline = { thread: number, steps: 0, isSwitchedTo: this.hasSwitched };
    const isTold = this.told.has(this.outline.length);
    const turn = isTold ? { thread: number, turnsOmitted: this.omitted.turns, steps: [] } : undefined;
    this.omitted = { turns: isTold ? 0 : this.omitted.turns + 1, steps: 0 };
    this.outline.push(outline);
    if (turn) {
      this.turns.push(turn);
      this.threads[number] = this.vm.threads.nameOf(thread);
    }
    this.hasSwitched = false;
    this.current = { outline, turn };
    return this.current;
  }

  private placeAt(thread: JavaThread): ScheduleStep["place"] {
    return placeOf(programFrameAt(this.vm, thread) as JavaFrame);
  }
}
