import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { instructionsOf } from "../../src/agents/profile/bodies.ts";
import { readCode } from "../../src/classfile/attributes.ts";
import { readClassFile } from "../../src/classfile/reader.ts";
import { insertProbes } from "../../src/classfile/rewriter.ts";
import { ClassWriter } from "../../src/classfile/writer.ts";
import { vitrine } from "../cli/command.ts";
import { isExhaustive, JAVA, run } from "../harness/commands.ts";
import { folder as here, sourcesIn } from "./scenarios.ts";
import { callsOf, javac, scratchFolder } from "./support.ts";

const folder = scratchFolder();
const sources = sourcesIn("counted");
const filesIn = (path) =>
  readdirSync(path, { recursive: true })
    .filter((file) => file.endsWith(".class"))
    .sort();
const contentsOf = (name) =>
  Object.fromEntries(
    filesIn(join(folder, name)).map((file) => [file, readFileSync(join(folder, name, file), "base64")]),
  );

/** More than a short jump can pass. */
const PADDING = Array(5500).fill({ name: "point", operand: 0 });
const expected = javac("-d", join(folder, "expected"), ...sources).then(() => contentsOf("expected"));

/** Ids pass 65,536. Every seventh instruction gets a point, and some methods a long run of them in their middle. */
function withProbes(bytes, counter) {
  const writer = new ClassWriter(readClassFile(bytes));
  for (const method of writer.classFile.methods) {
    const code = readCode(writer.classFile, method);
    if (!code) continue;
    const operand = counter.methods++ * 7;
    const bcis = instructionsOf(code);
    const before = new Map(bcis.filter((_, index) => index % 7 === 3).map((bci) => [bci, [PADDING[0]]]));
    if (bcis.length > 60 && bcis.length < 2000 && counter.long++ % 12 === 0)
      before.set(bcis[bcis.length >> 1], PADDING);
    // No handler may cover a constructor's call of super, so HotSpot could not keep those balanced.
    const counts = method.name !== "<init>" || writer.classFile.superName === "java/lang/Object";
    const [entry, exit] = ["methodEntry", "methodExit"].map((name) => [{ name: counts ? name : "point", operand }]);
    insertProbes(writer, method, { entry, exit, before });
  }
  return writer.write();
}

test("every class of jdk.compiler, rewritten, passes HotSpot's verifier, and the result compiles as before", async () => {
  const { stderr } = await run(["java", "-XshowSettings:properties", "-version"]);
  const modules = join(/java\.home = (.*)/.exec(stderr)[1], "lib/modules");
  await Promise.all([
    run(["jimage", "extract", "--include", "regex:/jdk.compiler/.*class", "--dir", folder, modules]),
    javac(
      "-d",
      join(folder, "main"),
      ...readdirSync(join(here, "verifier")).map((file) => join(here, "verifier", file)),
    ),
  ]);
  const files = filesIn(join(folder, "jdk.compiler")).filter((file) => file !== "module-info.class");
  const counter = { methods: 0, long: 0 };
  for (const file of files) {
    mkdirSync(dirname(join(folder, "patch", file)), { recursive: true });
    writeFileSync(join(folder, "patch", file), withProbes(readFileSync(join(folder, "jdk.compiler", file)), counter));
  }
  expect([files.length > 1500, counter.methods * 7 > 65_536]).toEqual([true, true]);
  writeFileSync(join(folder, "names"), files.map((file) => `${file.slice(0, -6).replaceAll("/", ".")}\n`).join(""));

  const options = [
    "--patch-module",
    `jdk.compiler=${join(folder, "patch")}`,
    "--add-reads",
    "jdk.compiler=ALL-UNNAMED",
  ];
  const args = [join(folder, "names"), "-g", "-d", join(folder, "rewritten"), ...sources];
  const outcome = await run([...JAVA, ...options, "-cp", join(folder, "main"), "Verify", ...args]);
  expect(outcome).toEqual({
    stdout: `${files.length} verified, status 0, 0 open\nprobes ran\n`,
    stderr: "",
    status: 0,
  });
  expect(contentsOf("rewritten")).toEqual(await expected);
});

test.runIf(isExhaustive)(
  "javac, profiled from its main, writes the same class files, and lazy misses no call that total counts",
  async () => {
    const profiled = async (scheme) => {
      const file = join(folder, `${scheme}.json`);
      const options = `root=com.sun.tools.javac.Main.main,include=com.sun.tools.javac.*,timing=sampled,scheme=${scheme}`;
      const args = ["-J--clock=virtual", `-J-agentlib:profile=${options},file=${file}`, "-g", "-d", ".", ...sources];
      mkdirSync(join(folder, scheme));
      expect(await vitrine(["javac", ...args], { cwd: join(folder, scheme) })).toEqual({
        stdout: "",
        stderr: "",
        status: 0,
      });
      expect(contentsOf(scheme)).toEqual(await expected);
      return JSON.parse(readFileSync(file, "utf8"));
    };
    const [lazy, total] = await Promise.all(["lazy", "total"].map(profiled));
    expect(callsOf(lazy)["JavaCompiler.parse"]).toBe(2 * sources.length);
    expect(callsOf(lazy)).toEqual(callsOf(total));
    // The tree is cut to size, and the methods' rows are not.
    expect(lazy.labels.map(({ kind }) => kind)).toContain("rest");
    const sum = (numbers) => numbers.reduce((left, right) => left + right);
    expect([sum(lazy.tree.selfTicks), sum(lazy.methods.map(({ selfTicks }) => selfTicks))]).toEqual(
      Array(2).fill(lazy.tree.totalTicks[0]),
    );
  },
);
