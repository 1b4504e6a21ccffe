import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { profileAgent, stressAgent } from "../../dist/node/vm.js";
import { isExhaustive, JAVA, type Outcome, run } from "../harness/commands.ts";
import { runEmbedded } from "../harness/embedded.ts";
import { compiledFolder } from "./support.ts";

/** From Debian's packages, which `.ci/run` installs. */
const JARS = `js junit4 hamcrest gson commons-lang3 opentest4j apiguardian-api junit-jupiter-api junit-jupiter-engine
  junit-jupiter-params junit-platform-commons junit-platform-engine junit-platform-launcher`
  .split(/\s+/)
  .map((name) => `/usr/share/java/${name}.jar`);

const VARIATIONS = isExhaustive
  ? [
      ["plainly", false, false],
      ["at stress2", true, false],
      ["under the profiler", false, true],
    ]
  : [["at stress2, under the profiler", true, true]];

describe.skipIf(!JARS.every(existsSync))("gives HotSpot's output", () => {
  const classes = compiledFolder("third-party", JARS);
  const options = ["-cp", [classes, ...JARS].join(":")];

  describe.each([
    ["Scripts", '"fib":144', "org.mozilla.javascript.Interpreter"],
    ["UnitTests", "JUnit 4 ran 3", "com.google.gson.stream.JsonReader"],
    ["Utilities", "cREME bRULEE", "org.apache.commons.lang3.time.FastDatePrinter"],
  ])("%s", (name, printed, profiledClass) => {
    const [report, profile] = ["report", "profile"].map((kind) => join(classes, `${name}.${kind}.json`));
    let expected: Outcome;

    beforeAll(async () => {
      expected = await run([...JAVA, ...options, name]);
      expect(expected).toEqual({ stdout: expect.stringContaining(printed), stderr: "", status: 0 });
    });

    test.each(VARIATIONS)("%s", async (_, isStressed, isProfiled) => {
      const agents = [];
      if (isStressed) agents.push([stressAgent, `stress2,report=${report}`]);
      if (isProfiled) agents.push([profileAgent, `file=${profile}`]);
      expect((await runEmbedded({ name, options }, classes, { agents })).outcome).toEqual(expected);
      if (isStressed) expect(JSON.parse(readFileSync(report, "utf8"))).toMatchObject({ level: 2, verdict: "passed" });
      if (isProfiled) expect(readFileSync(profile, "utf8")).toContain(profiledClass);
    });
  });
});
