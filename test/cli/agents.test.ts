import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { root } from "../../tools/paths.ts";
import { scratchFolder } from "../../tools/scratch.ts";
import { printed, runProgram, startVitrine, vitrine } from "./command.ts";

const classes = mkdtempSync(join(tmpdir(), "vitrine-classes-"));
beforeAll(() => void execFileSync("javac", ["-d", classes, join(root, "test/cli/fixtures/Probe.java")]));
afterAll(() => rmSync(classes, { recursive: true }));

const command = (typed: string) => ["run", "-cp", classes, ...typed.split(" ")];
const run = (typed: string, files = {}) => vitrine(command(typed), { cwd: scratchFolder(files) });

const entries = `import { AgentError, defineAgent, type MethodEvent } from "vitrine-jvm/agent";
import { label } from "./label.ts";

export default defineAgent({
  name: "entries",
  onLoad(env, options: string) {
    try {
      env.on("MethodEntry", () => {});
    } catch (error) {
      env.log(label(error instanceof AgentError && error.code));
    }
    env.addCapabilities({ canGenerateMethodEntryEvents: true });
    env.on("MethodEntry", ({ method }: MethodEvent) => env.log(label(method.name + " " + options)), { classes: "Probe" });
  },
});
`;
const label = "export const label = (text: unknown): string => '[' + text + ']';";

test("a TypeScript agent imports the VM's own interface and its neighbours, with no package beside it", async () => {
  expect(
    await run("-agentpath:my/entries.ts=a=b,c Probe args", { "my/entries.ts": entries, "my/label.ts": label }),
  ).toEqual({
    stdout: "[]\n",
    stderr: "[MUST_POSSESS_CAPABILITY]\n[main a=b,c]\n",
    status: 0,
  });
});

test("a plain object in a .js file can use Node, print in order, and set the status", async () => {
  const agent = `\ufeffimport { basename } from "node:path";
    const file = await Promise.resolve(basename(import.meta.url));
    export default { name: "plain", onLoad(env) {
      env.on("VMInit", () => console.log("from", file));
      env.on("VMDeath", () => { process.stdout.write("dead\\n"); env.setExitStatus(7); });
    } };`;
  const files = { "a.js": agent, "package.json": '{ "type": "commonjs" }' };
  expect(await run("-agentpath:a.js Probe args", files)).toEqual({
    stdout: "from a.js\n[]\ndead\n",
    stderr: "",
    status: 7,
  });
});

test("built-in agents run together, and write their files by System.exit", async () => {
  const cwd = scratchFolder();
  const agents =
    "-agentlib:trace=events=MethodEntry,include=Probe,file=t.jsonl -agentlib:JVMTIagent=stress1,report=r.json";
  expect(await vitrine(command(`${agents} Probe exit 3`), { cwd })).toEqual({ stdout: "", stderr: "", status: 3 });
  expect(JSON.parse(readFileSync(join(cwd, "t.jsonl"), "utf8"))).toMatchObject({ class: "Probe", method: "main" });
  expect(JSON.parse(readFileSync(join(cwd, "r.json"), "utf8"))).toMatchObject({ level: 1, verdict: "passed" });
});

test.each([
  ["-agentlib:jdwp=transport=dt_socket", "", /no agent "jdwp"/],
  ["-agentlib:stress=stress9", "", /-agentlib:stress: .*stress9/],
  ["-agentlib:trace=events=Lunch", "", /-agentlib:trace: .*Lunch/],
  ["-agentpath:absent.js", "", /-agentpath:absent\.js: no such file/],
  ["-agentpath:a.js", "export default {\n  name: ,\n};", /a\.js.*\(2:9\)/],
  ["-agentpath:a.js", "export const name = 1;", /default export is not an agent/],
  ["-agentpath:a.js=x", 'export default { name: "a", onLoad(_, o) { throw new Error("not " + o); } };', /a\.js: not x/],
])("%s is refused before the program starts", async (option, source, message) => {
  const result = await run(`${option} Probe args`, { "a.js": source });
  expect(result).toEqual({ stdout: "", stderr: expect.stringMatching(message), status: 1 });
});

test("SIGQUIT prints the threads, and the program goes on", async () => {
  const { child, printed: hasPrinted, ended } = startVitrine(command("Probe hook spin"));
  await hasPrinted("ready\n");
  child.kill("SIGQUIT");
  await hasPrinted("Full thread dump", "stderr");
  child.kill("SIGTERM");
  expect(await ended).toEqual({
    stdout: "ready\nhook ran\n",
    stderr: expect.stringMatching(
      /"main" .*\n {3}java\.lang\.Thread\.State: RUNNABLE\n(\t.*\n)*\tat Probe\.main\(Probe\.java:\d+\)/,
    ),
    status: 143,
  });
});

test("SIGQUIT reaches an agent, and SIGINT ends even a callback that loops", async () => {
  const agent = `export default { name: "loop", onLoad(env) {
    env.on("DataDumpRequest", () => { console.log("looping"); for (;;); });
  } };`;
  const cwd = scratchFolder({ "a.js": agent });
  const { child, printed: hasPrinted, ended } = startVitrine(command("-agentpath:a.js Probe hook sleep"), { cwd });
  await hasPrinted("ready\n");
  child.kill("SIGQUIT");
  await hasPrinted("looping");
  child.kill("SIGINT");
  expect((await ended).status).toBe("SIGINT");
});

test("the package exports the interface, with types that catch a mistake", async () => {
  const cwd = scratchFolder({
    "entries.ts": entries,
    "label.ts": label,
    "page.ts": 'import type { Vitrine } from "vitrine-jvm/page"; export type Run = Vitrine["run"];',
    "wrong.ts": entries.replace("method.name", "method.nome"),
    "package.json": '{ "type": "module" }',
  });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(root, join(cwd, "node_modules/vitrine-jvm"));
  const tsc = [join(root, "node_modules/typescript/bin/tsc"), "--strict", "--noEmit", "--allowImportingTsExtensions"];
  const options = ["--module", "nodenext", "--lib", "es2023", "entries.ts", "page.ts", "wrong.ts"];
  const { stdout } = await runProgram(process.execPath, [...tsc, ...options], { cwd });
  expect(stdout).toMatch(
    /^wrong\.ts\(13,\d+\): error TS\d+: Property 'nome' does not exist on type 'JavaMethod'[^\n]*\n$/,
  );

  const script = 'import { EVENT_NAMES } from "vitrine-jvm/agent"; console.log(String(EVENT_NAMES.length))';
  expect(await runProgram(process.execPath, ["--input-type=module", "-e", script], { cwd })).toEqual(printed("34\n"));
});
