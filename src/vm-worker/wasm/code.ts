// WebAssembly's structured code as nested arrays. An expression's type exists for the type checker only.

export type ValueType = "i32" | "i64" | "f32" | "f64";

/** Names a block or loop. A branch finds its depth when the function is encoded. */
export class Label {
  /** The encoder's: how many blocks lie around it, while it is open. */
  level = -1;
}

/** What the encoder needs to know about a local. Locals whose lives do not overlap share an index. */
export class Variable {
  readonly type: ValueType;
  /** The encoder's, like the next two. A parameter has its index from the start. */
  index: number;
  first = -1;
  last = -1;

  constructor(type: ValueType, index = -1) {
    this.type = type;
    this.index = index;
  }
}

export class Opening {
  readonly opcode: number;
  readonly label: Label | undefined;

  constructor(opcode: number, label?: Label) {
    this.opcode = opcode;
    this.label = label;
  }
}

export const BLOCK = 0x02;
export const LOOP = 0x03;

/** Numbers below zero instruct the encoder. This one ends the innermost block. */
export const CLOSE = -1;
/** The `if` or `br_if` that follows is seldom taken. */
export const SELDOM = -2;

export type Code = number | Label | Variable | Opening | readonly Code[];

export type ResultType = ValueType | "void";
export type Expr<Type extends ResultType = ValueType> = readonly Code[] & { readonly type?: Type };
export type Statement = Expr<"void">;
export type I32 = Expr<"i32">;

export const IF = new Opening(0x04);

export function unsignedLeb(value: number): Code {
  return value < 0x80 ? value : [(value & 0x7f) | 0x80, unsignedLeb(value >>> 7)];
}

export function signedLeb(value: number): Code {
  return value >= -0x40 && value < 0x40 ? value & 0x7f : [(value & 0x7f) | 0x80, signedLeb(value >> 7)];
}

/** A branch to `label` leaves the block. */
export function block(label: Label, ...body: Statement[]): Statement {
  return [new Opening(BLOCK, label), body, CLOSE];
}

/** A branch to `label` repeats the loop. */
export function loop(label: Label, ...body: Statement[]): Statement {
  return [new Opening(LOOP, label), body, CLOSE];
}

export function when(condition: I32, ...body: Statement[]): Statement {
  return [condition, IF, body, CLOSE];
}

/** As `when`. The host keeps the body, and the registers that it needs, away from the usual path. */
export function seldom(condition: I32, ...body: Statement[]): Statement {
  return [condition, SELDOM, IF, body, CLOSE];
}

export function either(condition: I32, consequent: Statement, alternative: Statement): Statement {
  return when(condition, consequent, [0x05], alternative);
}

export function repeatWhile(condition: I32, ...body: Statement[]): Statement {
  const again = new Label();
  return loop(again, when(condition, ...body, branch(again)));
}

export function branch(label: Label): Statement {
  return [0x0c, label];
}

export function branchIf(condition: I32, label: Label): Statement {
  return [condition, 0x0d, label];
}

export function branchSeldom(condition: I32, label: Label): Statement {
  return [condition, SELDOM, 0x0d, label];
}

export function branchTable(index: I32, labels: readonly Label[], otherwise: Label): Statement {
  return [index, 0x0e, unsignedLeb(labels.length), labels, otherwise];
}

export const UNREACHABLE: Statement = [0x00];

export function returnWith(value: Expr): Statement {
  return [value, 0x0f];
}

/** `index` counts a module's imported functions, then its own. */
export function call<Type extends ResultType = "i32">(index: number, ...args: Expr[]): Expr<Type> {
  return [args, 0x10, unsignedLeb(index)];
}

/** Calls an entry of the module's table. `type` is an index of its `tableTypes`. */
export function callIndirect<Type extends ResultType = "i32">(type: number, slot: I32, ...args: Expr[]): Expr<Type> {
  return [args, slot, 0x11, type, 0];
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

/** It must be set before it is read. One that carries a value round a loop must be set before the loop. */
export class Local<Type extends ValueType = "i32"> {
  readonly variable: Variable;
  readonly get: Expr<Type>;

  /** With an index, it is that parameter. */
  constructor(type: Type, index?: number) {
    this.variable = new Variable(type, index);
    this.get = [0x20, this.variable];
  }

  set(value: Expr<Type>): Statement {
    return [value, 0x21, this.variable];
  }

  tee(value: Expr<Type>): Expr<Type> {
    return [value, 0x22, this.variable];
  }
}
