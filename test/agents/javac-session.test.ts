import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { beforeAll, expect, test } from "vitest";
import { compilePrograms, sourceOf } from "./support/javac.ts";
import { JavacClient, ProgramClient, settings } from "./support/sessions.ts";

const reference = compilePrograms(["Lambdas"]);
const library = compilePrograms(["Calls", "Generator"]);
const user = "class User { public static void main(String[] args) { System.out.println(Calls.fib(10)); } }";
const byName = (classes) => Object.fromEntries(classes.map((each) => [each.name, each]));

let javac = null;
beforeAll(async () => {
  javac = new JavacClient();
  javac.send({ type: "warmUp", release: 17 });
  await javac.next("ready");
});

test("reports an error, and then writes the same classes as javac on HotSpot", async () => {
  const source = sourceOf("Lambdas");
  const broken = await javac.compile({ "Lambdas.java": source.replace(".sum()", ".toList().getFirst()") });
  expect(broken).toMatchObject({
    success: false,
    diagnostics: [{ path: "Lambdas.java", range: { caret: { line: 23 } } }],
  });
  const fixed = await javac.compile({ "Lambdas.java": source, "notes.txt": "ignored" });
  expect(fixed.mainClasses).toEqual(["Lambdas"]);
  expect(byName(fixed.classes)).toEqual(byName(reference.classes));
});

test("compiles against a JAR, finds its main class, and runs with it", async () => {
  const path = join(library.folder, "calls.jar");
  const classFiles = library.classes.map(({ name }) => `${name}.class`);
  execFileSync("jar", ["cfe", path, "Calls", ...classFiles], { cwd: library.folder });
  const jar = { path: "lib/my calls.jar", content: new Uint8Array(readFileSync(path)) };
  const { classes, mainClasses } = await javac.compile({ "User.java": user, [jar.path]: jar.content });
  expect(mainClasses).toEqual(["User", "Calls"]);
  const launch = { mode: "run", mainClass: "User", classes, files: [jar], settings: { ...settings, jars: [jar.path] } };
  const program = new ProgramClient(launch.settings);
  await program.next("ready");
  await program.launch(launch).stands();
  expect(program.text("stdout")).toBe("55\n");
  expect((await javac.compile({ "User.java": user })).success).toBe(false);
});

test("takes a class file under any name", async () => {
  const result = await javac.compile({ "User.java": user, "Calls (1).class": byName(library.classes).Calls.bytes });
  expect(result).toMatchObject({ success: true, mainClasses: ["User", "Calls"] });
});

test.each([
  ["lib/broken.jar", /^lib\/broken.jar is not a readable JAR/],
  ["Broken.class", /^Broken.class is not a valid class file/],
])("names a damaged %s", async (path, message) => {
  const { diagnostics } = await javac.compile({ "User.java": "class User {}", [path]: "not what its name says" });
  expect(diagnostics).toMatchObject([{ severity: "error", message: expect.stringMatching(message) }]);
});

test("compiles only the newest of the requests that wait", async () => {
  for (const id of [-1, -2]) javac.send({ type: "compile", id, files: [] });
  expect(await javac.next("superseded", "compiled")).toEqual({ type: "superseded", id: -1 });
  expect(await javac.next("compiled")).toMatchObject({ id: -2, result: { success: true, classes: [] } });
});

test("runs annotation processors, and compiles a program without tests that have errors", async () => {
  const jar = zipSync({
    "Generator.class": byName(library.classes).Generator.bytes,
    "META-INF/services/javax.annotation.processing.Processor": strToU8("Generator"),
  });
  const files = { "p.jar": jar, "A.java": "@Deprecated class A { Made made; }", "T.java": "class T { Absent a; }" };
  const result = await javac.compile(files, { tests: ["T.java"] });
  expect(result).toMatchObject({ success: true, withoutTests: true });
  expect(result.diagnostics).toMatchObject([{ message: "saw A" }, { severity: "error", path: "T.java" }]);
  expect(byName(result.classes).Made.sourcePath).toBe(".vitrine/generated/Made.java");
  expect(result.generated[1]).toEqual({ path: ".vitrine/generated/made.txt", content: strToU8("A") });

  const failed = await javac.compile({ "p.jar": jar, "Bad.java": "@Deprecated class Bad {}" });
  expect(failed.diagnostics.at(-1).message).toMatch(/^an annotation processor failed: .*no Bad\n\tat Generator/);
});
