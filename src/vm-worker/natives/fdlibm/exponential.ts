import { INFINITE, LN2_HIGH, LN2_LOW, magnitude, polynomial, scale, withHighWord, withSignOf } from "./words.ts";

const EXP_SERIES = [
  0.16666666666666602, -0.0027777777777015593, 6.613756321437934e-5, -1.6533902205465252e-6, 4.1381367970572385e-8,
];
const EXPM1_SERIES = [
  1, -0.03333333333333313, 0.0015873015872548146, -7.93650757867488e-5, 4.008217827329362e-6, -2.0109921818362437e-7,
];
const LOG_MAX = 709.782712893384;
const LOG_TWICE_MAX = 710.4758600739439;
/** High words: of ln(2) / 2, of 22, and just under ln of the largest double. */
const HALF_LN2 = 0x3fd62e42;
const TWENTY_TWO = 0x40360000;
const NEAR_LOG_MAX = 0x40862e42;

/** The k for which x - k ln 2 is smallest. */
function multipleOfLn2(x: number): number {
  if (magnitude(x) <= HALF_LN2) return 0;
  return magnitude(x) < 0x3ff0a2b2 ? Math.sign(x) : Math.trunc(Math.LOG2E * x + withSignOf(x, 0.5));
}

/** For x above ln(2) / 2 and no more than `LOG_MAX`: the library has its own `exp` for the rest. */
function exp(x: number): number {
  const k = multipleOfLn2(x);
  const high = x - k * LN2_HIGH;
  const low = k * LN2_LOW;
  const r = high - low;
  const c = r - r * r * polynomial(r * r, EXP_SERIES);
  return scale(1 - (low - (r * c) / (2 - c) - high), k);
}

export function expm1(x: number): number {
  if (Number.isNaN(x) || magnitude(x) < 0x3c900000) return x;
  if (x > LOG_MAX) return Number.POSITIVE_INFINITY;
  if (x < 0 && magnitude(x) >= 0x4043687a) return -1;
  const k = multipleOfLn2(x);
  const high = x - k * LN2_HIGH;
  const r = high - k * LN2_LOW;
  const half = 0.5 * r;
  const halfSquare = r * half;
  const series = polynomial(halfSquare, EXPM1_SERIES);
  const t = 3 - series * half;
  const term = halfSquare * ((series - t) / (6 - r * t));
  if (k === 0) return r - (r * term - halfSquare);

  const roundingError = high - r - k * LN2_LOW;
  const e = r * (term - roundingError) - roundingError - halfSquare;
  if (k === -1) return 0.5 * (r - e) - 0.5;
  if (k === 1) return r < -0.25 ? -2 * (e - (r + 0.5)) : 1 + 2 * (r - e);
  if (k < 0 || k > 56) return scale(1 - (e - r), k) - 1;
  const reciprocal = withHighWord(0, (0x3ff - k) << 20);
  return scale(k < 20 ? 1 - reciprocal - (e - r) : r - (e + reciprocal) + 1, k);
}

/** exp(x) / 2 for large x, also where exp(x) alone would overflow. */
function halfExp(x: number): number {
  if (magnitude(x) < NEAR_LOG_MAX) return 0.5 * exp(x);
  if (x > LOG_TWICE_MAX) return Number.POSITIVE_INFINITY;
  const root = exp(0.5 * x);
  return 0.5 * root * root;
}

export function sinh(x: number): number {
  const size = magnitude(x);
  if (size >= INFINITE || size < 0x3e300000) return x;
  if (size >= TWENTY_TWO) return withSignOf(x, halfExp(Math.abs(x)));
  const t = expm1(Math.abs(x));
  return withSignOf(x, 0.5) * (Math.abs(x) < 1 ? 2 * t - (t * t) / (t + 1) : t + t / (t + 1));
}

export function cosh(x: number): number {
  const size = magnitude(x);
  if (size >= INFINITE) return x * x;
  if (size >= TWENTY_TWO) return halfExp(Math.abs(x));
  if (size > HALF_LN2) {
    const t = exp(Math.abs(x));
    return 0.5 * t + 0.5 / t;
  }
  const t = expm1(Math.abs(x));
  return 1 + (t * t) / (2 * (1 + t));
}

export function tanh(x: number): number {
  const size = magnitude(x);
  if (Number.isNaN(x) || size < 0x3c800000) return x;
  if (size >= TWENTY_TWO) return Math.sign(x);
  if (Math.abs(x) >= 1) return withSignOf(x, 1 - 2 / (expm1(2 * Math.abs(x)) + 2));
  const t = expm1(-2 * Math.abs(x));
  return withSignOf(x, -t / (t + 2));
}
