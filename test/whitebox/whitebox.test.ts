import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { nodeHost, parseVmOptions, runCommand, stressAgent, Vm } from "../../dist/node/vm.js";
import { listFiles } from "../../tools/files.ts";
import { compile, javacArguments, removeFolder, run, temporaryFolder, VITRINE } from "../harness/commands.ts";
import { runEmbedded } from "../harness/embedded.ts";
import { witness } from "./witness.ts";

const here = fileURLToPath(new URL(".", import.meta.url));
const folder = temporaryFolder();
const [classes, own, broken] = ["classes", "own", "broken"].map((name) => join(folder, name));
const GATES = ["-XX:+UnlockDiagnosticVMOptions", "-XX:+WhiteBoxAPI"];
const ONLY_SUBJECT = "-XX:CompileCommand=compileonly,Subject::*";

const sourcesIn = (name) => listFiles(join(here, name)).map((path) => join(here, name, path));

beforeAll(async () => {
  const [{ status, stderr }] = await Promise.all([
    run([...VITRINE, "javac", "-cp", folder, ...javacArguments(sourcesIn("programs"), classes)]),
    compile(sourcesIn("own"), broken),
  ]);
  if (status !== 0) throw new Error(stderr);
  cpSync(broken, own, { recursive: true, filter: (path) => !path.endsWith("parser") });
});
afterAll(() => removeFolder(folder));

async function start(name, options, { args = [], from = classes, agent = undefined, agentOptions = undefined } = {}) {
  const embedding = { options: ["--clock=virtual", ...options], agent, agentOptions };
  return (await runEmbedded({ name, args }, from, embedding)).outcome;
}

test.each([
  ["Controls", [ONLY_SUBJECT]],
  ["Tracking", ["-XX:NativeMemoryTracking=detail"]],
  ["Parser", []],
  ["Memory", ["-Xmx64g", "-XX:+ExplicitGCInvokesConcurrent"]],
])("%s: each native has its effect", async (name, options) => {
  const { stdout, stderr } = await start("Witness", [...GATES, ...options], { args: [name], agent: witness });
  const declared = readFileSync(join(here, "programs", `${name}.java`), "utf8").matchAll(/public void (\w+)\(\)/g);
  expect(stderr).toBe("");
  expect(stdout.match(/(?<=^ok ).*/gm)).toEqual(Array.from(declared, ([, method]) => method).sort());
  if (name === "Memory") expect(stdout).toMatch(/^(Minimum heap \d+ .*\n)\1/m);
});

test.each([
  [`-Xmixed -XX:+UseG1GC ${ONLY_SUBJECT}`, "mixed mode, levels 4 1 4 4 4"],
  [
    "-XX:-TieredCompilation -XX:CompileThreshold=500 -XX:CompileCommand=exclude,Subject.virtual",
    "mixed mode, levels 4 0 4 4 4",
  ],
  ["-Xbatch -XX:TieredStopAtLevel=2", "mixed mode, levels 2 2 2 2 2"],
  ["-Xint", "interpreted mode, levels 0 0 0 0 0"],
])("a test that goes by the flags passes under %s", async (options, stdout) => {
  expect(await start("Thresholds", [...GATES, ...options.split(" ")])).toEqual({ stdout, stderr: "", status: 0 });
});

test("without tracking there is no Test memory, and reading a reserved page ends the VM", async () => {
  const { stdout, status } = await run([...VITRINE, "run", ...GATES, join(here, "programs/Fault.java")]);
  expect(stdout).toMatch(/^0 0\nfalse false\n#\n# A fatal error has been detected.*SIGSEGV.*Fault\.main.*\n#\n$/s);
  expect(status).toBe(134);
});

test("a checkpoint holds Test memory, and the natives stay bound", () => {
  let isHeld = false;
  const host = nodeHost({ console: { write: () => (isHeld = true), read: () => -1, available: () => -1 } });
  const saved = new Vm({
    host,
    options: parseVmOptions([...GATES, "-XX:NativeMemoryTracking=summary", "-cp", classes]),
  });
  saved.launch({ mode: "class", name: "Kept", args: [] });
  while (!isHeld) saved.run(1000);
  const vm = new Vm({ host, checkpoint: saved.checkpoint() });
  expect(runCommand(vm, "VM.native_memory")).toContain("Test (reserved=72KB, committed=12KB)");
  let status = vm.run(1_000_000);
  while (status.kind === "running") status = vm.run(1_000_000);
  expect(status).toMatchObject({ kind: "exited", status: 0 });
  expect(runCommand(vm, "VM.native_memory")).not.toContain("Test (");
});

describe("binding", () => {
  const unbound = (method, why) => `java.lang.UnsatisfiedLinkError: '${method}': ${why}`;
  const REGISTER = "void sun.hotspot.WhiteBox.registerNatives()";
  const MERGE = "boolean sun.hotspot.WhiteBox.NMTWaitForDataMerge()";
  const BEFORE = unbound(MERGE, "registerNatives() has not bound it");
  const GATED = "run with -XX:+UnlockDiagnosticVMOptions -XX:+WhiteBoxAPI";
  const linesOf = async (options, more = {}) =>
    (await start("sun.hotspot.WhiteBox", options, more)).stdout.trimEnd().split("\n");

  test.each(GATES)("%s alone binds nothing", async (gate) => {
    const { stderr, status } = await start("Fault", [gate]);
    expect(stderr).toContain(unbound(REGISTER, GATED));
    expect(status).toBe(1);
  });

  test("a user's copy on the boot path wins, and gets the natives that it declares", async () => {
    const lines = await linesOf([...GATES, `-Xbootclasspath/a:${own}`, "-XX:NativeMemoryTracking=summary"]);
    const warnings = lines.slice(1, -1);
    expect([lines[0], lines.at(-1)]).toEqual([BEFORE, "true false"]);
    expect(warnings).toContain("Warning: 'NoSuchMethodError' on register of sun.hotspot.WhiteBox::deoptimizeAll()V");
    expect(warnings).toHaveLength(34 - 3);
  });

  test("any other error unbinds them all", async () => {
    const lines = await linesOf([...GATES, `-Xbootclasspath/a:${broken}`]);
    expect(lines.at(-2)).toMatch(
      /^Warning: unexpected error on .*DiagnosticCommand\.type\)\. All methods will be unreg/,
    );
    expect(lines.at(-1)).toBe(BEFORE);
  });

  test("a class of another loader gets none", async () => {
    const lines = await linesOf([...GATES, `-Xbootclasspath/a:${own}`], { args: [own] });
    expect(lines[1]).toContain(unbound(REGISTER, "only a class of the boot loader"));
    expect(lines).toHaveLength(3);
  });

  test("without the API, a copy on the class path is the program's own", async () => {
    expect(await linesOf([], { from: own })).toEqual([MERGE, REGISTER, MERGE].map((each) => unbound(each, GATED)));
  });
});

test("RASagent is there for a program that has no copy", async () => {
  const { stdout, stderr } = await start("Swapping", [], { agent: stressAgent, agentOptions: "verbose" });
  expect(stdout).toBe("0\n");
  expect(stderr).toContain("redefined Subject at MethodEntry");
});
