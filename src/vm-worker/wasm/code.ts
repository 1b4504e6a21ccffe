// WebAssembly's structured code as nested arrays. An expression's type exists for the type checker only.

export type ValueType = "i32" | "i64" | "f32" | "f64";

/** Names a block or loop. A branch finds its depth when the function is encoded. */
export class Label {}

export type Marker =
  | { readonly open: Label | undefined; readonly opcode: number }
  | { readonly close: true }
  | { readonly depthOf: Label };

export type Code = number | Marker | readonly Code[];

export type ResultType = ValueType | "void";
export type Expr<Type extends ResultType = ValueType> = readonly Code[] & { readonly type?: Type };
export type Statement = Expr<"void">;
export type I32 = Expr<"i32">;

const CLOSE: Marker = { close: true };

export function unsignedLeb(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsignedLeb(value >>> 7)];
}

export function signedLeb(value: number): number[] {
  return value >= -0x40 && value < 0x40 ? [value & 0x7f] : [(value & 0x7f) | 0x80, ...signedLeb(value >> 7)];
}

/** A branch to `label` leaves the block. */
export function block(label: Label, ...body: Statement[]): Statement {
  return [{ open: label, opcode: 0x02 }, body, CLOSE];
}

/** A branch to `label` repeats the loop. */
export function loop(label: Label, ...body: Statement[]): Statement {
  return [{ open: label, opcode: 0x03 }, body, CLOSE];
}

export function when(condition: I32, ...body: Statement[]): Statement {
  return [condition, { open: undefined, opcode: 0x04 }, body, CLOSE];
}

export function either(condition: I32, consequent: Statement, alternative: Statement): Statement {
  return when(condition, consequent, [0x05], alternative);
}

export function repeatWhile(condition: I32, ...body: Statement[]): Statement {
  const again = new Label();
  return loop(again, when(condition, ...body, branch(again)));
}

export function branch(label: Label): Statement {
  return [0x0c, { depthOf: label }];
}

export function branchIf(condition: I32, label: Label): Statement {
  return [condition, 0x0d, { depthOf: label }];
}

export function branchTable(index: I32, labels: readonly Label[], otherwise: Label): Statement {
  return [index, 0x0e, unsignedLeb(labels.length), [...labels, otherwise].map((label) => ({ depthOf: label }))];
}

/** Evaluates all three. */
export function select<Type extends ValueType>(condition: I32, ifTrue: Expr<Type>, ifFalse: Expr<Type>): Expr<Type> {
  return [ifTrue, ifFalse, condition, 0x1b];
}

/** Runs the statements, then gives the value. */
export function after<Type extends ValueType>(statements: readonly Statement[], value: Expr<Type>): Expr<Type> {
  return [statements, value];
}

/** The ranges may overlap. */
export function copyMemory(to: I32, from: I32, bytes: I32): Statement {
  return [to, from, bytes, 0xfc, 10, 0, 0];
}

export interface Local<Type extends ValueType = "i32"> {
  readonly get: Expr<Type>;
  set(value: Expr<Type>): Statement;
  tee(value: Expr<Type>): Expr<Type>;
}

/** The parameters and then the locals of one function. */
export class Locals {
  readonly types: ValueType[] = [];

  add<Type extends ValueType>(type: Type): Local<Type> {
    const index = unsignedLeb(this.types.push(type) - 1);
    return { get: [0x20, index], set: (value) => [value, 0x21, index], tee: (value) => [value, 0x22, index] };
  }
}
