import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { stressAgent } from "../../dist/node/vm.js";
import { compile, type Outcome, removeFolder, temporaryFolder } from "../harness/commands.ts";
import { runEmbedded } from "../harness/embedded.ts";
import { onHotSpot, type Program, programs, sources } from "../harness/programs.ts";

/**
 * Defines tests for each program. `reportOf` runs it under the stress agent, checks that it behaves as on HotSpot, and
 * gives the agent's report. The tests lie in several files, because Vitest gives each file one core.
 */
export function describeUnderStress(chosen: readonly Program[], defineTests): void {
  const classes = temporaryFolder();
  beforeAll(() => compile(sources, classes));
  afterAll(() => removeFolder(classes));

  describe.each(chosen.map((program) => [program.name, program]))("%s", (name, program) => {
    let expected: Outcome;

    beforeAll(async () => {
      expected = await onHotSpot(program, classes);
    });

    async function reportOf(options) {
      const path = join(classes, "report.json");
      expect(await runEmbedded(program, classes, stressAgent, `${options},report=${path}`)).toEqual(expected);
      return JSON.parse(readFileSync(path, "utf8"));
    }

    defineTests(reportOf, name);
  });
}

export function describeLevels(levels: readonly number[]): void {
  describeUnderStress(programs, (reportOf) => {
    test.each(levels)("gives its usual output at stress%i", async (level) => {
      const report = await reportOf(`stress${level}`);
      expect(report).toMatchObject({ level, hotswap: 0, redefinitions: 0, verdict: "passed", events: { VMDeath: 1 } });
      expect(level >= 1 || !("ExceptionCatch" in report.events)).toBe(true);
      expect(["MethodEntry", "SingleStep"].map((event) => event in report.events)).toEqual([level >= 2, level >= 3]);
    });
  });
}
