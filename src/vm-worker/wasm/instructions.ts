// The numeric and memory instructions, by type. Integer operations are signed unless their name ends in U.

import { type Code, type Expr, type I32, type Statement, signedLeb, unsignedLeb, type ValueType } from "./code.ts";

export type Unary<In extends ValueType, Out extends ValueType = In> = (value: Expr<In>) => Expr<Out>;
export type Binary<In extends ValueType, Out extends ValueType = In> = (left: Expr<In>, right: Expr<In>) => Expr<Out>;
export type Load<Type extends ValueType> = (address: I32, offset?: number) => Expr<Type>;
export type Store<Type extends ValueType> = (address: I32, value: Expr<Type>, offset?: number) => Statement;

function unary<In extends ValueType, Out extends ValueType = In>(...opcode: number[]): Unary<In, Out> {
  return (value) => [value, opcode];
}

function binary<In extends ValueType, Out extends ValueType = In>(opcode: number): Binary<In, Out> {
  return (left, right) => [left, right, opcode];
}

function load<Type extends ValueType>(opcode: number): Load<Type> {
  return (address, offset = 0) => [address, opcode, 0, unsignedLeb(offset)];
}

function store<Type extends ValueType>(opcode: number): Store<Type> {
  return (address, value, offset = 0) => [address, value, opcode, 0, unsignedLeb(offset)];
}

/** Signed LEB128 of a value given as its two words. */
function wideLeb(low: number, high: number): Code {
  return high === low >> 31 ? signedLeb(low) : [(low & 0x7f) | 0x80, wideLeb((low >>> 7) | (high << 25), high >> 7)];
}

function wordBytes(word: number): Code {
  return [word & 0xff, (word >> 8) & 0xff, (word >> 16) & 0xff, word >>> 24];
}

export const i32 = {
  const: (value: number): I32 => [0x41, signedLeb(value)],
  load: load<"i32">(0x28),
  load8: load<"i32">(0x2c),
  load8U: load<"i32">(0x2d),
  load16: load<"i32">(0x2e),
  load16U: load<"i32">(0x2f),
  store: store<"i32">(0x36),
  store8: store<"i32">(0x3a),
  store16: store<"i32">(0x3b),
  bitsOf: unary<"f32", "i32">(0xbc),
  wrap: unary<"i64", "i32">(0xa7),
  extend8: unary<"i32">(0xc0),
  extend16: unary<"i32">(0xc1),
  saturateF32: unary<"f32", "i32">(0xfc, 0),
  saturateF64: unary<"f64", "i32">(0xfc, 2),
  eqz: unary<"i32", "i32">(0x45),
  eq: binary<"i32", "i32">(0x46),
  ne: binary<"i32", "i32">(0x47),
  lt: binary<"i32", "i32">(0x48),
  ltU: binary<"i32", "i32">(0x49),
  gt: binary<"i32", "i32">(0x4a),
  gtU: binary<"i32", "i32">(0x4b),
  le: binary<"i32", "i32">(0x4c),
  leU: binary<"i32", "i32">(0x4d),
  ge: binary<"i32", "i32">(0x4e),
  geU: binary<"i32", "i32">(0x4f),
  clz: unary<"i32">(0x67),
  ctz: unary<"i32">(0x68),
  popcnt: unary<"i32">(0x69),
  add: binary<"i32">(0x6a),
  sub: binary<"i32">(0x6b),
  mul: binary<"i32">(0x6c),
  div: binary<"i32">(0x6d),
  rem: binary<"i32">(0x6f),
  and: binary<"i32">(0x71),
  or: binary<"i32">(0x72),
  xor: binary<"i32">(0x73),
  shl: binary<"i32">(0x74),
  shr: binary<"i32">(0x75),
  shrU: binary<"i32">(0x76),
};

