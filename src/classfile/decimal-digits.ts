/**
 * The digits that Java 17 prints for a `float` or a `double`. They are not always the fewest that identify it, as
 * JavaScript's are: the double 2e23 is printed as 1.9999999999999998E23.
 */

/** The value is `d.ddd` times ten to the `exponent`. */
export interface Decimal {
  readonly digits: string;
  readonly exponent: number;
}

const bitLength = (value: bigint): number => value.toString(2).length;

/** `magnitude` is positive and finite. Below `2 ** leastExponent`, the type has fewer than `precision` bits. */
export function decimalDigits(magnitude: number, precision: number, leastExponent: number): Decimal {
  // The value is `odd * 2 ** power`.
  let [scaled, power] = [magnitude, 0];
  for (; !Number.isInteger(scaled); power--) scaled *= 2;
  let odd = BigInt(scaled);
  for (; odd % 2n === 0n; power++) odd /= 2n;
  const topPower = power + bitLength(odd) - 1;
  const halfUlpPower = Math.max(topPower, leastExponent) - precision;
  if (power < 0 || topPower > 62) return generated(odd, power, halfUlpPower - Number(odd === 1n));
  // A whole number that fits a `long` keeps its digits, but for those below a quarter of its last bit.
  const unit = 10n ** BigInt(String(1n << BigInt(Math.max(0, halfUlpPower - 1))).length - 1);
  const digits = String((((odd << BigInt(power)) + unit / 2n) / unit) * unit);
  return { digits, exponent: digits.length - 1 };
}

/**
 * Steele and White's method: digits come until what is left lies within `2 ** marginPower` of either neighbour. The
 * library works in an `int` or a `long` where the start fits one, and their overflows show in its output.
 */
function generated(odd: bigint, power: number, marginPower: number): Decimal {
  const length = bitLength(odd);
  const mantissa = Number(odd) / 2 ** (length - 1);
  let exponent = Math.floor((mantissa - 1.5) * 0.289529654 + 0.176091259 + (power + length - 1) * 0.301029995663981);
  const [up, down] = [Math.max(0, -exponent), Math.max(0, exponent)];
  const shift = Math.min(power + up, marginPower + up, down);
  const [restTwos, scaleTwos] = [power + up - shift, down - shift];
  const fives = (count: number): bigint => 5n ** BigInt(count);
  const fiveBits = (count: number): number => (count === 0 ? 0 : bitLength(fives(count)));
  const needed = Math.max(length + restTwos + fiveBits(up), scaleTwos + 1 + fiveBits(down + 1));
  const width = [32, 64].find((bits) => needed < bits);
  const wrapped = (value: bigint): bigint => (width ? BigInt.asIntN(width, value) : value);

  const scale = fives(down) << BigInt(scaleTwos);
  let rest = (odd * fives(up)) << BigInt(restTwos);
  let margin = fives(up) << BigInt(marginPower + up - shift);
  let [digits, count] = [0n, 0];
  for (let round = 0; ; round++) {
    const digit = rest / scale;
    rest = (rest % scale) * 10n;
    margin = wrapped(margin * 10n);
    const overflowed = round > 0 && margin <= 0n;
    const isLow = overflowed || rest < margin;
    const isHigh = overflowed || wrapped(rest + margin) >= scale * 10n + (width ? 1n : 0n);
    if (round === 0 && digit === 0n && !isHigh) exponent--;
    else [digits, count] = [digits * 10n + digit, count + 1];
    // Scientific notation has a second digit in any case.
    if ((!isLow && !isHigh) || (round === 0 && (exponent < -3 || exponent >= 8))) continue;
    const excess = wrapped(wrapped(rest * 2n) - scale * 10n);
    if (isHigh && (!isLow || excess > 0n || (excess === 0n && digits % 2n === 1n))) digits++;
    return { digits: String(digits), exponent: exponent + String(digits).length - count };
  }
}
