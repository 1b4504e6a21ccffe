import { basename, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { stressAgent } from "../../dist/node/vm.js";
import { compile, hasJava25, isExhaustive, removeFolder, temporaryFolder } from "../harness/commands.ts";
import { runEmbedded } from "../harness/embedded.ts";
import { forcedCollections, onHotSpot, programsOn, sourcesOn } from "../harness/programs.ts";
import { describeProgram, expectJavacBytes } from "./suite.ts";

/** Of the programs that run on 17 too, those that meet most of the natives and rules that 25 has changed. */
const USUAL = ["classes/Verification", "io/ClassicFiles", "io/FileChannels", "threads/ThreadStates"];

const programs = programsOn(25).filter(
  ({ name }) => isExhaustive || name.startsWith("java25/") || USUAL.includes(name),
);
const sources = sourcesOn(25).filter(
  (path) => path.includes("/support/") || programs.some(({ name }) => path.endsWith(`/${name}.java`)),
);

describe.skipIf(!hasJava25)("on Java 25", () => {
  const folder = temporaryFolder();
  const classes = join(folder, "classes");
  beforeAll(() => compile(sources, classes, 25));
  afterAll(() => removeFolder(folder));

  test("vitrine javac writes javac's bytes", async () => {
    const syntax = /\/(support\/Show|java25\/(CompactSource|FlexibleConstructors|\w+Patterns))\.java$/;
    await expectJavacBytes(
      isExhaustive ? sources : sources.filter((path) => syntax.test(path)),
      join(folder, "javac"),
      25,
    );
  });

  for (const [index, program] of programs.entries()) {
    if (isExhaustive) {
      describe(program.name, () => describeProgram(program, index, classes));
      continue;
    }
    const variations = {
      interpreted: { options: ["-Xint"] },
      "under -Xcomp": { options: ["-Xcomp"] },
      "at stress2": { agent: stressAgent, agentOptions: "stress2" },
      "under forced, verified collections": { options: forcedCollections({ ...program, collectEvery: "512k" }) },
    };
    const [name, embedding] = Object.entries(variations)[index % 4];
    test(`${basename(program.name)} behaves as on HotSpot, ${name}`, async () => {
      const [expected, { outcome }] = await Promise.all([
        onHotSpot(program, classes),
        runEmbedded(program, classes, embedding),
      ]);
      expect(outcome).toEqual(expected);
    });
  }
});
