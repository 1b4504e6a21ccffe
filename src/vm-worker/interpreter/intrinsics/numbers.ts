import { exp, log, log10, pow } from "../../natives/rounded-math/exponential.ts";
import { cos, sin, tan } from "../../natives/rounded-math/trigonometric.ts";
import { after, either, select } from "../../wasm/code.ts";
import { f64, i32, i64 } from "../../wasm/instructions.ts";
import { int } from "../emitter.ts";
import type { Op } from "../handlers.ts";
import { defineHostCall } from "../host-calls.ts";
import { type IntrinsicTable, pure, reading } from "./intrinsic.ts";

const sameWord = pure(["i32"], "i32", (value) => value);
const sameWords = pure(["i64"], "i64", (value) => value);
const squareRoot = pure(["f64"], "f64", f64.sqrt);

function computedBy(compute: (values: Float64Array) => number): Op {
  const hostCall = defineHostCall(compute);
  return reading(["f64"], "f64", ({ machine }, x) => machine.callHost(hostCall, x));
}

const hostPower = defineHostCall((values) => (values[0] = pow(values[0], values[1])));

const power = reading(["f64", "f64"], "f64", ({ machine }, base, exponent) => {
  const result = machine.temporary("f64");
  const isSquare = f64.eq(exponent, f64.fromI32(int(2)));
  const compute = either(
    isSquare,
    result.set(f64.mul(base, base)),
    result.set(machine.callHost(hostPower, base, exponent)),
  );
  return after([compute], result.get);
});

const unsignedDivision = (operation: typeof i64.divU): Op =>
  reading(["i64", "i64"], "i64", ({ unless }, left, right) => after([unless(i64.eqz(right))], operation(left, right)));

export const NUMBER_INTRINSICS: IntrinsicTable = {
  "java/lang/Float": { "floatToRawIntBits(F)I": sameWord, "intBitsToFloat(I)F": sameWord },
  "java/lang/Double": { "doubleToRawLongBits(D)J": sameWords, "longBitsToDouble(J)D": sameWords },
  "java/lang/Integer": {
    "numberOfLeadingZeros(I)I": pure(["i32"], "i32", i32.clz),
    "numberOfTrailingZeros(I)I": pure(["i32"], "i32", i32.ctz),
    "bitCount(I)I": pure(["i32"], "i32", i32.popcnt),
  },
  "java/lang/Long": {
    "numberOfLeadingZeros(J)I": pure(["i64"], "i32", (value) => i32.wrap(i64.clz(value))),
    "numberOfTrailingZeros(J)I": pure(["i64"], "i32", (value) => i32.wrap(i64.ctz(value))),
    "bitCount(J)I": pure(["i64"], "i32", (value) => i32.wrap(i64.popcnt(value))),
    "divideUnsigned(JJ)J": unsignedDivision(i64.divU),
    "remainderUnsigned(JJ)J": unsignedDivision(i64.remU),
  },
  "java/lang/Math": {
    "min(II)I": pure(["i32", "i32"], "i32", (left, right) => select(i32.lt(left, right), left, right)),
    "max(II)I": pure(["i32", "i32"], "i32", (left, right) => select(i32.gt(left, right), left, right)),
    "abs(I)I": pure(["i32"], "i32", (value) => select(i32.lt(value, int(0)), i32.sub(int(0), value), value)),
    "abs(D)D": pure(["f64"], "f64", f64.abs),
    "floor(D)D": pure(["f64"], "f64", f64.floor),
    "ceil(D)D": pure(["f64"], "f64", f64.ceil),
    "rint(D)D": pure(["f64"], "f64", f64.nearest),
    "sqrt(D)D": squareRoot,
    // These have Java code, which `replacedByNatives` sets aside. Each has its own closure, which the host can inline into.
    "pow(DD)D": power,
    "sin(D)D": computedBy((values) => (values[0] = sin(values[0]))),
    "cos(D)D": computedBy((values) => (values[0] = cos(values[0]))),
    "tan(D)D": computedBy((values) => (values[0] = tan(values[0]))),
    "exp(D)D": computedBy((values) => (values[0] = exp(values[0]))),
    "log(D)D": computedBy((values) => (values[0] = log(values[0]))),
    "log10(D)D": computedBy((values) => (values[0] = log10(values[0]))),
  },
  "java/lang/StrictMath": { "sqrt(D)D": squareRoot },
};
