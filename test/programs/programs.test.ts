import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import {
  compile,
  javacArguments,
  type Outcome,
  removeFolder,
  run,
  temporaryFolder,
  VITRINE,
} from "../harness/commands.ts";
import { forcedCollections, onHotSpot, onVitrine, programs, sources } from "../harness/programs.ts";

const folder = temporaryFolder();
const classes = join(folder, "javac");

beforeAll(() => compile(sources, classes));
afterAll(() => removeFolder(folder));

function classFiles(directory) {
  const names = readdirSync(directory, { recursive: true }).filter((name) => name.endsWith(".class"));
  return new Map(names.sort().map((name) => [name, readFileSync(join(directory, name))]));
}

test("vitrine javac compiles all the programs to javac's bytes", async () => {
  const output = join(folder, "vitrine");
  expect(await run([...VITRINE, "javac", ...javacArguments(sources, output)])).toMatchObject({ status: 0 });
  const [theirs, ours] = [classFiles(classes), classFiles(output)];
  expect(theirs.size).toBeGreaterThan(programs.length);
  expect([...ours.keys()]).toEqual([...theirs.keys()]);
  expect([...theirs.keys()].filter((name) => !theirs.get(name).equals(ours.get(name)))).toEqual([]);
});

describe.each(programs.map((program) => [program.name, program]))("%s", (_, program) => {
  let expected: Outcome;

  beforeAll(async () => {
    expected = await onHotSpot(program, classes);
  });

  test.concurrent("behaves as on HotSpot", async ({ expect }) => {
    expect(await onVitrine(program, classes)).toEqual(expected);
  });

  test.concurrent("does so under forced, verified collections", async ({ expect }) => {
    expect(await onVitrine(program, classes, forcedCollections(program))).toEqual(expected);
  });
});
