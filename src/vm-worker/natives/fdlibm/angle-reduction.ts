import { magnitude, scale } from "./words.ts";

/** x = quadrant * pi/2 + angle + tail. Only the quadrant's last two bits count. */
export interface ReducedAngle {
  readonly quadrant: number;
  readonly angle: number;
  readonly tail: number;
}

/** pi/2 in pieces of 33 bits, each with the rest that follows it. */
const PIECES = [
  [1.5707963267341256, 6.077100506506192e-11],
  [6.077100506303966e-11, 2.0222662487959506e-21],
  [2.0222662487111665e-21, 8.4784276603689e-32],
];
export const HALF_PI = { head: PIECES[0][0], tail: PIECES[0][1] };
export const TWO_OVER_PI = 0.6366197723675814;

/** For a finite x beyond pi/4. */
export function reduceAngle(x: number): ReducedAngle {
  const reduced = magnitude(x) <= 0x413921fb ? reduceModerate(Math.abs(x)) : reduceHuge(Math.abs(x));
  return x > 0 ? reduced : { quadrant: -reduced.quadrant, angle: -reduced.angle, tail: -reduced.tail };
}

/** Cody and Waite's method: subtracts more pieces of pi/2 for as long as cancellation has eaten the precision. */
function reduceModerate(x: number): ReducedAngle {
  const size = magnitude(x);
  const quadrant = size < 0x4002d97c ? 1 : Math.trunc(x * TWO_OVER_PI + 0.5);
  let rest = x - quadrant * PIECES[0][0];
  let low = quadrant * PIECES[0][1];
  if (size === 0x3ff921fb) {
    rest -= PIECES[1][0];
    low = PIECES[1][1];
  } else if (quadrant >= 32 || size === magnitude((quadrant * Math.PI) / 2)) {
    for (let piece = 1; piece <= 2 && (size >> 20) - (magnitude(rest - low) >> 20) > 33 * piece - 17; piece++) {
      const product = quadrant * PIECES[piece][0];
      low = quadrant * PIECES[piece][1] - (rest - (rest - product) - product);
      rest -= product;
    }
  }
  const angle = rest - low;
  return { quadrant, angle, tail: rest - angle - low };
}

const DIGIT_BITS = 24;
const PRECISION = 1680n;

/** Machin's formula, in fixed point. */
function computePi(): bigint {
  const arccot = (n: bigint): bigint => {
    let sum = 0n;
    for (let power = (1n << PRECISION) / n, odd = 1n; power !== 0n; power /= -n * n, odd += 2n) sum += power / odd;
    return sum;
  };
  return 16n * arccot(5n) - 4n * arccot(239n);
}

/** Digit `index` counts from the least significant. */
function digitOf(value: bigint, index: number): bigint {
  return BigInt.asUintN(DIGIT_BITS, value >> BigInt(DIGIT_BITS * index));
}

let constants: { twoOverPi: bigint; halfPi: number[] } | undefined;

function computeConstants(): { twoOverPi: bigint; halfPi: number[] } {
  const pi = computePi();
  const digits = Number(PRECISION) / DIGIT_BITS;
  return {
    twoOverPi: (2n << (2n * PRECISION)) / pi,
    halfPi: [1, 2, 3, 4, 5].map((place) => scale(Number(digitOf(pi >> 2n, digits - place)), 1 - DIGIT_BITS * place)),
  };
}

/** Payne and Hanek's method, in digits of 24 bits: multiplies x by just those digits of 2/pi that matter. */
function reduceHuge(x: number): ReducedAngle {
  constants ??= computeConstants();
  const { twoOverPi, halfPi } = constants;
  const exponent = (magnitude(x) >> 20) - 1023 - (DIGIT_BITS - 1);
  const mantissa = BigInt(scale(x, 2 * DIGIT_BITS - exponent));
  const skipped = Math.max(0, Math.trunc((exponent - 3) / DIGIT_BITS));
  const column = (index: number): bigint => {
    const top = Number(PRECISION) / DIGIT_BITS - 1 - skipped - index;
    return [0, 1, 2].reduce((sum, place) => sum + digitOf(mantissa, 2 - place) * digitOf(twoOverPi, top + place), 0n);
  };

  let product = 0n;
  for (let count = 0; ; count++) {
    product = (product << BigInt(DIGIT_BITS)) + column(count);
    // Five columns do, unless the leading digits cancel.
    if (count < 4) continue;
    const fractionBits = DIGIT_BITS * (skipped + 1 + count) - exponent;
    const fraction = BigInt.asIntN(fractionBits, product);
    const size = fraction < 0n ? -fraction : fraction;
    if (size >> BigInt(4 * DIGIT_BITS) === 0n) continue;
    const quadrant = Number(BigInt.asUintN(2, (product - fraction) >> BigInt(fractionBits)));
    const sign = fraction < 0n ? -1 : 1;
    const [angle, tail] = timesHalfPi(size, fractionBits, halfPi);
    return { quadrant, angle: sign * angle, tail: sign * tail };
  }
}

/** A fixed-point number times pi/2, as a double and its tail. */
function timesHalfPi(value: bigint, fractionBits: number, halfPi: readonly number[]): [number, number] {
  const digits: number[] = [];
  for (let index = 0; value >> BigInt(DIGIT_BITS * index) > 0n; index++) {
    digits.unshift(Number(digitOf(value, index)) * scale(1, DIGIT_BITS * index - fractionBits));
  }
  const columns = digits.map((_, column) =>
    halfPi.slice(0, column + 1).reduce((sum, piece, place) => sum + piece * digits[column - place], 0),
  );
  const angle = columns.reduceRight((sum, column) => sum + column);
  return [angle, columns.slice(1).reduce((sum, column) => sum + column, columns[0] - angle)];
}
