import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../tools/scratch.ts";
import { printed, runProgram, vitrine } from "./command.ts";

const greeting = `public class Greeting {
    public static void main(String[] args) {
        System.out.println("""
            café €""");
    }
}
`;
const windows1252 = Buffer.from(greeting.replace("€", "\x80"), "latin1");

function run(files: Record<string, string | Uint8Array>, typed: string) {
  return vitrine(["run", ...typed.split(" ")], { cwd: scratchFolder(files) });
}

describe("vitrine run File.java", () => {
  test("runs the first class with its arguments, variable names and class path, and leaves no file", async () => {
    const cwd = scratchFolder({
      "Helper.java": 'package lib; public class Helper { public static String word = "helped"; }',
      "src/Main.java": `package any.where;
        class Start {
          public static void main(String[] args) {
            System.out.println(lib.Helper.word + " " + new Pair(args[0], args[1]));
            String nothing = null;
            nothing.length();
          }
        }
        record Pair(String first, String second) {
          public static void main(String[] args) {}
        }`,
    });
    execFileSync("javac", ["-d", "classes", "Helper.java"], { cwd });
    const before = readdirSync(cwd, { recursive: true });
    expect(await vitrine(["run", "-cp", "classes", "src/Main.java", "a", "-b"], { cwd })).toEqual({
      stdout: "helped Pair[first=a, second=-b]\n",
      stderr: `Exception in thread "main" java.lang.NullPointerException: Cannot invoke "String.length()" because "nothing" is null
\tat any.where.Start.main(Main.java:6)\n`,
      status: 1,
    });
    expect(readdirSync(cwd, { recursive: true })).toEqual(before);
  });

  test("a class for a newer Java names its version and the --release, to javac and to the VM", async () => {
    const cwd = scratchFolder({ "Future.java": "class Future {}", "User.java": "class User extends Future {}" });
    execFileSync("javac", ["-J-XX:TieredStopAtLevel=1", "-d", "lib", "Future.java"], { cwd });
    const file = join(cwd, "lib/Future.class");
    writeFileSync(file, readFileSync(file).fill(65, 7, 8));
    for (const main of ["Future", "User.java"]) {
      expect(await vitrine(["run", "--java", "17", "-cp", "lib", main], { cwd })).toMatchObject({
        stderr: expect.stringMatching(/version 65\.0.*compiled for Java 21.*--release 17/s),
        status: 1,
      });
    }
  });

  test.each([
    ["a byte-order mark, CRLF and another name", "Mon-Été.java", `\ufeff${greeting.replaceAll("\n", "\r\n")}`, ""],
    ["UTF-16 and an extension in capitals", "GREETING.JAVA", Buffer.from(`\ufeff${greeting}`, "utf16le"), ""],
    ["Windows-1252", "Greeting.java", windows1252, "--encoding windows-1252 "],
    ["a #! line", "greet", `#!/usr/bin/env -S vitrine run --source 17\n${greeting}`, "--source 17 "],
  ])("reads a file with %s", async (_, name, content, options) => {
    expect(await run({ [name]: content }, options + name)).toEqual(printed("café €\n"));
  });

  test.each([
    ["bytes that are not UTF-8", windows1252, "A.java", /^A\.java:4: error: .*UTF-8.*--encoding/s],
    ["an unknown encoding", greeting, "--encoding klingon A.java", /^vitrine: .*klingon[^\n]*\n$/],
    [
      "a compile error",
      "class A {\n  int i = nope;\n}",
      "--java 17 A.java",
      /^A\.java:2: error: cannot find symbol\n.*nope;\n +\^/,
    ],
    ["newer Java", 'void main() {\n  System.out.println("");\n}', "--java 17 A.java", /^A\.java:1: error: .*Java 25/s],
    ["no main method", "class A {}", "A.java", /^vitrine: A\.java has no method public static void main/],
    ["a missing file", "", "B.java", /^vitrine: Cannot read B\.java: no such file or directory\.\n$/],
  ])("names the cause: %s", async (_, content, typed, message) => {
    expect(await run({ "A.java": content }, typed)).toEqual({
      stdout: "",
      stderr: expect.stringMatching(message),
      status: 1,
    });
  });
});

describe("vitrine javac", () => {
  test("reads the JARs of CLASSPATH, and writes javac's bytes", async () => {
    const cwd = scratchFolder({
      "a/A.java": "class A { static final int N = 7; }",
      "B.java": "class B { int n = A.N; }",
    });
    execFileSync("javac", ["a/A.java"], { cwd });
    execFileSync("jar", ["--create", "--file", "a.jar", "-C", "a", "A.class"], { cwd });
    const options = { cwd, env: { CLASSPATH: "*" } };
    expect(await vitrine(["javac", "-J-Xmx200m", "-d", "ours", "B.java"], options)).toEqual(printed(""));
    await runProgram("javac", ["-d", "theirs", "B.java"], options);
    expect(readFileSync(join(cwd, "ours/B.class"))).toEqual(readFileSync(join(cwd, "theirs/B.class")));
  });

  test.each(["-cp lib/* A.java", "--nonsense"])("fails as javac does: %s", async (typed) => {
    const cwd = scratchFolder({ "A.java": "class A { int i = nope; }" });
    const args = typed.split(" ");
    const [ours, theirs] = await Promise.all([
      vitrine(["javac", "--java=17", ...args], { cwd }),
      runProgram("javac", args, { cwd }),
    ]);
    expect(ours).toEqual(theirs);
    expect(ours.status).not.toBe(0);
  });
});
