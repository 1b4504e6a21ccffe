import { withSignOf } from "./words.ts";

/** IEEE 754's remainder, whose quotient rounds to even. Every step is exact. */
export function remainder(x: number, y: number): number {
  const divisor = Math.abs(y);
  if (divisor === 0) return Number.NaN;
  let rest = Math.abs(x % (2 * divisor));
  if (rest + rest > divisor) {
    rest -= divisor;
    if (rest + rest >= divisor) rest -= divisor;
  }
  return withSignOf(x, rest);
}
