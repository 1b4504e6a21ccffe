import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { profileAgent, stressAgent } from "../../dist/node/vm.js";
import { JAVA, type Outcome, run } from "../harness/commands.ts";
import { runEmbedded } from "../harness/embedded.ts";
import { compiledFolder } from "./support.ts";

/** From Debian's packages, which `.ci/run` installs. */
const JARS = `js junit4 hamcrest gson commons-lang3 opentest4j apiguardian-api junit-jupiter-api junit-jupiter-engine
  junit-jupiter-params junit-platform-commons junit-platform-engine junit-platform-launcher`
  .split(/\s+/)
  .map((name) => `/usr/share/java/${name}.jar`);

describe.skipIf(!JARS.every(existsSync))("gives HotSpot's output", () => {
  const classes = compiledFolder("third-party", JARS);
  const options = ["-cp", [classes, ...JARS].join(":")];
  const report = join(classes, "report.json");

  describe.each([
    ["Scripts", '"fib":144', "org.mozilla.javascript.Interpreter"],
    ["UnitTests", "JUnit 4 ran 3", "com.google.gson.stream.JsonReader"],
    ["Utilities", "cREME bRULEE", "org.apache.commons.lang3.time.FastDatePrinter"],
  ])("%s", (name, printed, profiledClass) => {
    let expected: Outcome;
    const check = async (watching = {}) =>
      expect((await runEmbedded({ name, options }, classes, watching)).outcome).toEqual(expected);

    beforeAll(async () => {
      expected = await run([...JAVA, ...options, name]);
      expect(expected).toEqual({ stdout: expect.stringContaining(printed), stderr: "", status: 0 });
    });

    test("plainly", () => check());

    test("at stress2", async () => {
      await check({ agent: stressAgent, agentOptions: `stress2,report=${report}` });
      expect(JSON.parse(readFileSync(report, "utf8"))).toMatchObject({ level: 2, verdict: "passed" });
    });

    test("under the profiler", async () => {
      await check({ agent: profileAgent, agentOptions: `file=${report}` });
      expect(readFileSync(report, "utf8")).toContain(profiledClass);
    });
  });
});
