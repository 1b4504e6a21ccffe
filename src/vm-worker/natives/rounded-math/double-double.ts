// HotSpot does not run `Math`'s Java code for sin, exp, pow and their kin, but its own, whose results are nearly always
// the nearest double. fdlibm's often are not: it makes `Math.exp(1)` 2.7182818284590455. So this folder computes some
// ten bits more than a double holds, from a table and a short series, and rounds once. It uses only arithmetic, and so
// gives the same bits in every engine.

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

/** The sum of `term(n) * x^n` for n below `count`. It is slow, and serves to fill tables. */
export function series(x: Wide, count: number, term: (n: number) => Wide): Wide {
  let sum = wide(0);
  for (let n = count - 1; n >= 0; n--) sum = add(term(n), multiply(x, sum));
  return sum;
}

const inverseFactorials = [wide(1)];

export function inverseFactorial(n: number): Wide {
  inverseFactorials[n] ??= divide(inverseFactorial(n - 1), wide(n));
  return inverseFactorials[n];
}

/** Two doubles for each index, computed when they are first needed: most programs need none. */
export class Table {
  readonly high: Float64Array;
  readonly low: Float64Array;
  private readonly isFilled: Uint8Array;
  private readonly compute: (index: number) => Wide;

  constructor(size: number, compute: (index: number) => Wide) {
    this.high = new Float64Array(size);
    this.isFilled = new Uint8Array(size);
    this.low = new Float64Array(size);
    this.compute = compute;
  }

  /** Call it before reading `low`. */
  highAt(index: number): number {
    if (this.isFilled[index] === 0) this.fill(index);
    return this.high[index];
  }

  private fill(index: number): void {
    ({ high: this.high[index], low: this.low[index] } = this.compute(index));
    this.isFilled[index] = 1;
  }
}

/** A `Wide` that is passed on without an object, which the host would allocate: its high part, then its low. */
export const passed = new Float64Array(2);

export function passSum(larger: number, smaller: number): void {
  const high = larger + smaller;
  passed[0] = high;
  passed[1] = smaller - (high - larger);
}

export function takePassed(): Wide {
  return { high: passed[0], low: passed[1] };
}
