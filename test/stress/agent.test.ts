import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { compile, removeFolder, run, temporaryFolder, VITRINE } from "../harness/commands.ts";

const fixture = (name) => fileURLToPath(new URL(`programs/${name}`, import.meta.url));
const classes = temporaryFolder();
const reportPath = join(classes, "report.json");

beforeAll(() => compile([fixture("RASagent.java")], classes));
afterAll(() => removeFolder(classes));

function stress(options, changes = [], ...others) {
  return run([
    ...VITRINE,
    "run",
    `-agentlib:stress=${options}`,
    ...others,
    "-cp",
    classes,
    "nsk.share.RASagent",
    ...changes,
  ]);
}

const report = () => JSON.parse(readFileSync(reportPath, "utf8"));
const redefined = (log) => [...log.matchAll(/redefined nsk\.share\.(\S+) at MethodEntry/g)].map(([, name]) => name);

test("Java code changes the mode, for classes that load before and after, and the program's status stands", async () => {
  const { stdout, stderr, status } = await stress(`report=${reportPath}`, ["2:$Late", "2:$Early", "0"]);
  expect({ stdout, status }).toEqual({ stdout: "0 3\n0 5\n0 7\n", status: 5 });
  expect(redefined(stderr)).toEqual(["RASagent$Late", "RASagent$Late", "RASagent$Early", "RASagent$Early"]);
  expect(report()).toMatchObject({ level: 0, hotswap: 0, redefinitions: 4, verdict: "passed" });
});

test("a bad mode or name gives Java a 1, and changes nothing", async () => {
  const { stdout, stderr } = await stress(`hotswap=2,tested=$Early,report=${reportPath}`, ["7:Late", "2"]);
  expect(stdout).toBe("1 3\n1 5\n");
  expect(stderr).toContain("unknown mode 7");
  expect(report()).toMatchObject({ level: 2, hotswap: 2, redefinitions: 5 });
});

test("without tested= the program's own classes are redefined, and no others", async () => {
  const { stderr } = await stress("hotswap=2,verbose");
  expect(stderr.match(/redefined .*/g)).toEqual([
    "redefined nsk.share.RASagent at MethodEntry",
    "redefined nsk.share.RASagent$Early at MethodEntry",
  ]);
});

test("verbose2 reports each event", async () => {
  expect((await stress("verbose2")).stderr).toContain("stress: ClassPrepare [main] nsk.share.RASagent$Early\n");
});

test("a refused redefinition fails the run with status 97, and the program still finishes", async () => {
  const outcome = await stress(
    `hotswap=2,tested=$Late,report=${reportPath}`,
    ["2:$Late"],
    `-agentpath:${fixture("meddler.js")}`,
  );
  expect(outcome).toEqual({ stdout: "0 3\n", stderr: expect.stringContaining("INVALID_CLASS_FORMAT"), status: 97 });
  expect(report()).toMatchObject({
    redefinitions: 0,
    verdict: "failed",
    reason: expect.stringContaining("INVALID_CLASS_FORMAT"),
  });
});

test.each([
  ["help", "hotswap=40"],
  ["hotswap=5", 'no HotSwap mode "5"'],
  ["stress4", 'no option "stress4"'],
  ["tested=", '"tested" needs a value'],
  ["report=absent/report.json", "absent/report.json"],
])("%s ends the run before the program", async (options, message) => {
  expect(await stress(options, ["0"])).toEqual({ stdout: "", stderr: expect.stringContaining(message), status: 1 });
});
