// Where paths meet: at the target of forward branches, and at the start of a loop.

import {
  BLOCK,
  branch,
  CLOSE,
  type Code,
  type I32,
  IF,
  Label,
  LOOP,
  Local,
  Opening,
  SELDOM,
  type ValueType,
} from "../wasm/code.ts";
import type { Builder } from "./builder.ts";
import type { LoopEffects } from "./method-code.ts";
import { State } from "./state.ts";
import { commonFacts, type Facts, NO_FACTS, type Value } from "./values.ts";

export interface Target {
  /** Ends the code with a jump here. */
  jump(): void;
}

interface Edge {
  readonly state: State;
  /** What it must do before it jumps. */
  readonly moves: Code[];
  /** The length of the code just after it. */
  readonly position: number;
}

/** Writes `arm`, which must end with a jump, and then goes on with the state as it was. */
export function alternative(builder: Builder, arm: () => void): void {
  const { state } = builder;
  builder.state = state.copy();
  arm();
  builder.state = state;
  builder.isLive = true;
}

/** An arm that is more than a jump must lie between the ends of two runs. */
export function onCondition(builder: Builder, condition: I32, arm: () => void, isSeldom = false): void {
  builder.emit([condition, isSeldom ? SELDOM : [], IF]);
  alternative(builder, arm);
  builder.emit([CLOSE]);
}

export class Join implements Target {
  private readonly builder: Builder;
  private readonly openings: Code[];
  private readonly edges: Edge[] = [];

  /** Joins that share their `openings` must be entered in the order of the code. */
  constructor(builder: Builder, openings: Code[]) {
    this.builder = builder;
    this.openings = openings;
  }

  jump(): void {
    const { builder } = this;
    const moves = builder.reserve();
    this.edges.push({ state: builder.state, moves, position: builder.out.length });
    builder.isLive = false;
  }

  /** Goes on here. False if nothing leads here. */
  enter(): boolean {
    const { builder, edges } = this;
    if (edges.length === 0) return false;
    if (edges.length > 1 || edges[0].position !== builder.out.length) {
      const label = new Label();
      builder.endRun();
      this.openings.unshift(new Opening(BLOCK, label));
      builder.emit([CLOSE]);
      // Moves may still be added in front, when a merged value is first used.
      for (const edge of edges) edge.moves.push([], branch(label));
    }
    builder.state = edges.length === 1 ? edges[0].state : this.merge();
    builder.isLive = true;
    return true;
  }

  private merge(): State {
    const { builder, edges } = this;
    const states = edges.map(({ state }) => state);
    const [first, ...others] = states;
    const merged = new State();
    first.slots.forEach((value, slot) => {
      if (value === undefined || others.some(({ slots }) => slots[slot]?.width !== value.width)) return;
      const result = others.every(({ slots }) => slots[slot] === value) ? value : this.mergeSlot(slot);
      merged.set(slot, result);
      if (states.every(({ slots, stored }) => slots[slot] === stored[slot])) merged.markStored(slot, result);
    });
    for (const [value, facts] of first.facts) {
      const common = others.reduce((known, state) => commonFacts(known, state.factsOf(value)), facts);
      if (common !== NO_FACTS) merged.facts.set(value, common);
    }
    for (const name of ["contents", "bounds"] as const)
      for (const [key, value] of first[name])
        if (others.every((state) => state[name].get(key) === value)) merged[name].set(key, value);
    merged.ticks = Math.min(...states.map(({ ticks }) => ticks));
    merged.unchecked = Math.max(...states.map(({ unchecked }) => unchecked));
    for (const edge of edges) {
      const extra = edge.state.ticks - merged.ticks;
      if (extra > 0) addMove(edge, builder.fuel.set(builder.fuelAfter(extra)));
    }
    return merged;
  }

  private mergeSlot(slot: number): Value {
    const { edges } = this;
    const inputs = edges.map(({ state }) => state.get(slot));
    const { type } = inputs.find((input) => input.type[0] === "f") ?? inputs[0];
    const local = new Local(type);
    const value = this.builder.value(type, local.get, () => {
      for (const [index, edge] of edges.entries()) addMove(edge, local.set(inputs[index].as(type)));
    });
    const facts = edges.map(({ state }, index): Facts => state.factsOf(inputs[index]));
    value.facts = facts.reduce(commonFacts);
    return value;
  }
}

function addMove({ moves }: Edge, move: Code): void {
  (moves[0] as Code[]).push(move);
}

/** The slots that a loop sets live in locals. All others are in the memory before it starts, so exits need not store them. */
export class LoopHead implements Target {
  private readonly builder: Builder;
  private readonly label = new Label();
  private readonly carried = new Map<number, Local<ValueType>>();

  /** What it takes to stay in the heap, turn after turn. */
  private readonly contents: readonly [number, Value][];

  /** Opens the loop. Its frame starts at the slot `base`, and its operand stack at `stack`. */
  constructor(builder: Builder, { assigned, writes }: LoopEffects, base: number, stack: number) {
    this.builder = builder;
    const { state } = builder;
    builder.endRun();
    const changes = (slot: number): boolean =>
      slot >= stack || assigned.has(slot - base) || (state.get(slot).width === 2 && assigned.has(slot + 1 - base));
    builder.flush(changes);
    state.stored = state.slots.map((value, slot) => (value && !changes(slot) ? value : undefined));
    state.slots.forEach((value, slot) => {
      if (value === undefined || !changes(slot)) return;
      const stored = assigned.get(slot - base);
      const local = new Local(stored?.slice(1) === value.type.slice(1) ? stored : value.type);
      const { type } = local.variable;
      builder.emit(local.set(value.as(type)));
      this.carried.set(slot, local);
      state.slots[slot] = builder.value(type, local.get);
    });
    for (const written of writes) state.forget(written);
    this.contents = [...state.contents];
    this.settleFuel();
    builder.emit([new Opening(LOOP, this.label)]);
  }

  jump(): void {
    const { builder } = this;
    // Only if this turn has taken another path than the one that was peeled.
    if (this.contents.some(([key, value]) => builder.state.contents.get(key) !== value)) {
      builder.finish(branch(builder.exitLabel));
      return;
    }
    // All are read before any is set. One that has lost its value or its width is dead at the start of the loop.
    const moves = [...this.carried].flatMap(([slot, local]) => {
      const value = builder.state.slots[slot];
      const { type } = local.variable;
      return value?.type.slice(1) === type.slice(1) ? [{ local, code: value.as(type) }] : [];
    });
    builder.emit([moves.map(({ code }) => code), moves.reverse().map(({ local }) => local.set([]))]);
    this.settleFuel();
    builder.finish(branch(this.label));
  }

  close(): void {
    this.builder.endRun();
    this.builder.emit([CLOSE]);
  }

  private settleFuel(): void {
    const { builder } = this;
    if (builder.state.ticks > 0) builder.emit(builder.fuel.set(builder.fuelAfter(builder.state.ticks)));
    builder.state.ticks = 0;
  }
}
