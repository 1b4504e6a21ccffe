import { reduceAngle } from "./angle-reduction.ts";
import { head, INFINITE, magnitude, polynomial, withHighWord } from "./words.ts";

// The kernels take an angle within pi/4 of zero, as a double and the tail that it lacks.

const SINE_FIRST = -0.16666666666666632;
const SINE_REST = [
  0.00833333333332249, -1.984126982985795e-4, 2.7557313707070068e-6, -2.5050760253406863e-8, 1.58969099521155e-10,
];
const COSINE = [
  0.0416666666666666, -0.001388888888887411, 2.480158728947673e-5, -2.7557314351390663e-7, 2.087572321298175e-9,
  -1.1359647557788195e-11,
];
const TANGENT_FIRST = 0.3333333333333341;
const TANGENT_ODD_TERMS = [
  0.13333333333320124, 0.021869488294859542, 0.0035920791075913124, 5.880412408202641e-4, 7.817944429395571e-5,
  -1.8558637485527546e-5,
];
const TANGENT_EVEN_TERMS = [
  0.05396825397622605, 0.0088632398235993, 0.0014562094543252903, 2.464631348184699e-4, 7.140724913826082e-5,
  2.590730518636337e-5,
];
const QUARTER_PI_LOW = 3.061616997868383e-17;
/** High words. */
const QUARTER_PI = 0x3fe921fb;
const TINY = 0x3e400000;

function sineKernel(x: number, tail?: number): number {
  if (magnitude(x) < TINY) return x;
  const z = x * x;
  const cube = z * x;
  const r = polynomial(z, SINE_REST);
  if (tail === undefined) return x + cube * (SINE_FIRST + z * r);
  return x - (z * (0.5 * tail - cube * r) - tail - cube * SINE_FIRST);
}

function cosineKernel(x: number, tail: number): number {
  const size = magnitude(x);
  if (size < TINY) return 1;
  const z = x * x;
  const r = z * polynomial(z, COSINE);
  // Taking about x/4 from both 1 and z/2 keeps their difference exact.
  const shift = size < 0x3fd33333 ? 0 : size > 0x3fe90000 ? 0.28125 : withHighWord(0, size - 0x200000);
  return 1 - shift - (0.5 * z - shift - (z * r - x * tail));
}

/** -1 / (x + tail), more exactly than a division of the rounded sum. */
function negativeReciprocal(x: number, tail: number): number {
  const sum = x + tail;
  const quotient = -1 / sum;
  const high = head(quotient);
  return high + quotient * (1 + high * head(sum) + high * (tail - (head(sum) - x)));
}

/** tan(x) - x. */
function tangentExcess(x: number, tail: number): number {
  const z = x * x;
  const w = z * z;
  const cube = z * x;
  const series = polynomial(w, TANGENT_ODD_TERMS) + z * polynomial(w, TANGENT_EVEN_TERMS);
  return tail + z * (cube * series + tail) + TANGENT_FIRST * cube;
}

/** The tangent, or in an odd quadrant its negative reciprocal. */
function tangentKernel(x: number, tail: number, isOdd: boolean): number {
  if (magnitude(x) < 0x3e300000) return isOdd ? negativeReciprocal(x, tail) : x;
  if (magnitude(x) < 0x3fe59428) {
    const excess = tangentExcess(x, tail);
    return isOdd ? negativeReciprocal(x, excess) : x + excess;
  }
  const sign = Math.sign(x);
  const rest = Math.PI / 4 - sign * x + (QUARTER_PI_LOW - sign * tail);
  const excess = tangentExcess(rest, 0);
  const tangent = rest + excess;
  const unit = isOdd ? -1 : 1;
  return sign * (unit - 2 * (rest - ((tangent * tangent) / (tangent + unit) - excess)));
}

function sineAfterTurns(x: number, quarterTurns: number): number {
  if (magnitude(x) >= INFINITE) return Number.NaN;
  const { quadrant, angle, tail } = reduceAngle(x);
  const turned = quadrant + quarterTurns;
  const value = turned & 1 ? cosineKernel(angle, tail) : sineKernel(angle, tail);
  return turned & 2 ? -value : value;
}

export function sin(x: number): number {
  return magnitude(x) <= QUARTER_PI ? sineKernel(x) : sineAfterTurns(x, 0);
}

export function cos(x: number): number {
  return magnitude(x) <= QUARTER_PI ? cosineKernel(x, 0) : sineAfterTurns(x, 1);
}

export function tan(x: number): number {
  if (magnitude(x) <= QUARTER_PI) return tangentKernel(x, 0, false);
  if (magnitude(x) >= INFINITE) return Number.NaN;
  const { quadrant, angle, tail } = reduceAngle(x);
  return tangentKernel(angle, tail, (quadrant & 1) === 1);
}
