import { basename } from "node:path";
import { expect, test } from "vitest";
import { programs } from "../harness/programs.ts";
import { describeUnderStress } from "./under-stress.ts";

/** Each throws or catches in its own code, so that every mode has a reason to redefine it. */
const SWAPPED = [
  "bytecode/ControlFlow",
  "bytecode/IntegerArithmetic",
  "classes/InitializationFailures",
  "errors/NullPointerMessages",
  "errors/RuntimeMessages",
  "errors/StackTraces",
  "invoke/DynamicLinking",
  "language/ObjectBasics",
  "process/FailingMainClass",
  "process/UncaughtInMain",
  "process/UncaughtInThreads",
  "threads/Monitors",
];
const MODE_LEVELS = [
  [2, 2],
  [20, 2],
  [3, 3],
  [4, 3],
  [40, 3],
];

const chosen = programs.filter(({ name }) => SWAPPED.includes(name));

test("the programs to swap exist", () => {
  expect(chosen).toHaveLength(SWAPPED.length);
});

describeUnderStress(chosen, (reportOf, name) => {
  test.each(MODE_LEVELS)("gives its usual output at hotswap=%i", async (hotswap, level) => {
    const report = await reportOf(`hotswap=${hotswap},tested=${basename(name)}`);
    expect(report).toMatchObject({
      level,
      hotswap,
      verdict: "passed",
      events: { ClassRedefine: report.redefinitions },
    });
    expect(report.redefinitions).toBeGreaterThan(0);
  });
});
