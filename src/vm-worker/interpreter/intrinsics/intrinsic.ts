// An intrinsic is a library method that the engine runs as one instruction, in every tier. It covers the common case,
// and leaves the rest, exceptions included, to the real method: so it must change nothing before it gives up.

import {
  block,
  branch,
  branchSeldom,
  type Expr,
  type I32,
  Label,
  type ResultType,
  type Statement,
  type ValueType,
  when,
} from "../../wasm/code.ts";
import { accessOf, i32 } from "../../wasm/instructions.ts";
import type { Emitter } from "../emitter.ts";
import { defineOp, deliver, type Op, type Operands, widthOf } from "../handlers.ts";
import { Exit } from "../instruction.ts";

export interface Context {
  readonly machine: Emitter;
  /** Leaves the call to the real method if the condition holds. */
  unless(condition: I32): Statement;
  /** Likewise, for one of the arguments. */
  unlessNull(argument: I32): Statement;
  readonly giveUp: Statement;
}

/** What it may change: nothing, memory that holds no field of an instance, or anything. */
export type Effect = "none" | "noField" | "any";

export interface Intrinsic {
  readonly types: readonly ValueType[];
  readonly result: ResultType;
  readonly effect: Effect;
  emit(context: Context, ...args: Expr[]): Expr<ResultType>;
}

/** By op, for the compiler. */
export const INTRINSIC_OPS: (Intrinsic | undefined)[] = [];

export function contextFor(machine: Emitter, slow: Label): Context {
  const unless = (condition: I32): Statement => branchSeldom(condition, slow);
  return { machine, unless, unlessNull: (argument) => unless(i32.eqz(argument)), giveUp: branch(slow) };
}

/**
 * The arguments start at slot `b`, and the result goes to `a`. At a call site `x` is the method, and `y` is 1 if
 * it has a receiver. As the body of a native method, which a virtual call or a method handle may reach, both are 0.
 */
export function intrinsic<const Types extends readonly ValueType[], Result extends ResultType>(
  types: Types,
  result: Result,
  emit: (context: Context, ...args: Operands<Types>) => Expr<NoInfer<Result>>,
  effect: Effect = "any",
): Op {
  const op = defineOp((machine) => {
    const slow = new Label();
    const base = machine.temporary();
    const locals = types.map((type) => machine.temporary(type));
    let offset = 0;
    const loads = types.map((type, index) => {
      const value = accessOf(type).load(base.get, offset);
      offset += widthOf(type) * 4;
      return locals[index].set(value);
    });
    const body = emit(contextFor(machine, slow), ...(locals.map((local) => local.get) as Operands<Types>));
    return [
      block(slow, base.set(machine.slotAddress("b")), loads, deliver(machine, result, body), machine.next()),
      when(machine.x, when(machine.y, machine.requireNonNull(machine.read("a"))), machine.call(machine.x)),
      machine.exit(Exit.native),
    ];
  });
  INTRINSIC_OPS[op] = { types, result, effect, emit: emit as unknown as Intrinsic["emit"] };
  return op;
}

/** One that changes nothing. */
export function reading<const Types extends readonly ValueType[], Result extends ResultType>(
  types: Types,
  result: Result,
  emit: (context: Context, ...args: Operands<Types>) => Expr<NoInfer<Result>>,
): Op {
  return intrinsic(types, result, emit, "none");
}

/** One that never gives up either. */
export function pure<const Types extends readonly ValueType[], Result extends ValueType>(
  types: Types,
  result: Result,
  emit: (...args: Operands<Types>) => Expr<Result>,
): Op {
  return reading(types, result, (_, ...args) => emit(...args));
}

export const nothing = reading([], "void", () => []);

/** By class, then by name and descriptor. */
export type IntrinsicTable = Readonly<Record<string, Readonly<Record<string, Op | undefined>> | undefined>>;
