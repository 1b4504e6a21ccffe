import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { compile, JAVA, removeFolder, run, temporaryFolder } from "../harness/commands.ts";
import { runEmbedded } from "../harness/embedded.ts";
import { generateProgram } from "./generator.ts";

const [first, last = first] = (process.env.VITRINE_FUZZ_SEEDS ?? "1").split("-").map(Number);
const seeds = Array.from({ length: last - first + 1 }, (_, index) => first + index);

const METHODS = 20;
/** Enough for the default mode to reach level 4 before the arguments change. */
const CALLS = 24_000;

const MODES = [
  ["-Xcomp", "-XX:TieredStopAtLevel=1"],
  ["-XX:TieredStopAtLevel=2"],
  ["-XX:TieredStopAtLevel=3"],
  ["-Xcomp"],
  [],
  ["-XX:+DeoptimizeALot"],
];

const folder = temporaryFolder();
afterAll(() => removeFolder(folder));

test.each(seeds)(
  "random methods of seed %i give HotSpot's results, and the same ticks, at every level",
  async (seed) => {
    const classes = join(folder, String(seed));
    const source = join(classes, "Generated.java");
    mkdirSync(classes);
    writeFileSync(source, generateProgram("Generated", seed, METHODS, CALLS));
    await compile([source], classes);
    const expected = await run([...JAVA, "-XX:-StackTraceInThrowable", "-cp", classes, "Generated"]);
    expect(expected).toMatchObject({ stderr: "", status: 0 });
    const inMode = (options) =>
      runEmbedded({ name: "Generated" }, classes, { options: ["--clock=virtual", "-XX:GCEveryBytes=8m", ...options] });
    const interpreted = await inMode(["-Xint"]);
    expect(interpreted.outcome).toEqual(expected);
    for (const options of MODES) expect(await inMode(options), options.join(" ")).toEqual(interpreted);
  },
);
