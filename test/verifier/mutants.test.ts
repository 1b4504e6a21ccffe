import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ClassFormatError } from "../../src/classfile/types.ts";
import { listClass } from "../../src/vm-worker/entry/listing.ts";
import { removeFolder, run, temporaryFolder } from "../harness/commands.ts";
import { codeMutant, Dice, fileMutant, subroutineTrial } from "./mutants.ts";
import { classesOf, compare, type Sample, Task } from "./trials.ts";

const [first, last = first] = (process.env.VITRINE_MUTANT_SEEDS ?? "1").split("-").map(Number);
const seeds = Array.from({ length: last - first + 1 }, (_, index) => first + index);
const jars = process.env.VITRINE_MUTANT_JARS?.split(":") ?? [];
const times = <T>(count: number, make: () => T) => Array.from({ length: count }, make);

const folder = temporaryFolder();
let specimens: Sample[];
let library: Sample[];

beforeAll(async () => {
  const sources = ["Trials.java", "Specimen.java"].map((name) => join(import.meta.dirname, name));
  const compiled = await run(["javac", "-J-XX:TieredStopAtLevel=1", "-g", "-parameters", "-d", folder, ...sources]);
  expect(compiled.stderr).toBe("");
  specimens = readdirSync(folder)
    .filter((file) => file.startsWith("Specimen"))
    .map((file) => ({ name: file.replace(".class", ""), bytes: readFileSync(join(folder, file)) }));
  const { stderr } = await run(["java", "-XshowSettings:properties", "-version"]);
  const ownJar = join(stderr.match(/java\.home = (.*)/)?.[1] ?? "", "lib/jrt-fs.jar");
  library = (jars.length > 0 ? jars : [ownJar]).flatMap(classesOf);
});
afterAll(() => removeFolder(folder));

test("real classes link as on HotSpot", async () => {
  const trials = library.map(({ name }) => ({ name, bytes: new Uint8Array(), label: name, task: Task.linkCompanion }));
  const { differences, counts } = await compare(folder, library, trials);
  expect(differences).toEqual([]);
  expect(counts.ok).toBeGreaterThan(trials.length / 2);
});

test.each(seeds)("the mutants of seed %i fare as on HotSpot, and can be listed", async (seed) => {
  const dice = new Dice(seed);
  const small = library.filter(({ bytes }) => bytes.length < 12_000);
  const large = specimens.filter(({ bytes }) => bytes.length > 1500);
  const trials = [
    ...times(250, () => codeMutant(dice, dice.pick(large))).flat(),
    ...times(350, () => codeMutant(dice, dice.pick(small))).flat(),
    ...times(250, () => subroutineTrial(dice)),
    ...times(500, () => fileMutant(dice, dice.pick(dice.pick([large, specimens])))),
    ...times(150, () => fileMutant(dice, dice.pick(small))),
  ];
  const { differences, counts } = await compare(folder, [...specimens, ...library], trials);
  const unlisted = trials.flatMap(({ bytes, label }) => {
    try {
      return /undefined|NaN/.test(listClass(bytes).text.replace(/\/\/ .*/g, "")) ? `${label}: nonsense` : [];
    } catch (error) {
      return error instanceof ClassFormatError ? [] : `${label}: ${error}`;
    }
  });
  expect([...differences, ...unlisted].join("\n")).toBe("");
  for (const outcome of ["ok", "java.lang.VerifyError", "java.lang.ClassFormatError"])
    expect(counts[outcome]).toBeGreaterThan(trials.length / 10);
});
