import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { compile, javacArguments, removeFolder, run, temporaryFolder, VITRINE } from "../harness/commands.ts";
import { programs, sources } from "../harness/programs.ts";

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
