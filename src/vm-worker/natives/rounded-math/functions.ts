// HotSpot does not run `Math`'s Java code for these functions, but its own, whose results are nearly always the nearest
// double. fdlibm's often are not: it makes `Math.exp(1)` 2.7182818284590455. So these compute some 15 bits more than a
// double holds, and round once. They use only arithmetic, and so give the same bits in every engine.

import { reduceAngle } from "../fdlibm/angle-reduction.ts";
import { log as roughLog } from "../fdlibm/logarithmic.ts";
import { magnitude, scale } from "../fdlibm/words.ts";
import { add, divide, multiply, series, sumOf, type Wide, wide } from "./double-double.ts";

const LN2: Wide = { high: Math.LN2, low: 2.3190468138462996e-17 };
const LOG10_E: Wide = { high: Math.LOG10E, low: 1.098319650216765e-17 };
/** Beyond this, either way, a power of e is no longer a finite double other than zero. */
const EXPONENT_LIMIT = 750;

const INVERSE_FACTORIALS = [wide(1)];
for (let n = 1; n < 28; n++) INVERSE_FACTORIALS.push(divide(INVERSE_FACTORIALS[n - 1], wide(n)));
const EXP_TERMS = INVERSE_FACTORIALS.slice(0, 9);
const COSINE_TERMS = INVERSE_FACTORIALS.filter((_, n) => n % 2 === 0 && n <= 20);
const SINE_TERMS = INVERSE_FACTORIALS.filter((_, n) => n % 2 === 1 && n <= 21);

const STEP_BITS = 6;
const STEPS = 1 << STEP_BITS;
/** 2^(step / STEPS). */
const STEP_POWERS = Array.from({ length: STEPS }, (_, step) =>
  series(multiply(LN2, wide(step / STEPS)), INVERSE_FACTORIALS, INVERSE_FACTORIALS.length),
);

/** In two steps, since the result may be subnormal or infinite. */
function timesPowerOfTwo(x: number, power: number): number {
  return x * scale(1, power >> 1) * scale(1, power - (power >> 1));
}

/** e^x, as a value between 1 and 2 and a power of two. */
function wideExp(x: Wide): { value: Wide; power: number } {
  const steps = Math.round(x.high * Math.LOG2E * STEPS);
  const rest = add(x, multiply(LN2, wide(-steps / STEPS)));
  return { value: multiply(STEP_POWERS[steps & (STEPS - 1)], series(rest, EXP_TERMS, 3)), power: steps >> STEP_BITS };
}

function roundedExp(x: Wide): number {
  const { value, power } = wideExp(x);
  return timesPowerOfTwo(value.high, power);
}

function wideLog(x: number): Wide {
  const f = x - 1;
  if (Math.abs(f) < 1e-7) return sumOf(f, f * f * (f / 3 - 0.5));
  // One step of Newton's method.
  const rough = roughLog(x);
  const { value, power } = wideExp(wide(-rough));
  const { high, low } = multiply(value, wide(timesPowerOfTwo(x, power)));
  return sumOf(rough, high - 1 + low);
}

function isPositiveAndFinite(x: number): boolean {
  return x > 0 && x < Number.POSITIVE_INFINITY;
}

// Where these call JavaScript's own functions, ECMAScript fixes the result, and it is Java's.

export function exp(x: number): number {
  return Math.abs(x) < EXPONENT_LIMIT ? roundedExp(wide(x)) : Math.exp(x * Number.POSITIVE_INFINITY);
}

export function log(x: number): number {
  return isPositiveAndFinite(x) ? wideLog(x).high : Math.log(x);
}

export function log10(x: number): number {
  return isPositiveAndFinite(x) ? multiply(wideLog(x), LOG10_E).high : Math.log10(x);
}

export function pow(x: number, y: number): number {
  if (y === 2) return x * x;
  if (!isPositiveAndFinite(Math.abs(x)) || !Number.isFinite(y)) return x ** y;
  if (x < 0 && !Number.isInteger(y)) return Number.NaN;
  const sign = x < 0 && y % 2 !== 0 ? -1 : 1;
  const logarithm = wideLog(Math.abs(x));
  const rough = y * logarithm.high;
  return (
    sign * (rough === 0 || Math.abs(rough) >= EXPONENT_LIMIT ? exp(rough) : roundedExp(multiply(wide(y), logarithm)))
  );
}

function wideSine(x: number, quarterTurns: number): Wide {
  const { quadrant, angle, tail } = magnitude(x) <= 0x3fe921fb ? { quadrant: 0, angle: x, tail: 0 } : reduceAngle(x);
  const turned = quadrant + quarterTurns;
  const reduced = { high: angle, low: tail };
  const minusSquare = multiply(reduced, { high: -angle, low: -tail });
  const value =
    turned & 1 ? series(minusSquare, COSINE_TERMS, 4) : multiply(reduced, series(minusSquare, SINE_TERMS, 3));
  return turned & 2 ? { high: -value.high, low: -value.low } : value;
}

export function sin(x: number): number {
  return isPositiveAndFinite(Math.abs(x)) ? wideSine(x, 0).high : Math.sin(x);
}

export function cos(x: number): number {
  return isPositiveAndFinite(Math.abs(x)) ? wideSine(x, 1).high : Math.cos(x);
}

export function tan(x: number): number {
  return isPositiveAndFinite(Math.abs(x)) ? divide(wideSine(x, 0), wideSine(x, 1)).high : Math.tan(x);
}
