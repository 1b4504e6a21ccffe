import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { capture } from "../../tools/commands.ts";
import { listFiles } from "../../tools/files.ts";
import { root } from "../../tools/paths.ts";
import { printed, runProgram, startProgram } from "../cli/command.ts";
import { hasJava25 } from "../harness/commands.ts";

const project = mkdtempSync(join(tmpdir(), "vitrine package é-"));
const installed = join(project, "node_modules/vitrine-jvm");
const vitrine = join(project, "node_modules/.bin/vitrine");
/** Node is the only program there is. */
const bare = { cwd: project, env: { PATH: join(project, "path"), JAVA_HOME: "" } };
const manual = readFileSync(join(root, "docs/embedding.md"), "utf8");
const changeTimes = () => ["", ...listFiles(installed)].map((file) => [file, statSync(join(installed, file)).mtimeMs]);
let asInstalled: unknown;

beforeAll(async () => {
  // Without scripts, it packs the build that the other tests use.
  const packed = await capture("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", project], {
    cwd: root,
  });
  writeFileSync(join(project, "package.json"), "{}");
  await capture("npm", ["install", "--prefer-offline", "--no-audit", "--prefix", project, packed.stdout.trim()], {
    cwd: project,
  });
  await capture("chmod", ["-R", "a-w", installed]);
  asInstalled = changeTimes();
  mkdirSync(bare.env.PATH);
  symlinkSync(process.execPath, join(bare.env.PATH, "node"));
  for (const [, text, name] of manual.matchAll(/```\w+\n(\/\/ (\w+\.\w+)\n[\s\S]*?)```/g))
    writeFileSync(join(project, name), text);
});

afterAll(async () => {
  await capture("chmod", ["-R", "u+w", project]);
  rmSync(project, { recursive: true });
});

test("the package holds each image once, with every licence, and nothing that only a clone needs", () => {
  const files = listFiles(installed);
  const images = ["runtime", ...(hasJava25 ? ["runtime-25"] : [])].map((name) => `dist/page/${name}/manifest.json`);
  expect(files.filter((file) => /runtime[^/]*\/manifest\.json$/.test(file)).sort()).toEqual(images.sort());
  expect(files.filter((file) => /\.map$|\.test\.|^(src|test|tools)\/|node\/(vm|sessions)\.js$/.test(file))).toEqual([]);
  const text = (file: string) => readFileSync(join(installed, file), "utf8");
  expect(text("LICENSE")).toContain("MIT");
  expect(text("NOTICE.md")).toContain("fdlibm");
  expect(text("dist/page/runtime/NOTICE.txt")).toMatch(/Classpath Exception/i);
  for (const name of ["pako", "sucrase"]) expect(text("dist/node/licenses.txt")).toContain(`## ${name} `);
  for (const name of ["react", "pako", "sucrase", "@fontsource-variable/inter"])
    expect(text("dist/page/licenses.txt")).toContain(`## ${name} `);
});

test("vitrine serves the page and its image", async () => {
  const server = startProgram(vitrine, ["--no-open", "--port", "0"], bare);
  const [url] = /http\S+/.exec(await server.printed("Ctrl+C"));
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text());
  const { chunks } = await (await fetch(`${url}runtime/manifest.json`)).json();
  for (const path of [script, "sw.js", `runtime/${chunks.at(-1).name}`])
    expect((await fetch(new URL(path, url))).status).toBe(200);
});

test("vitrine runs a source file with an agent, and writes nothing where it is installed", async () => {
  writeFileSync(
    join(project, "agent.ts"),
    `import { defineAgent } from "vitrine-jvm/agent";
     export default defineAgent({ name: "a", onLoad: (env): void => env.log("loaded") });`,
  );
  const result = await runProgram(vitrine, ["run", "-agentpath:agent.ts", "Fib.java", "10"], bare);
  expect(result).toEqual({ stdout: "55\n", stderr: "loaded\n", status: 0 });
  expect(changeTimes()).toEqual(asInstalled);
});

test("the manual's example prints what the manual says, and agrees with the types", async () => {
  const [, script, output] = /```console\n\$ node (.*)\n([\s\S]*?)```/.exec(manual);
  expect(await runProgram("node", [script], bare)).toEqual(printed(output));
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  const options = ["--noEmit", "--strict", "--checkJs", "--module", "nodenext", "--skipDefaultLibCheck"];
  expect(await runProgram("node", [tsc, ...options, script], bare)).toEqual(printed(""));
});

test("an embedder can stream, interrupt, attach late and dispose", async () => {
  await capture("javac", ["-d", join(project, "work"), join(import.meta.dirname, "Echo.java")]);
  writeFileSync(join(project, "work/Latin.java"), "// café", "latin1");
  cpSync(join(import.meta.dirname, "embedder.mjs"), join(project, "embedder.mjs"));
  expect(await runProgram("node", ["embedder.mjs"], bare)).toEqual(printed("kept\n"));
});
