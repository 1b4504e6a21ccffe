import { cpSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { releaseOfProgram } from "../../src/cli/class-release.ts";
import { nodeFileSystem } from "../../src/cli/host/node-file-system.ts";
import { filesNamedBy } from "../../src/cli/source-tree.ts";
import { root } from "../../tools/paths.ts";
import { scratchFolder } from "../../tools/scratch.ts";
import { hasJava25 } from "../harness/commands.ts";
import { printed, runProgram, vitrine } from "./command.ts";

test("the main class's version chooses the release, wherever it lies", () => {
  const classOf = (major) => Uint8Array.of(0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, major, ...new Uint8Array(99));
  const manifest = Buffer.from("Manifest-Version: 1.0\r\nMain-Class: a.M\r\n ain\r\n\r\n");
  const entries = { "x/a/Main.class": classOf(52), "META-INF/MANIFEST.MF": manifest, "a/Main.class": classOf(65) };
  const workingDirectory = scratchFolder({
    "old/a/Main.class": classOf(61),
    "new/a/Main.class": classOf(69),
    "cut/a/Main.class": "",
    "app.jar": zipSync(entries),
    "stored.jar": Buffer.concat([Buffer.from("#!/bin/sh\n"), zipSync(entries, { level: 0 })]),
    "damaged.jar": zipSync(entries).fill(0xff, 0, 200),
    "mods/m.jar": zipSync({ "module-info.class": classOf(66) }),
  });
  const host = { files: nodeFileSystem, workingDirectory };
  const release = (mode, name, options) => releaseOfProgram({ mode, name, args: [] }, options, host);
  const paths = ["old:new", "absent:mods/m.jar:new:old", "app.jar", "stored.jar", "damaged.jar", "cut", "absent"];
  expect(paths.map((classPath) => release("class", "a.Main", { classPath }))).toEqual([17, 25, 25, 25, 17, 17, 17]);
  expect(release("jar", "app.jar", { classPath: "app.jar" })).toBe(25);
  expect(["mods", "old"].map((path) => release("module", "m", { properties: { "jdk.module.path": path } }))).toEqual([
    25, 17,
  ]);
});

test("a source brings the files that it names from its tree", () => {
  const others = ["a/Near", "a/Own", "a/Quoted", "b/Imported", "c/Starred", "c/Unused", "d/Qualified"];
  const cwd = scratchFolder(Object.fromEntries(others.map((name) => [`src/${name}.java`, ""])));
  const text = `package a; import b.Imported; import c.*;
    class Main { Near near; Starred.Inner inner; d.Qualified q; String s = "Quoted"; record Own() {} }`;
  const expected = ["a/Near", "b/Imported", "c/Starred", "d/Qualified"].map((name) => `src/${name}.java`);
  expect(filesNamedBy("src/a/Main.java", text, cwd).sort()).toEqual(expected);
});

test("without its image, asking for Java 25 says what to install", async () => {
  const copy = scratchFolder({});
  for (const path of ["dist/node", "package.json"]) cpSync(join(root, path), join(copy, path), { recursive: true });
  expect(await runProgram(process.execPath, [join(copy, "dist/node/vitrine.js"), "run", "--java", "25", "A"])).toEqual({
    stdout: "",
    stderr: expect.stringMatching(/^vitrine: .*without Java 25\. Install a JDK 25 .*VITRINE_JDK_25[^\n]*\n$/),
    status: 1,
  });
});

describe.skipIf(!hasJava25)("without --java", () => {
  test("a compact source file runs on 25, with the file beside it and with preview features", async () => {
    const cwd = scratchFolder({
      "Main.java": "void main() { IO.println(Size.of(Integer.parseInt(IO.readln()))); }",
      "Size.java": 'class Size { static String of(int n) { return n instanceof byte ? "small" : "large"; } }',
    });
    expect(await vitrine(["run", "--enable-preview", "Main.java"], { cwd, input: "200\n" })).toEqual(
      printed("large\n"),
    );
  });

  test("javac turns to 25 for a source that 17 refuses, and its class then runs there", async () => {
    const cwd = scratchFolder({ "A.java": "class A { void main() { IO.println(Runtime.version().feature()); } }" });
    expect(await vitrine(["javac", "A.java"], { cwd })).toEqual(printed(""));
    expect(await vitrine(["run", "A"], { cwd })).toEqual(printed("25\n"));
  });
});
