import { pairs } from "d3-array";
import { expect, test } from "vitest";
import { labelsOf, timeScale } from "./axis.ts";

test("what follows a long wait for the JDK still has room, and labels do not collide", () => {
  const landmarks = [1500, 70_000, 146_000, 146_150, 146_300, 146_500];
  const x = timeScale([0, 146_700], landmarks, [8, 1100]);
  for (const [a, b] of pairs(landmarks)) expect(x(b) - x(a)).toBeGreaterThan(30);
  expect(x.invert(x(146_222))).toBeCloseTo(146_222);
  const labels = labelsOf(x, 1108);
  expect(labels[0]).toBe(0);
  for (const [a, b] of pairs(labels)) expect(x(b) - x(a)).toBeGreaterThan(60);
});

test("without landmarks, or with even ones, the axis is even", () => {
  expect(timeScale([100, 500], [], [0, 40])(200)).toBeCloseTo(10);
  expect(timeScale([100, 500], [100, 200, 200, 300, 400], [0, 40])(250)).toBeCloseTo(15);
});
