import { HALF_PI, reduceAngle, TWO_OVER_PI } from "../fdlibm/angle-reduction.ts";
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
import { isPositiveAndFinite } from "./exponential.ts";

const STEPS = 256;

function taylor(step: number, firstPower: number): Wide {
  const angle = step / STEPS;
  return series(wide(-angle * angle), 13, (n) => inverseFactorial(2 * n + firstPower));
}

/** Of step / STEPS radians, which covers angles up to pi/4. */
const sines = new Table(STEPS, (step) => multiply(wide(step / STEPS), taylor(step, 1)));
const cosines = new Table(STEPS, (step) => taylor(step, 0));

/** Replaces the passed angle by its sine after so many quarter turns, from the table's nearest value and its slope there. */
function turnToSine(turned: number): void {
  const angle = passed[0];
  const tail = passed[1];
  const isCosine = (turned & 1) === 1;
  const mirror = angle < 0 ? -1 : 1;
  const step = (mirror * angle * STEPS + 0.5) | 0;
  const values = isCosine ? cosines : sines;
  const slopes = isCosine ? sines : cosines;
  const value = values.highAt(step);
  const slope = slopes.highAt(step);
  // The cosine falls as the angle grows.
  const direction = isCosine ? -1 : 1;
  const r = direction * (mirror * angle - step / STEPS);
  const z = r * r;
  // Floats have few enough bits for their product to be exact.
  const rHead = Math.fround(r);
  const slopeHead = Math.fround(slope);
  const rTail = direction * mirror * tail;
  const sum = sumOf(value, slopeHead * rHead);
  const linear = slopeHead * (r - rHead) + (slope - slopeHead + slopes.low[step]) * r + slope * rTail;
  const curved =
    slope * r * z * (z * (1 / 120) - 1 / 6) + value * (z * (z * (1 / 24 - z * (1 / 720)) - 1 / 2) - r * rTail);
  const sign = (turned & 2 ? -1 : 1) * (isCosine ? 1 : mirror);
  passSum(sign * sum.high, sign * (sum.low + values.low[step] + linear + curved));
}

/** Passes the angle on, and gives the quadrant. */
function reduce(x: number): number {
  const quadrant = Math.floor(x * TWO_OVER_PI + 0.5);
  const rest = x - quadrant * HALF_PI.head;
  // Enough bits survive unless the angle is huge, or close to a multiple of pi/2.
  if (quadrant === 0 || (Math.abs(quadrant) < 1024 && Math.abs(rest) > 1e-3)) {
    passSum(rest, -quadrant * HALF_PI.tail);
    return quadrant | 0;
  }
  const reduced = reduceAngle(x);
  passed[0] = reduced.angle;
  passed[1] = reduced.tail;
  return reduced.quadrant & 3;
}

function passSine(x: number, quarterTurns: number): void {
  turnToSine(reduce(x) + quarterTurns);
}

// ECMAScript fixes the results for zero, infinity and NaN, and they are Java's.

export function sin(x: number): number {
  if (!isPositiveAndFinite(Math.abs(x))) return Math.sin(x);
  passSine(x, 0);
  return passed[0];
}

export function cos(x: number): number {
  if (!isPositiveAndFinite(Math.abs(x))) return Math.cos(x);
  passSine(x, 1);
  return passed[0];
}

export function tan(x: number): number {
  if (!isPositiveAndFinite(Math.abs(x))) return Math.tan(x);
  passSine(x, 0);
  const sine = takePassed();
  passSine(x, 1);
  return divide(sine, takePassed()).high;
}
