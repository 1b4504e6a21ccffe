import fc from "fast-check";
import { expect, test } from "vitest";
import { doubleText, escapeText, floatText } from "./java-text.ts";

test.each([
  [0, "0.0"],
  [-0, "-0.0"],
  [100, "100.0"],
  [-1.5, "-1.5"],
  [0.001, "0.001"],
  [0.0001, "1.0E-4"],
  [9999999, "9999999.0"],
  [1e7, "1.0E7"],
  [0.1 + 0.2, "0.30000000000000004"],
  [2e23, "1.9999999999999998E23"],
  [Number.MAX_VALUE, "1.7976931348623157E308"],
  [Number.MIN_VALUE, "4.9E-324"],
  [Number.NaN, "NaN"],
  [Number.NEGATIVE_INFINITY, "-Infinity"],
])("the double %d is %s", (value, text) => {
  expect(doubleText(value)).toBe(text);
});

test.each([
  [0.1, "0.1"],
  [1 / 3, "0.33333334"],
  [16777216, "1.6777216E7"],
  [123456789, "1.23456792E8"],
  [2 ** 40, "1.09951163E12"],
  [3.4028235e38, "3.4028235E38"],
  [2 ** -126, "1.17549435E-38"],
  [1.4e-45, "1.4E-45"],
  [Number.NaN, "NaN"],
])("the float %d is %s", (value, text) => {
  expect(floatText(Math.fround(value))).toBe(text);
});

test("a number's text reads back as that number", () => {
  const readsBack = fc.property(fc.double(), fc.float(), (double, float) => {
    expect(Number(doubleText(double))).toBe(double);
    expect(Math.fround(Number(floatText(float)))).toBe(float);
  });
  fc.assert(readsBack, { seed: 17, numRuns: 2000 });
});

test("escapes what would not show, and only the quotes asked for", () => {
  expect(escapeText("a\n\0\"'\\é😀\ud83d", '"')).toBe("a\\n\\u0000\\\"'\\\\é😀\\ud83d");
});
