import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { stressAgent } from "../../dist/node/vm.js";
import {
  compile,
  isExhaustive,
  javacArguments,
  type Outcome,
  removeFolder,
  run,
  temporaryFolder,
  VITRINE,
} from "../harness/commands.ts";
import { runEmbedded } from "../harness/embedded.ts";
import { forcedCollections, onHotSpot, onVitrine, type Program, programs, sources } from "../harness/programs.ts";

/**
 * Each throws or catches in its own code, so that every HotSwap mode has a reason to redefine it. The order gives mode
 * 20, which redefines at every call, to the shortest.
 */
const SWAPPED = [
  "bytecode/ControlFlow",
  "process/UncaughtInMain",
  "classes/InitializationFailures",
  "errors/NullPointerMessages",
  "errors/RuntimeMessages",
  "errors/StackTraces",
  "process/FailingMainClass",
  "language/ObjectBasics",
  "invoke/DynamicLinking",
  "bytecode/IntegerArithmetic",
  "threads/Monitors",
  "process/UncaughtInThreads",
];
const MODE_LEVELS = [
  [2, 2],
  [20, 2],
  [3, 3],
  [4, 3],
  [40, 3],
];
const PARTS = 4;

/** Every program in every variation takes longer than all other tests together, so as a rule each gets one, in turn. */
function share<T>(variations: readonly T[], index: number): readonly T[] {
  if (isExhaustive) return variations;
  return [variations[index % variations.length]];
}

export function describeProgram(program: Program, index: number, classes: string): void {
  let expected: Outcome;
  let interpreted: object;

  /** Checks that it behaves as on HotSpot, and gives the stress agent's report if that was asked for. */
  async function check(options, stress?) {
    const path = join(classes, "report.json");
    const watching = stress && { agent: stressAgent, agentOptions: `${stress},report=${path}` };
    const { outcome, ...execution } = await runEmbedded(program, classes, { options, ...watching });
    expect(outcome).toEqual(expected);
    return { execution, report: stress && JSON.parse(readFileSync(path, "utf8")) };
  }

  async function checkStress(level, options) {
    const { execution, report } = await check(["--clock=virtual", ...options], `stress${level}`);
    expect(report).toMatchObject({ level, hotswap: 0, redefinitions: 0, verdict: "passed", events: { VMDeath: 1 } });
    expect(level >= 1 || !("ExceptionCatch" in report.events)).toBe(true);
    expect(["MethodEntry", "SingleStep"].map((event) => event in report.events)).toEqual([level >= 2, level >= 3]);
    expect(execution).toEqual(interpreted);
  }

  async function checkDeoptimized() {
    expect((await check(["--clock=virtual", "-XX:+DeoptimizeALot"])).execution).toEqual(interpreted);
  }

  const isCollected = isExhaustive || /^(memory|threads)\//.test(program.name) || index % 3 === 0;
  const isVaried = isExhaustive || program.name.startsWith("threads/") || (!isCollected && index % 3 === 1);
  // Only these depend on being a process, and a new one is slow to warm up.
  const isProcess = /^(process|io)\//.test(program.name);

  beforeAll(async () => {
    expected = await onHotSpot(program, classes);
    if (isVaried) interpreted = (await check(["--clock=virtual", "-Xint"])).execution;
  });

  if (isExhaustive || !(isCollected || isVaried)) {
    test("behaves as on HotSpot in the default mode", async () => {
      if (isProcess) expect(await onVitrine(program, classes)).toEqual(expected);
      else await check([]);
    });
  }

  if (isCollected) {
    test("behaves as on HotSpot under forced, verified collections", () => check(forcedCollections(program)));
  }

  const variations = [
    ["while it is deoptimized all the time", checkDeoptimized],
    ["under -Xcomp, at stress0", () => checkStress(0, ["-Xcomp"])],
    ...[1, 2, 3].map((level) => [`in the default mode, at stress${level}`, () => checkStress(level, [])]),
  ];
  if (isVaried) {
    test.each(share(variations, index))("has the interpreter's ticks and schedule %s", (_, variation) => variation());
  }

  if (!SWAPPED.includes(program.name)) return;
  test.each(share(MODE_LEVELS, SWAPPED.indexOf(program.name)))(
    "gives its usual output at hotswap=%i",
    async (hotswap, level) => {
      const { report } = await check([], `hotswap=${hotswap},tested=${basename(program.name)}`);
      expect(report).toMatchObject({
        level,
        hotswap,
        verdict: "passed",
        events: { ClassRedefine: report.redefinitions },
      });
      expect(report.redefinitions).toBeGreaterThan(0);
    },
  );
}

function classFiles(directory) {
  const names = readdirSync(directory, { recursive: true }).filter((name) => name.endsWith(".class"));
  return new Map(names.sort().map((name) => [name, readFileSync(join(directory, name))]));
}

/** Both compilers write below `folder`. */
export async function expectJavacBytes(files: readonly string[], folder: string, release: 17 | 25): Promise<void> {
  await compile(files, join(folder, "theirs"), release);
  const args = ["javac", "--java", String(release), ...javacArguments(files, join(folder, "ours"))];
  expect(await run([...VITRINE, ...args])).toMatchObject({ status: 0 });
  const [theirs, ours] = ["theirs", "ours"].map((name) => classFiles(join(folder, name)));
  expect(theirs.size).toBeGreaterThan(files.length);
  expect([...ours.keys()]).toEqual([...theirs.keys()]);
  expect([...theirs.keys()].filter((name) => !theirs.get(name).equals(ours.get(name)))).toEqual([]);
}

/** The programs are dealt out to several files, because Vitest gives each file one core. */
export function describePart(part: number): void {
  const classes = temporaryFolder();
  beforeAll(async () => {
    expect(programs.map(({ name }) => name)).toEqual(expect.arrayContaining(SWAPPED));
    await compile(sources, classes);
  });
  afterAll(() => removeFolder(classes));
  for (const [index, program] of programs.entries())
    if (index % PARTS === part - 1) describe(program.name, () => describeProgram(program, index, classes));
}
