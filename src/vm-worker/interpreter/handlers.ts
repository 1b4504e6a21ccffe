import type { Expr, ResultType, Statement, ValueType } from "../wasm/code.ts";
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

/** A handler that takes its operands from any slots, so that the loads before it and the store after it can fuse. */
export interface Operation {
  readonly op: Op;
  /** The same with a constant for its last operand. */
  readonly constantOp: Op | undefined;
  /** In slots. */
  readonly operandWidths: readonly number[];
  readonly resultWidth: number;
}

export type Operands<Types extends readonly ValueType[]> = { [Index in keyof Types]: Expr<Types[Index]> };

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
 * Gives a bytecode its meaning. `emit` may use each operand many times. It gives the result, or for an operation
 * without one a statement, and must not change anything before its last possible exit.
 */
export function defineOperation<const Types extends readonly ValueType[], Result extends ResultType>(
  types: Types,
  result: Result,
  emit: (machine: Machine, ...operands: Operands<Types>) => Expr<NoInfer<Result>>,
  takesConstant = types.length > 1,
): Operation {
  const variant = (lastIsConstant: boolean): Op =>
    defineOp((machine) => {
      const locals = types.map((type) => machine.temporary(type));
      const loads = types.map((type, index) =>
        locals[index].set(
          lastIsConstant && index === types.length - 1
            ? machine.constant(type)
            : machine.read(OPERAND_FIELDS[index], type),
        ),
      );
      const body = emit(machine, ...(locals.map((local) => local.get) as Operands<Types>));
      return [loads, deliver(machine, result, body), machine.next()];
    });
  return {
    op: variant(false),
    constantOp: takesConstant ? variant(true) : undefined,
    operandWidths: types.map(widthOf),
    resultWidth: widthOf(result),
  };
}
