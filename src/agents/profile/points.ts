import { lineAt, readLineNumbers } from "../../classfile/attributes.ts";
import type { ProbeCall } from "../../classfile/probe-calls.ts";
import { fallsThrough, jumpTargets, opcodeAt } from "../../classfile/stack-effects.ts";
import { type Point, parsePoint } from "../../profile/settings.ts";
import type { Stopwatch } from "../../protocol/index.ts";
import type { CallTree, Environment, JavaClass, JavaMethod, JavaThread } from "../api/index.ts";
import { type Bodies, type Body, instructionsOf } from "./bodies.ts";

export interface PointProbes {
  readonly before: Map<number, ProbeCall[]>;
  readonly exit: ProbeCall[];
}

export interface PointActions {
  snapshot(point: string, hit: number): void;
  reset(): void;
}

/** A point has two numbers: this plus twice its index where it fires or starts, and the next where it stops. */
const FIRST_NUMBER = 1;
/** A snapshot in a hot loop must not fill the memory. */
const MOST_SNAPSHOTS = 50;

interface State extends Point, Omit<Stopwatch, "point"> {
  readonly number: number;
  /** The threads that are between a stopwatch's lines, with the depth of the frame that is. */
  readonly running: Map<JavaThread, { depth: number; ticks: number; ns: number }>;
  isMatched: boolean;
}

/** The bcis of the instructions on the point's lines. */
function rangeOf({ classFile, code }: Body, { firstLine, lastLine }: Point): Set<number> {
  const lines = readLineNumbers(classFile, code);
  const isWithin = (line: number): boolean => line >= firstLine && line <= lastLine;
  if (!lines.some(({ line }) => isWithin(line))) return new Set();
  return new Set(instructionsOf(code).filter((bci) => isWithin(lineAt(lines, bci))));
}

/** The instructions at which control can enter the range or leave it. */
function crossings({ code }: Body, range: Set<number>): Set<number> {
  const { bytecode, handlers } = code;
  const found = new Set([...(range.has(0) ? [0] : []), ...handlers.map(({ handlerBci }) => handlerBci)]);
  instructionsOf(code).forEach((bci, index, bcis) => {
    const next = fallsThrough(opcodeAt(bytecode, bci)) ? bcis.slice(index + 1, index + 2) : [];
    for (const target of [...jumpTargets(bytecode, bci), ...next])
      if (range.has(target) !== range.has(bci)) found.add(target);
  });
  return found;
}

/** The profiling points: where their probes go, and what those do. */
export class Points {
  private readonly env: Environment;
  private readonly tree: CallTree;
  private readonly actions: PointActions;
  private readonly states: readonly State[];

  constructor(env: Environment, tree: CallTree, texts: readonly string[], actions: PointActions) {
    this.env = env;
    this.tree = tree;
    this.actions = actions;
    this.states = texts.map((text, index) => ({
      ...parsePoint(text),
      number: FIRST_NUMBER + index * 2,
      running: new Map(),
      isMatched: false,
      hits: 0,
      totalNs: 0,
      totalTicks: 0,
    }));
    for (const { number } of this.states) for (const each of [number, number + 1]) tree.mutePoint(each, undefined);
  }

  get unmatched(): string[] {
    return this.states.filter(({ isMatched }) => !isMatched).map(({ text }) => text);
  }

  get stopwatches(): Stopwatch[] {
    return this.states
      .filter(({ kind }) => kind === "stopwatch")
      .map(({ text, hits, totalNs, totalTicks }) => ({ point: text, hits, totalNs: Math.max(0, totalNs), totalTicks }));
  }

  /** Lambdas on the point's lines get no probes, unless all code there is theirs. */
  probesIn(type: JavaClass, bodies: Bodies): Map<JavaMethod, PointProbes> {
    const all = new Map<JavaMethod, PointProbes>();
    for (const state of this.states.filter(({ className }) => className === type.name)) {
      const found = type.methods.flatMap((method) => {
        const body = bodies.of(method);
        const range = body && rangeOf(body, state);
        return body && range?.size ? [{ method, body, range }] : [];
      });
      const outer = found.filter(({ method }) => !method.name.startsWith("lambda$"));
      for (const { method, body, range } of outer.length > 0 ? outer : found) {
        const probes: PointProbes = all.get(method) ?? { before: new Map(), exit: [] };
        all.set(method, probes);
        state.isMatched = true;
        const [start, stop] = [0, 1].map((end): ProbeCall => ({ name: "point", operand: state.number + end }));
        for (const bci of state.kind === "stopwatch" ? crossings(body, range) : [...range].slice(0, 1))
          probes.before.set(bci, [...(probes.before.get(bci) ?? []), range.has(bci) ? start : stop]);
        if (state.kind === "stopwatch") probes.exit.push(stop);
      }
    }
    return all;
  }

  fire(thread: JavaThread, number: number): void {
    const state = this.states[(number - FIRST_NUMBER) >> 1];
    if (state?.kind === "stopwatch") this.switch(state, thread, number === state.number);
    else if (state?.kind === "reset") this.actions.reset();
    else if (state && state.hits < MOST_SNAPSHOTS) this.actions.snapshot(state.text, ++state.hits);
    else this.tree.mutePoint(number, thread);
  }

  resetStopwatches(): void {
    for (const state of this.states)
      if (state.kind === "stopwatch") Object.assign(state, { hits: 0, totalNs: 0, totalTicks: 0 });
  }

  /** A crossing is also passed from its own side, perhaps in a hot loop, so the probe that has nothing to do is muted. */
  private switch(state: State, thread: JavaThread, starts: boolean): void {
    const { env, tree } = this;
    const began = state.running.get(thread);
    if (starts && !began) state.running.set(thread, { depth: env.getFrameCount(thread), ...tree.clockOf(thread) });
    if (!starts && began && env.getFrameCount(thread) <= began.depth) {
      const now = tree.clockOf(thread);
      state.running.delete(thread);
      state.hits++;
      state.totalNs += now.ns - began.ns;
      state.totalTicks += now.ticks - began.ticks;
    }
    const isRunning = state.running.has(thread);
    tree.mutePoint(state.number, isRunning ? thread : undefined);
    tree.mutePoint(state.number + 1, isRunning ? undefined : thread);
  }
}
