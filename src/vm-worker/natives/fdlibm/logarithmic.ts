import { highWord, LN2_HIGH, LN2_LOW, magnitude, polynomial, withHighWord } from "./words.ts";

const SERIES = [
  0.6666666666666735, 0.3999999999940942, 0.2857142874366239, 0.22222198432149784, 0.1818357216161805,
  0.15313837699209373, 0.14798198605116586,
];
const ODD_TERMS = SERIES.filter((_, index) => index % 2 === 0);
const EVEN_TERMS = SERIES.filter((_, index) => index % 2 === 1);
const LOG10_2_HIGH = 0.30102999566361177;
const LOG10_2_LOW = 3.694239077158931e-13;
const MIN_NORMAL = 2.2250738585072014e-308;
const TWO_TO_54 = 18014398509481984;
const FRACTION_BITS = 0xfffff;
const ONE = 0x3ff00000;
const HALF = 0x3fe00000;

/** The logarithm of what is not a positive finite number. */
function special(x: number): number {
  return x === 0 ? Number.NEGATIVE_INFINITY : x > 0 ? x : Number.NaN;
}

function normalized(x: number): number {
  return x < MIN_NORMAL ? x * TWO_TO_54 : x;
}

function exponentOf(x: number): number {
  return (highWord(normalized(x)) >> 20) - 1023 - (x < MIN_NORMAL ? 54 : 0);
}

export function log(x: number): number {
  if (!(x > 0 && x < Number.POSITIVE_INFINITY)) return special(x);
  // x = 2^k * (1 + f), with 1 + f between sqrt(1/2) and sqrt(2).
  const fraction = highWord(normalized(x)) & FRACTION_BITS;
  const isAboveRoot2 = fraction >= 0x6a09c;
  const k = exponentOf(x) + (isAboveRoot2 ? 1 : 0);
  const f = withHighWord(normalized(x), fraction | (isAboveRoot2 ? HALF : ONE)) - 1;
  if (((fraction + 2) & FRACTION_BITS) < 3) {
    return k * LN2_HIGH - (f * f * (0.5 - (1 / 3) * f) - k * LN2_LOW - f);
  }
  const s = f / (2 + f);
  const z = s * s;
  const w = z * z;
  const r = z * polynomial(w, ODD_TERMS) + w * polynomial(w, EVEN_TERMS);
  if (fraction < 0x6147a || fraction > 0x6b851) return k * LN2_HIGH - (s * (f - r) - k * LN2_LOW - f);
  const halfSquare = 0.5 * f * f;
  return k * LN2_HIGH - (halfSquare - (s * (halfSquare + r) + k * LN2_LOW) - f);
}

export function log10(x: number): number {
  if (!(x > 0 && x < Number.POSITIVE_INFINITY)) return special(x);
  const k = exponentOf(x) + (x < 1 ? 1 : 0);
  const rest = withHighWord(normalized(x), (highWord(normalized(x)) & FRACTION_BITS) | (x < 1 ? HALF : ONE));
  return k * LOG10_2_LOW + Math.LOG10E * log(rest) + k * LOG10_2_HIGH;
}

export function log1p(x: number): number {
  if (!(x > -1 && x < Number.POSITIVE_INFINITY)) return special(x + 1);
  if (magnitude(x) < 0x3e200000) return magnitude(x) < 0x3c900000 ? x : x - x * x * 0.5;
  if (magnitude(x) < (x > 0 ? 0x3fda827a : 0x3fd2bec4)) return fromFraction(0, x, 0);

  const absorbsOne = highWord(x) >= 0x43400000;
  const sum = absorbsOne ? x : 1 + x;
  const exponent = exponentOf(sum);
  const roundingError = absorbsOne ? 0 : (exponent > 0 ? 1 - (sum - x) : x - (sum - 1)) / sum;
  const fraction = highWord(sum) & FRACTION_BITS;
  const isAboveRoot2 = fraction >= 0x6a09e;
  const k = exponent + (isAboveRoot2 ? 1 : 0);
  const f = withHighWord(sum, fraction | (isAboveRoot2 ? HALF : ONE)) - 1;
  const low = k * LN2_LOW + roundingError;
  if (fraction !== 0 && fraction <= FRACTION_BITS - 3) return fromFraction(k, f, k === 0 ? 0 : low);
  return k * LN2_HIGH - (0.5 * f * f * (1 - (2 / 3) * f) - low - f);
}

function fromFraction(k: number, f: number, low: number): number {
  const halfSquare = 0.5 * f * f;
  const s = f / (2 + f);
  const z = s * s;
  return k * LN2_HIGH - (halfSquare - (s * (halfSquare + z * polynomial(z, SERIES)) + low) - f);
}
