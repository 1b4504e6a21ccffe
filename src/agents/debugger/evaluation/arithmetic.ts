/** Java's conversions and operators on primitives (JLS 5.1, 5.6 and 15). A type is its descriptor's letter. */
import { EvaluationError } from "./results.ts";

export type Numeric = number | bigint;

/** Only javac can tell what the expression means. It is thrown before any side effect. */
export const UNSURE = Symbol("unsure");

const WIDENING = "BSIJFD";

export const isNumeric = (type: string): boolean => type.length === 1 && "BSCIJFD".includes(type);
export const isIntegral = (type: string): boolean => type.length === 1 && "BSCIJ".includes(type);

/** The type that operands of these types are brought to. */
export function promoted(...types: string[]): string {
  return [..."DFJ"].find((wide) => types.includes(wide)) ?? "I";
}

export function widens(from: string, to: string): boolean {
  if (from === to) return true;
  return to !== "C" && WIDENING.indexOf(to) >= (from === "C" ? WIDENING.indexOf("I") : WIDENING.indexOf(from));
}

/** A cast. */
export function convert(value: Numeric, from: string, to: string): Numeric {
  if (to === "D") return Number(value);
  if (to === "F") {
    // Rounding twice could end on the wrong side.
    if (typeof value === "bigint" && !Number.isSafeInteger(Number(value))) throw UNSURE;
    return Math.fround(Number(value));
  }
  const whole = from === "F" || from === "D" ? saturated(value as number, to === "J" ? 63n : 31n) : BigInt(value);
  if (to === "J") return whole;
  return Number(to === "C" ? BigInt.asUintN(16, whole) : BigInt.asIntN({ B: 8, S: 16 }[to] ?? 32, whole));
}

function saturated(value: number, bits: bigint): bigint {
  if (Number.isNaN(value)) return 0n;
  if (Math.abs(value) < Number(1n << bits)) return BigInt(Math.trunc(value));
  return value < 0 ? -(1n << bits) : (1n << bits) - 1n;
}

function divisor<Value extends Numeric>(value: Value): Value {
  if (value === 0 || value === 0n) throw new EvaluationError('Threw ArithmeticException: "/ by zero"');
  return value;
}

type Operators<Value> = Readonly<Record<string, ((a: Value, b: Value) => Value) | undefined>>;

const INT: Operators<number> = {
  "+": (a, b) => (a + b) | 0,
  "-": (a, b) => (a - b) | 0,
  "*": Math.imul,
  "/": (a, b) => (a / divisor(b)) | 0,
  "%": (a, b) => (a % divisor(b)) | 0,
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<<": (a, b) => a << b,
  ">>": (a, b) => a >> b,
  ">>>": (a, b) => (a >>> b) | 0,
};

const long = (value: bigint): bigint => BigInt.asIntN(64, value);

const LONG: Operators<bigint> = {
  "+": (a, b) => long(a + b),
  "-": (a, b) => long(a - b),
  "*": (a, b) => long(a * b),
  "/": (a, b) => long(a / divisor(b)),
  "%": (a, b) => a % divisor(b),
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<<": (a, b) => long(a << (b & 63n)),
  ">>": (a, b) => a >> (b & 63n),
  ">>>": (a, b) => long(BigInt.asUintN(64, a) >> (b & 63n)),
};

const DOUBLE: Operators<number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
};

/** Both operands have the promoted type. A double is wide enough that rounding its result gives a float's. */
export function operatorOf(symbol: string, type: string): ((a: Numeric, b: Numeric) => Numeric) | undefined {
  const operator = (type === "I" ? INT : type === "J" ? LONG : DOUBLE)[symbol] as ReturnType<typeof operatorOf>;
  return operator && type === "F" ? (a, b) => Math.fround(operator(a, b) as number) : operator;
}

export const COMPARISONS: Readonly<Record<string, ((a: Numeric, b: Numeric) => boolean) | undefined>> = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
};
