// StrictMath is specified as the results of fdlibm 5.3, to the bit. JavaScript's Math differs between engines, and the
// libraries for it follow later or other algorithms. So this folder computes by fdlibm's methods, with its coefficients
// and in its order of operations: regrouping a sum changes the last bit.

const double = new Float64Array(1);
/** Little-endian, as WebAssembly needs every host to be. */
const words = new Int32Array(double.buffer);

/** The sign, the exponent and the top 20 bits of the fraction. fdlibm draws its thresholds on this word. */
export function highWord(x: number): number {
  double[0] = x;
  return words[1];
}

export function magnitude(x: number): number {
  return highWord(x) & 0x7fffffff;
}

export function withHighWord(x: number, high: number): number {
  double[0] = x;
  words[1] = high;
  return double[0];
}

/** Keeps 21 bits of precision, so that the product of two such values is exact. */
export function head(x: number): number {
  return withHighWord(0, highWord(x));
}

/** Multiplies by 2 to the `power`, where both `x` and the result are normal numbers. */
export function scale(x: number, power: number): number {
  return withHighWord(x, highWord(x) + (power << 20));
}

export function withSignOf(sign: number, x: number): number {
  return highWord(sign) < 0 ? -x : x;
}

/** Horner's rule, with the constant term first. */
export function polynomial(x: number, coefficients: readonly number[]): number {
  let sum = coefficients[coefficients.length - 1];
  for (let index = coefficients.length - 2; index >= 0; index--) sum = coefficients[index] + x * sum;
  return sum;
}

export const INFINITE = 0x7ff00000;

/** ln 2 in two parts. A small integer times the first is exact. */
export const LN2_HIGH = 0.6931471803691238;
export const LN2_LOW = 1.9082149292705877e-10;
