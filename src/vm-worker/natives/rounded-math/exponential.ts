import { highWord, LN2_HIGH, LN2_LOW } from "../fdlibm/words.ts";
import {
  divide,
  inverseFactorial,
  multiply,
  passed,
  passSum,
  series,
  sumOf,
  Table,
  takePassed,
  type Wide,
  wide,
} from "./double-double.ts";

const LN2: Wide = { high: Math.LN2, low: 2.3190468138462996e-17 };
const LOG10_E: Wide = { high: Math.LOG10E, low: 1.098319650216765e-17 };
/** Beyond this, either way, a power of e is no longer a finite double other than zero. */
const EXPONENT_LIMIT = 750;
const MIN_NORMAL = 2.2250738585072014e-308;
const TWO_TO_54 = 18014398509481984;
/** Adding and subtracting this rounds to a multiple of 2^-32, as `LN2_HIGH` is one. */
const COARSENER = 1.5 * 1048576;

const STEP_BITS = 9;
const STEPS = 1 << STEP_BITS;

/** 2^(step / STEPS). */
const powers = new Table(STEPS, (step) => series(multiply(LN2, wide(step / STEPS)), 24, inverseFactorial));

/** ln(step / STEPS), by the series of atanh. The high part is coarse, so that adding multiples of ln 2 is exact. */
const logarithms = new Table(2 * STEPS, (step) => {
  const ratio = divide(wide(step - STEPS), wide(step + STEPS));
  const value = multiply(
    ratio,
    series(multiply(ratio, ratio), 18, (n) => divide(wide(2), wide(2 * n + 1))),
  );
  const high = value.high + COARSENER - COARSENER;
  return { high, low: value.high - high + value.low };
});

const LEAST_POWER = -1074;
const POWERS_OF_TWO = new Float64Array(1024 - LEAST_POWER);
for (let index = 0, power = Number.MIN_VALUE; index < POWERS_OF_TWO.length; index++, power *= 2)
  POWERS_OF_TWO[index] = power;

function powerOfTwo(exponent: number): number {
  return POWERS_OF_TWO[exponent - LEAST_POWER];
}

/** e^(x + tail). */
function roundedExp(x: number, tail: number): number {
  const steps = Math.floor(x * (Math.LOG2E * STEPS) + 0.5) | 0;
  const r = x - steps * (LN2_HIGH / STEPS) + (tail - steps * (LN2_LOW / STEPS));
  const excess = r + r * r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120))));
  const step = steps & (STEPS - 1);
  const base = powers.highAt(step);
  const exponent = steps >> STEP_BITS;
  // Scaled in two steps, since the result may be subnormal or infinite.
  return (
    (base + (powers.low[step] + base * excess)) * powerOfTwo(exponent >> 1) * powerOfTwo(exponent - (exponent >> 1))
  );
}

function passLog(x: number): void {
  // x = 2^exponent * (step / STEPS) * (1 + u), where the middle factor is between sqrt(1/2) and sqrt(2).
  const normal = x < MIN_NORMAL ? x * TWO_TO_54 : x;
  const word = highWord(normal);
  const shift = (word - 0x3fe6a09e) >> 20;
  const exponent = x < MIN_NORMAL ? shift - 54 : shift;
  const fraction = normal * powerOfTwo(-shift);
  const step = (fraction * STEPS + 0.5) | 0;
  const near = step / STEPS;
  const inverse = 1 / near;
  const u = (fraction - near) * inverse;
  // A float has few enough bits for the two products below to be exact.
  const head = Math.fround(u);
  const rest = (fraction - near - head * near) * inverse;
  const leading = sumOf(head, -0.5 * head * head);
  const trailing =
    rest - rest * (head + 0.5 * rest) + u * u * u * (1 / 3 - u * (1 / 4 - u * (1 / 5 - u * (1 / 6 - u * (1 / 7)))));
  const sum = sumOf(exponent * LN2_HIGH + logarithms.highAt(step), leading.high);
  passSum(sum.high, sum.low + leading.low + trailing + (exponent * LN2_LOW + logarithms.low[step]));
}

export function isPositiveAndFinite(x: number): boolean {
  return x > 0 && x < Number.POSITIVE_INFINITY;
}

// Where these call JavaScript's own functions, ECMAScript fixes the result, and it is Java's.

export function exp(x: number): number {
  return Math.abs(x) < EXPONENT_LIMIT ? roundedExp(x, 0) : Math.exp(x * Number.POSITIVE_INFINITY);
}

export function log(x: number): number {
  if (!isPositiveAndFinite(x)) return Math.log(x);
  passLog(x);
  return passed[0];
}

export function log10(x: number): number {
  if (!isPositiveAndFinite(x)) return Math.log10(x);
  passLog(x);
  return multiply(takePassed(), LOG10_E).high;
}

export function pow(x: number, y: number): number {
  if (y === 2) return x * x;
  if (!isPositiveAndFinite(Math.abs(x)) || !Number.isFinite(y)) return x ** y;
  if (x < 0 && !Number.isInteger(y)) return Number.NaN;
  const sign = x < 0 && y % 2 !== 0 ? -1 : 1;
  passLog(Math.abs(x));
  const logarithm = takePassed();
  const rough = y * logarithm.high;
  if (rough === 0 || Math.abs(rough) >= EXPONENT_LIMIT) return sign * exp(rough);
  const { high, low } = multiply(wide(y), logarithm);
  return sign * roundedExp(high, low);
}
