import { head, highWord, magnitude, polynomial, withSignOf } from "./words.ts";

const HALF_PI = Math.PI / 2;
const QUARTER_PI = Math.PI / 4;
/** What `HALF_PI` lacks. */
const HALF_PI_LOW = 6.123233995736766e-17;

const ASIN_NUMERATOR = [
  0.16666666666666666, -0.3255658186224009, 0.20121253213486293, -0.04005553450067941, 7.915349942898145e-4,
  3.479331075960212e-5,
];
const ASIN_DENOMINATOR = [1, -2.403394911734414, 2.0209457602335057, -0.6882839716054533, 0.07703815055590194];

/** (asin(x) - x) / x, from the square of x. */
function asinRatio(square: number): number {
  return (square * polynomial(square, ASIN_NUMERATOR)) / polynomial(square, ASIN_DENOMINATOR);
}

export function asin(x: number): number {
  const size = Math.abs(x);
  if (!(size < 1)) return size === 1 ? x * HALF_PI : Number.NaN;
  if (size < 0.5) return magnitude(x) < 0x3e400000 ? x : x + x * asinRatio(x * x);
  const square = (1 - size) * 0.5;
  const root = Math.sqrt(square);
  const ratio = asinRatio(square);
  if (magnitude(x) >= 0x3fef3333) return withSignOf(x, HALF_PI - (2 * (root + root * ratio) - HALF_PI_LOW));
  const high = head(root);
  const low = (square - high * high) / (root + high);
  return withSignOf(x, QUARTER_PI - (2 * root * ratio - (HALF_PI_LOW - 2 * low) - (QUARTER_PI - 2 * high)));
}

export function acos(x: number): number {
  const size = Math.abs(x);
  if (!(size < 1)) return x === 1 ? 0 : x === -1 ? Math.PI : Number.NaN;
  if (size < 0.5) return HALF_PI - (x - (HALF_PI_LOW - x * asinRatio(x * x)));
  const square = (1 - size) * 0.5;
  const root = Math.sqrt(square);
  const correction = asinRatio(square) * root;
  if (x < 0) return Math.PI - 2 * (root + (correction - HALF_PI_LOW));
  const high = head(root);
  return 2 * (high + (correction + (square - high * high) / (root + high)));
}

const ATAN_ODD_TERMS = [
  0.3333333333333293, 0.14285714272503466, 0.09090887133436507, 0.06661073137387531, 0.049768779946159324,
  0.016285820115365782,
];
const ATAN_EVEN_TERMS = [
  -0.19999999999876483, -0.11111110405462356, -0.0769187620504483, -0.058335701337905735, -0.036531572744216916,
];

/** x - atan(x), for small x. */
function atanShortfall(x: number): number {
  const z = x * x;
  const w = z * z;
  return x * (z * polynomial(w, ATAN_ODD_TERMS) + w * polynomial(w, ATAN_EVEN_TERMS));
}

/** A known angle, given in two parts, plus the angle whose tangent is `rest`. */
function offsetAngle(high: number, low: number, rest: number): number {
  return high - (atanShortfall(rest) - low - rest);
}

function atanOfLarger(x: number): number {
  if (x < 11 / 16) return offsetAngle(0.4636476090008061, 2.2698777452961687e-17, (2 * x - 1) / (2 + x));
  if (x < 19 / 16) return offsetAngle(QUARTER_PI, HALF_PI_LOW / 2, (x - 1) / (x + 1));
  if (x < 39 / 16) return offsetAngle(0.982793723247329, 1.3903311031230998e-17, (x - 1.5) / (1 + 1.5 * x));
  return offsetAngle(HALF_PI, HALF_PI_LOW, -1 / x);
}

export function atan(x: number): number {
  if (magnitude(x) < 0x3e200000) return x;
  return Math.abs(x) < 7 / 16 ? x - atanShortfall(x) : withSignOf(x, atanOfLarger(Math.abs(x)));
}

export function atan2(y: number, x: number): number {
  if (x === 1) return atan(y);
  // ECMAScript fixes the results for zeros, infinities and NaN, and they are fdlibm's.
  if (x === 0 || y === 0 || !Number.isFinite(x) || !Number.isFinite(y)) return Math.atan2(y, x);
  const exponentGap = (magnitude(y) - magnitude(x)) >> 20;
  const angle = exponentGap > 60 ? HALF_PI + HALF_PI_LOW : x < 0 && exponentGap < -60 ? 0 : atan(Math.abs(y / x));
  return withSignOf(y, highWord(x) < 0 ? Math.PI - (angle - 2 * HALF_PI_LOW) : angle);
}
