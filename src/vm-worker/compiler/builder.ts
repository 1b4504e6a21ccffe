import { int, setRegister } from "../interpreter/emitter.ts";
import { Register } from "../memory/layout.ts";
import {
  BLOCK,
  branch,
  branchSeldom,
  CLOSE,
  type Code,
  type Expr,
  type I32,
  Label,
  Local,
  Opening,
  returnWith,
  type Statement,
  seldom,
  type ValueType,
} from "../wasm/code.ts";
import { accessOf, i32, i64 } from "../wasm/instructions.ts";
import { callDriver, FUEL_MARGIN, Parameters } from "./convention.ts";
import { State, type Written } from "./state.ts";
import { NO_FACTS, Value } from "./values.ts";

/**
 * Code in which nothing has happened that cannot happen again. All its exits share one way out, back to the instruction
 * that it started with, so the interpreter repeats a little and then meets the reason by itself.
 */
interface Run {
  /** Where the blocks that enclose it begin. */
  readonly opening: Code[];
  readonly pc: number;
  readonly base: number;
  readonly ticks: number;
  /** Slots and their values, alternating. */
  readonly unstored: readonly (number | Value)[];
  label: Label | undefined;
}

/** Writes one function: its values, and the ways out of it into the interpreter. */
export class Builder extends Parameters {
  readonly out: Code[] = [];
  state = new State();
  /** False after a jump, until code follows that something leads to. */
  isLive = true;
  /** In the order of the code. */
  readonly writes: Written[] = [];
  /** About how many machine operations the code has, which is what inlining spends. */
  weight = 0;
  private readonly level: number;
  private readonly constants = new Map<number | string, Value>();
  private valueCount = 0;
  private run: Run | undefined;

  constructor(level: number) {
    super();
    this.level = level;
  }

  emit(statement: Statement): void {
    this.weight += 0.5;
    this.out.push(statement);
  }

  /** For what must not be repeated. */
  change(statement: Statement): void {
    this.weight++;
    this.out.push(statement);
    this.endRun();
  }

  /** Says what the code so far may have changed. */
  wrote(written: Written): void {
    this.state.forget(written);
    this.writes.push(written);
  }

  /** Ends the code with a jump or a return. */
  finish(statement: Statement): void {
    this.out.push(statement);
    this.isLive = false;
  }

  /** A place in the code, to be filled later. */
  reserve(): Code[] {
    const place: Code[] = [];
    this.out.push(place);
    return place;
  }

  /** Likewise, for the beginnings of blocks that will end after the current run. */
  reserveOpenings(): Code[] {
    const place: Code[] = [];
    (this.run?.opening ?? this.out).push(place);
    return place;
  }

  value(type: ValueType, expr: Expr, define?: () => void): Value {
    return new Value(++this.valueCount, type, expr, define);
  }

  compute(type: ValueType, expr: Expr): Value {
    const local = new Local(type);
    this.weight++;
    this.out.push(local.set(expr));
    return this.value(type, local.get);
  }

  /** Computes it here, if anything turns out to use it. */
  computeIfUsed(type: ValueType, expr: () => Expr): Value {
    const local = new Local(type);
    const place = this.reserve();
    this.weight += 0.25;
    return this.value(type, local.get, () => place.push(local.set(expr())));
  }

  /** With a high word it is of two slots. */
  constant(low: number, high?: number): Value {
    const key = high === undefined ? low : `${low} ${high}`;
    let value = this.constants.get(key);
    if (value === undefined) {
      value = high === undefined ? this.value("i32", int(low)) : this.value("i64", i64.const(low, high));
      value.constant = low;
      value.likelyInt = low;
      value.high = high ?? 0;
      if (low !== 0) value.facts = { ...NO_FACTS, isNonNull: true };
      this.constants.set(key, value);
    }
    return value;
  }

  /** Takes what a slot of the memory holds into the state. */
  load(slot: number, type: ValueType): Value {
    const value = this.computeIfUsed(type, () => accessOf(type).load(this.fp.get, slot * 4));
    this.state.set(slot, value);
    this.state.markStored(slot, value);
    return value;
  }

  store(slot: number, value: Value): Statement {
    return accessOf(value.type).store(this.fp.get, value.as(value.type), slot * 4);
  }

  /** Brings the frames in the memory up to date. */
  flush(isLeftOut?: (slot: number) => boolean): void {
    const { state } = this;
    state.slots.forEach((value, slot) => {
      if (value === undefined || value === state.stored[slot] || isLeftOut?.(slot)) return;
      this.out.push(this.store(slot, value));
      state.markStored(slot, value);
    });
  }

  fuelAfter(ticks: number): I32 {
    return ticks === 0 ? this.fuel.get : i32.sub(this.fuel.get, int(ticks));
  }

  /** Says that the state is that before an instruction, in the frame that starts at the slot `base`. */
  standAt(pc: number, base: number): void {
    if (this.run) return;
    const { slots, stored, ticks } = this.state;
    const unstored: (number | Value)[] = [];
    for (let slot = 0; slot < slots.length; slot++) {
      const value = slots[slot];
      if (value !== undefined && value !== stored[slot]) unstored.push(slot, value);
    }
    this.run = { opening: this.reserve(), pc, base, ticks, unstored, label: undefined };
  }

  /** A branch to this hands the frames to the interpreter. */
  get exitLabel(): Label {
    const run = this.run as Run;
    run.label ??= new Label();
    return run.label;
  }

  exitIf(condition: I32): void {
    this.weight += 0.5;
    this.out.push(branchSeldom(condition, this.exitLabel));
  }

  /** An exit that the compiler hears of. Without a condition it ends the code. */
  trap(number: number, condition?: I32): void {
    const exit = [setRegister(Register.trap, int(number)), branch(this.exitLabel)];
    if (condition) this.out.push(seldom(condition, exit));
    else this.finish(exit);
  }

  requireNonNull(value: Value): void {
    if (this.state.factsOf(value).isNonNull) return;
    this.exitIf(i32.eqz(value.code));
    this.state.learn(value, { isNonNull: true });
  }

  requireFuel(): void {
    this.exitIf(i32.le(this.fuel.get, int(FUEL_MARGIN + this.state.ticks)));
    this.state.unchecked = 0;
  }

  endRun(): void {
    const { run } = this;
    this.run = undefined;
    if (run?.label === undefined) return;
    const passed = new Label();
    this.weight += 1 + run.unstored.length / 16;
    run.opening.push(new Opening(BLOCK, passed), new Opening(BLOCK, run.label));
    this.out.push(this.isLive ? branch(passed) : [], CLOSE);
    for (let index = 0; index < run.unstored.length; index += 2)
      this.out.push(this.store(run.unstored[index] as number, run.unstored[index + 1] as Value));
    const place = i64.const(run.pc, run.base | (this.level << 16));
    this.out.push(returnWith(callDriver("leave", this.fp.get, this.fuelAfter(run.ticks), this.room.get, place)));
    this.out.push(CLOSE);
  }
}
