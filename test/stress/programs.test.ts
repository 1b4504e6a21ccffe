import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { stressAgent } from "../../dist/node/vm.js";
import { compile, type Outcome, removeFolder, temporaryFolder } from "../harness/commands.ts";
import { runEmbedded } from "../harness/embedded.ts";
import { onHotSpot, programs, sources } from "../harness/programs.ts";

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

const classes = temporaryFolder();

beforeAll(() => compile(sources, classes));
afterAll(() => removeFolder(classes));

test("the programs to swap exist", () => {
  expect(programs.map(({ name }) => name)).toEqual(expect.arrayContaining(SWAPPED));
});

describe.each(programs.map((program) => [program.name, program]))("%s", (name, program) => {
  let expected: Promise<Outcome>;

  beforeAll(() => {
    expected = onHotSpot(program, classes);
  });

  async function reportOf(options) {
    const path = join(classes, "report.json");
    expect(await runEmbedded(program, classes, stressAgent, `${options},report=${path}`)).toEqual(await expected);
    return JSON.parse(readFileSync(path, "utf8"));
  }

  test.each([0, 1, 2, 3])("gives its usual output at stress%i", async (level) => {
    const report = await reportOf(`stress${level}`);
    expect(report).toMatchObject({ level, hotswap: 0, redefinitions: 0, verdict: "passed", events: { VMDeath: 1 } });
    expect(level >= 1 || !("ExceptionCatch" in report.events)).toBe(true);
    expect(["MethodEntry", "SingleStep"].map((event) => event in report.events)).toEqual([level >= 2, level >= 3]);
  });

  if (!SWAPPED.includes(name)) return;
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
