import { type ReducedAngle, reduceAngle } from "../fdlibm/angle-reduction.ts";
import { divide, inverseFactorial, multiply, series, sumOf, Table, type Wide, wide } from "./double-double.ts";
import { isPositiveAndFinite } from "./exponential.ts";

const STEPS = 256;

function taylor(step: number, firstPower: number): Wide {
  const angle = step / STEPS;
  return series(wide(-angle * angle), 13, (n) => inverseFactorial(2 * n + firstPower));
}

/** Of step / STEPS radians, which covers angles up to pi/4. */
const sines = new Table(STEPS, (step) => multiply(wide(step / STEPS), taylor(step, 1)));
const cosines = new Table(STEPS, (step) => taylor(step, 0));

/** The sine of the angle after so many quarter turns more, from the table's nearest value and its slope there. */
function wideSine({ quadrant, angle, tail }: ReducedAngle, quarterTurns: number): Wide {
  const turned = quadrant + quarterTurns;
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
  return sumOf(sign * sum.high, sign * (sum.low + values.low[step] + linear + curved));
}

function reduce(x: number): ReducedAngle {
  return Math.abs(x) < 0.8 ? { quadrant: 0, angle: x, tail: 0 } : reduceAngle(x);
}

// ECMAScript fixes the results for zero, infinity and NaN, and they are Java's.

export function sin(x: number): number {
  return isPositiveAndFinite(Math.abs(x)) ? wideSine(reduce(x), 0).high : Math.sin(x);
}

export function cos(x: number): number {
  return isPositiveAndFinite(Math.abs(x)) ? wideSine(reduce(x), 1).high : Math.cos(x);
}

export function tan(x: number): number {
  if (!isPositiveAndFinite(Math.abs(x))) return Math.tan(x);
  const reduced = reduce(x);
  return divide(wideSine(reduced, 0), wideSine(reduced, 1)).high;
}
