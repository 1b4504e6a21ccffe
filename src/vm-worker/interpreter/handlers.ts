import type { Expr, I32, ResultType, Statement, ValueType } from "../wasm/code.ts";
import type { Emitter } from "./emitter.ts";
import type { Machine, SlotField } from "./machine.ts";

/** The number of a handler, which is the first field of a decoded instruction. */
export type Op = number;

export type Handler = (machine: Machine) => Statement;

/** Indexed by op. It is filled while the modules that define handlers load. */
export const HANDLERS: Handler[] = [];

/** A handler must end by dispatching, calling or exiting. */
export function defineOp(handler: Handler): Op {
  return HANDLERS.push(handler) - 1;
}

/** The fields that name an instruction's operands, in order. One with three operands has no result. */
export const OPERAND_FIELDS: readonly SlotField[] = ["b", "c", "a"];

export type Operands<Types extends readonly ValueType[]> = { [Index in keyof Types]: Expr<Types[Index]> };

/** What a bytecode does, in either tier. */
export interface Meaning {
  readonly types: readonly ValueType[];
  readonly result: ResultType;
  emit(emitter: Emitter, ...operands: Expr[]): Expr<ResultType>;
}

/** When a conditional branch is taken. */
export interface Condition {
  readonly types: readonly ValueType[];
  /** Its place in the order of the opcodes `ifeq` to `ifle`. */
  readonly index: number;
  test(left: Expr, right: Expr): I32;
}

/** By op, for the compiler. */
export const OPERAND_OPS: ({ readonly does: Meaning | Condition; readonly lastIsConstant: boolean } | undefined)[] = [];

/** A handler that takes its operands from any slots, so that the loads before it and the store after it can fuse. */
export interface Operation {
  readonly op: Op;
  /** The same with a constant for its last operand. */
  readonly constantOp: Op | undefined;
  /** In slots. */
  readonly operandWidths: readonly number[];
  readonly resultWidth: number;
}

export function widthOf(type: ResultType): number {
  return type === "void" ? 0 : type === "i64" || type === "f64" ? 2 : 1;
}

/** Runs the code, and puts its value, if it has one, into slot `a`. */
export function deliver(machine: Machine, type: ResultType, code: Expr<ResultType>): Statement {
  if (type === "void") return code as Statement;
  const value = machine.temporary(type);
  return [value.set(code as Expr), machine.write("a", value.get, type)];
}

/**
 * `emit` may use each operand many times. It gives the result, or for an operation without one a statement, and must
 * not change anything before its last possible exit.
 */
export function meaning<const Types extends readonly ValueType[], Result extends ResultType>(
  types: Types,
  result: Result,
  emit: (emitter: Emitter, ...operands: Operands<Types>) => Expr<NoInfer<Result>>,
): Meaning {
  return { types, result, emit: emit as unknown as Meaning["emit"] };
}

/** `body` gets the operands, and is followed by the next instruction. */
export function defineWithOperands(
  does: Meaning | Condition,
  takesConstant: boolean,
  body: (machine: Machine, ...operands: Expr[]) => Statement,
): Operation {
  const { types } = does;
  const variant = (lastIsConstant: boolean): Op => {
    const op = defineOp((machine) => {
      const locals = types.map((type) => machine.temporary(type));
      const loads = types.map((type, index) =>
        locals[index].set(
          lastIsConstant && index === types.length - 1
            ? machine.constant(type)
            : machine.read(OPERAND_FIELDS[index], type),
        ),
      );
      return [loads, body(machine, ...locals.map((local) => local.get)), machine.next()];
    });
    OPERAND_OPS[op] = { does, lastIsConstant };
    return op;
  };
  return {
    op: variant(false),
    constantOp: takesConstant ? variant(true) : undefined,
    operandWidths: types.map(widthOf),
    resultWidth: "result" in does ? widthOf(does.result) : 0,
  };
}

export function operationFor(does: Meaning, takesConstant = does.types.length > 1): Operation {
  return defineWithOperands(does, takesConstant, (machine, ...operands) =>
    deliver(machine, does.result, does.emit(machine, ...operands)),
  );
}

export function defineOperation<const Types extends readonly ValueType[], Result extends ResultType>(
  types: Types,
  result: Result,
  emit: (emitter: Emitter, ...operands: Operands<Types>) => Expr<NoInfer<Result>>,
  takesConstant?: boolean,
): Operation {
  return operationFor(meaning(types, result, emit), takesConstant);
}
