// Arithmetic, conversions and comparisons (JVMS 2.11.3 and 2.11.4).

import type { Mnemonic } from "../../classfile/opcodes.ts";
import { after, type Expr, select, type ValueType } from "../wasm/code.ts";
import { type Binary, f32, f64, i32, i64, type Unary } from "../wasm/instructions.ts";
import { int } from "./emitter.ts";
import { defineOperation, type Operation } from "./handlers.ts";
import { defineHostCall } from "./host-calls.ts";
import { Exit } from "./instruction.ts";

function unary<In extends ValueType, Out extends ValueType>(from: In, to: Out, emit: Unary<In, Out>): Operation {
  return defineOperation([from], to, (_, value) => emit(value));
}

function binary<Type extends ValueType>(type: Type, emit: Binary<Type>): Operation {
  return defineOperation([type, type], type, (_, left, right) => emit(left, right));
}

function longShift(emit: Binary<"i64">): Operation {
  return defineOperation(["i64", "i32"], "i64", (_, value, distance) => emit(value, i64.extend(distance)));
}

interface Integers<Type extends ValueType> {
  const(value: number): Expr<Type>;
  eqz: Unary<Type, "i32">;
  eq: Binary<Type, "i32">;
  sub: Binary<Type>;
  div: Binary<Type>;
  rem: Binary<Type>;
}

function division<Type extends ValueType>(
  type: Type,
  ops: Integers<Type>,
  wanted: "quotient" | "remainder",
): Operation {
  return defineOperation([type, type], type, (machine, left, right) => {
    // WebAssembly traps on the least value divided by -1, where Java wraps around.
    const negates = ops.eq(right, ops.const(-1));
    const quotient = select(negates, ops.sub(ops.const(0), left), ops.div(left, select(negates, ops.const(1), right)));
    const check = machine.exitIf(ops.eqz(right), Exit.divisionByZero);
    return after([check], wanted === "quotient" ? quotient : ops.rem(left, right));
  });
}

/** WebAssembly has no such instruction, and JavaScript's `%` is exactly Java's. */
const remainder = defineHostCall((values) => {
  values[0] %= values[1];
});

export interface Ordered<Type extends ValueType> {
  eq: Binary<Type, "i32">;
  ne: Binary<Type, "i32">;
  lt: Binary<Type, "i32">;
  gt: Binary<Type, "i32">;
  le: Binary<Type, "i32">;
  ge: Binary<Type, "i32">;
}

/** The tests of a floating comparison that takes NaN for less (`fcmpl`) or for greater (`fcmpg`). */
export function withNanAs<Type extends ValueType>(nan: "less" | "greater", ops: Ordered<Type>): Ordered<Type> {
  const not =
    (test: Binary<Type, "i32">): Binary<Type, "i32"> =>
    (left, right) =>
      i32.eqz(test(left, right));
  return nan === "less" ? { ...ops, lt: not(ops.ge), le: not(ops.gt) } : { ...ops, gt: not(ops.le), ge: not(ops.lt) };
}

function comparison<Type extends ValueType>(type: Type, ops: Ordered<Type>): Operation {
  return defineOperation(
    [type, type],
    "i32",
    (_, left, right) => i32.sub(ops.gt(left, right), ops.lt(left, right)),
    false,
  );
}

export const ARITHMETIC = {
  iadd: binary("i32", i32.add),
  ladd: binary("i64", i64.add),
  fadd: binary("f32", f32.add),
  dadd: binary("f64", f64.add),
  isub: binary("i32", i32.sub),
  lsub: binary("i64", i64.sub),
  fsub: binary("f32", f32.sub),
  dsub: binary("f64", f64.sub),
  imul: binary("i32", i32.mul),
  lmul: binary("i64", i64.mul),
  fmul: binary("f32", f32.mul),
  dmul: binary("f64", f64.mul),
  idiv: division("i32", i32, "quotient"),
  ldiv: division("i64", i64, "quotient"),
  fdiv: binary("f32", f32.div),
  ddiv: binary("f64", f64.div),
  irem: division("i32", i32, "remainder"),
  lrem: division("i64", i64, "remainder"),
  frem: defineOperation(
    ["f32", "f32"],
    "f32",
    (machine, left, right) => f32.demote(machine.callHost(remainder, f64.promote(left), f64.promote(right))),
    false,
  ),
  drem: defineOperation(
    ["f64", "f64"],
    "f64",
    (machine, left, right) => machine.callHost(remainder, left, right),
    false,
  ),
  ineg: unary("i32", "i32", (value) => i32.sub(int(0), value)),
  lneg: unary("i64", "i64", (value) => i64.sub(i64.const(0), value)),
  fneg: unary("f32", "f32", f32.neg),
  dneg: unary("f64", "f64", f64.neg),
  ishl: binary("i32", i32.shl),
  lshl: longShift(i64.shl),
  ishr: binary("i32", i32.shr),
  lshr: longShift(i64.shr),
  iushr: binary("i32", i32.shrU),
  lushr: longShift(i64.shrU),
  iand: binary("i32", i32.and),
  land: binary("i64", i64.and),
  ior: binary("i32", i32.or),
  lor: binary("i64", i64.or),
  ixor: binary("i32", i32.xor),
  lxor: binary("i64", i64.xor),
  i2l: unary("i32", "i64", i64.extend),
  i2f: unary("i32", "f32", f32.fromI32),
  i2d: unary("i32", "f64", f64.fromI32),
  l2i: unary("i64", "i32", i32.wrap),
  l2f: unary("i64", "f32", f32.fromI64),
  l2d: unary("i64", "f64", f64.fromI64),
  f2i: unary("f32", "i32", i32.saturateF32),
  f2l: unary("f32", "i64", i64.saturateF32),
  f2d: unary("f32", "f64", f64.promote),
  d2i: unary("f64", "i32", i32.saturateF64),
  d2l: unary("f64", "i64", i64.saturateF64),
  d2f: unary("f64", "f32", f32.demote),
  i2b: unary("i32", "i32", i32.extend8),
  i2c: unary("i32", "i32", (value) => i32.and(value, int(0xffff))),
  i2s: unary("i32", "i32", i32.extend16),
  lcmp: comparison("i64", i64),
  fcmpl: comparison("f32", withNanAs("less", f32)),
  fcmpg: comparison("f32", withNanAs("greater", f32)),
  dcmpl: comparison("f64", withNanAs("less", f64)),
  dcmpg: comparison("f64", withNanAs("greater", f64)),
} satisfies Partial<Record<Mnemonic, Operation>>;
