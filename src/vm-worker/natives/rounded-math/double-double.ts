/** The sum of two doubles, for about 106 bits of precision. `high` is the sum, rounded. */
export interface Wide {
  readonly high: number;
  readonly low: number;
}

/** 2^27 + 1, which splits a double into two halves whose products are exact. */
const SPLITTER = 134217729;

export function wide(high: number): Wide {
  return { high, low: 0 };
}

export function sumOf(larger: number, smaller: number): Wide {
  const high = larger + smaller;
  return { high, low: smaller - (high - larger) };
}

export function add(a: Wide, b: Wide): Wide {
  const sum = a.high + b.high;
  const partOfB = sum - a.high;
  return sumOf(sum, a.high - (sum - partOfB) + (b.high - partOfB) + a.low + b.low);
}

/** Dekker's product. */
export function multiply(a: Wide, b: Wide): Wide {
  const product = a.high * b.high;
  const a1 = SPLITTER * a.high - (SPLITTER * a.high - a.high);
  const b1 = SPLITTER * b.high - (SPLITTER * b.high - b.high);
  const a2 = a.high - a1;
  const b2 = b.high - b1;
  const error = a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2;
  return sumOf(product, error + a.high * b.low + a.low * b.high);
}

export function divide(a: Wide, b: Wide): Wide {
  const quotient = a.high / b.high;
  return sumOf(quotient, add(a, multiply(b, wide(-quotient))).high / b.high);
}

/** A polynomial, with the constant term first. Only the first `wideTerms` are large enough to need all the precision. */
export function series(x: Wide, coefficients: readonly Wide[], wideTerms: number): Wide {
  let tail = 0;
  for (let index = coefficients.length - 1; index >= wideTerms; index--)
    tail = coefficients[index].high + x.high * tail;
  let sum = wide(tail);
  for (let index = wideTerms - 1; index >= 0; index--) sum = add(coefficients[index], multiply(x, sum));
  return sum;
}