export const i64 = {
  /** From its two words. */
  const: (low: number, high = low >> 31): Expr<"i64"> => [0x42, wideLeb(low, high)],
  load: load<"i64">(0x29),
  store: store<"i64">(0x37),
  bitsOf: unary<"f64", "i64">(0xbd),
  extend: unary<"i32", "i64">(0xac),
  saturateF32: unary<"f32", "i64">(0xfc, 4),
  saturateF64: unary<"f64", "i64">(0xfc, 6),
  eqz: unary<"i64", "i32">(0x50),
  eq: binary<"i64", "i32">(0x51),
  ne: binary<"i64", "i32">(0x52),
  lt: binary<"i64", "i32">(0x53),
  gt: binary<"i64", "i32">(0x55),
  le: binary<"i64", "i32">(0x57),
  ge: binary<"i64", "i32">(0x59),
  clz: unary<"i64">(0x79),
  ctz: unary<"i64">(0x7a),
  popcnt: unary<"i64">(0x7b),
  add: binary<"i64">(0x7c),
  sub: binary<"i64">(0x7d),
  mul: binary<"i64">(0x7e),
  div: binary<"i64">(0x7f),
  rem: binary<"i64">(0x81),
  divU: binary<"i64">(0x80),
  remU: binary<"i64">(0x82),
  and: binary<"i64">(0x83),
  or: binary<"i64">(0x84),
  xor: binary<"i64">(0x85),
  shl: binary<"i64">(0x86),
  shr: binary<"i64">(0x87),
  shrU: binary<"i64">(0x88),
};

export const f32 = {
  constBits: (bits: number): Expr<"f32"> => [0x43, wordBytes(bits)],
  fromBits: unary<"i32", "f32">(0xbe),
  load: load<"f32">(0x2a),
  store: store<"f32">(0x38),
  fromI32: unary<"i32", "f32">(0xb2),
  fromI64: unary<"i64", "f32">(0xb4),
  demote: unary<"f64", "f32">(0xb6),
  eq: binary<"f32", "i32">(0x5b),
  ne: binary<"f32", "i32">(0x5c),
  lt: binary<"f32", "i32">(0x5d),
  gt: binary<"f32", "i32">(0x5e),
  le: binary<"f32", "i32">(0x5f),
  ge: binary<"f32", "i32">(0x60),
  neg: unary<"f32">(0x8c),
  add: binary<"f32">(0x92),
  sub: binary<"f32">(0x93),
  mul: binary<"f32">(0x94),
  div: binary<"f32">(0x95),
};

export const f64 = {
  constBits: (low: number, high: number): Expr<"f64"> => [0x44, wordBytes(low), wordBytes(high)],
  fromBits: unary<"i64", "f64">(0xbf),
  load: load<"f64">(0x2b),
  store: store<"f64">(0x39),
  fromI32: unary<"i32", "f64">(0xb7),
  fromI64: unary<"i64", "f64">(0xb9),
  promote: unary<"f32", "f64">(0xbb),
  eq: binary<"f64", "i32">(0x61),
  ne: binary<"f64", "i32">(0x62),
  lt: binary<"f64", "i32">(0x63),
  gt: binary<"f64", "i32">(0x64),
  le: binary<"f64", "i32">(0x65),
  ge: binary<"f64", "i32">(0x66),
  abs: unary<"f64">(0x99),
  neg: unary<"f64">(0x9a),
  ceil: unary<"f64">(0x9b),
  floor: unary<"f64">(0x9c),
  nearest: unary<"f64">(0x9e),
  sqrt: unary<"f64">(0x9f),
  add: binary<"f64">(0xa0),
  sub: binary<"f64">(0xa1),
  mul: binary<"f64">(0xa2),
  div: binary<"f64">(0xa3),
};

const BY_TYPE = { i32, i64, f32, f64 };

/** The plain load and store of a type that is known only when the code is generated. */
export function accessOf<Type extends ValueType>(type: Type): { load: Load<Type>; store: Store<Type> } {
  return BY_TYPE[type] as unknown as { load: Load<Type>; store: Store<Type> };
}
