import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { root } from "../../tools/paths.ts";
import { bin, type Options, printed, runProgram, startVitrine, vitrine } from "./command.ts";

const cwd = mkdtempSync(join(tmpdir(), "vitrine é "));

beforeAll(() => {
  const env = { ...process.env, LC_ALL: "C.UTF-8" };
  mkdirSync(join(cwd, "lib"));
  writeFileSync(join(cwd, "Extra.java"), "class Extra {}");
  writeFileSync(join(cwd, "données.txt"), "été\n");
  execFileSync("javac", ["-d", ".", join(root, "test/cli/fixtures/Probe.java")], { cwd, env });
  execFileSync("javac", ["-d", "extra", "Extra.java"], { cwd, env });
  execFileSync("jar", ["--create", "--file", "lib/app.jar", "--main-class", "Probe", "Probe.class"], { cwd, env });
});
afterAll(() => rmSync(cwd, { recursive: true }));

const run = (typed: string, options?: Options) => vitrine(["run", ...typed.split(" ")], { cwd, ...options });
const start = (typed: string) => startVitrine(["run", ...typed.split(" ")], { cwd });
/** `$0` and `$1` in the script are the command. */
const shell = (script: string) => runProgram("sh", ["-c", script, process.execPath, bin], { cwd });

describe("gives java's output and status", () => {
  test.each([
    "Probe args -x  é😀 --help",
    "-Da=b=é -Dflag Probe properties a flag absent user.dir user.name user.home java.class.path",
    "Probe file données.txt",
    "Probe exit 259",
    "Probe throw",
    "Absent",
    "-cp extra Probe",
    "-cp lib/*:extra Probe properties java.class.path",
    "-cp ignored -jar lib/app.jar properties java.class.path",
    "-jar absent.jar",
    "-jar données.txt",
    "-ea Probe assertions",
    "-ea -da:Probe -esa Probe assertions",
    "-Xbootclasspath/a:extra Probe loader Extra",
    "Probe opened",
    "--add-opens java.base/java.lang=ALL-UNNAMED Probe opened",
    "-Xmx16m Probe allocate 20000000",
  ])("%s", async (typed) => {
    const [ours, theirs] = await Promise.all([run(typed), runProgram("java", typed.split(" "), { cwd })]);
    expect(ours).toEqual(theirs);
  });
});

describe("options", () => {
  test("CLASSPATH and other variables are read, and java need not be on PATH", async () => {
    const env = { CLASSPATH: "lib/*", PATH: "", JAVA_HOME: "" };
    expect(await run("Probe properties java.class.path", { env })).toEqual(printed("lib/app.jar\n"));
    expect(await run("Probe environment WORD", { env: { WORD: "été" } })).toEqual(printed("été\n"));
  });

  test("an unknown option ends the run before the program starts", async () => {
    const result = await run("-XX:+UseMagic Probe args");
    expect(result).toEqual({ stdout: "", stderr: expect.stringContaining("-XX:+UseMagic"), status: 1 });
  });

  test("-Xss sets how deep a thread can go", async () => {
    const [small, large] = await Promise.all([run("-Xss256k Probe depth"), run("-Xss4m Probe depth")]);
    expect(Number(large.stdout) / Number(small.stdout)).toBeCloseTo(16, -1);
  });

  test("-verbose logs classes and collections", async () => {
    const { stdout } = await run("-verbose:class -verbose:gc Probe gc");
    expect(stdout).toMatch(/class,load\] java\.lang\.Object source: /);
    expect(stdout).toMatch(/class,load\] Probe source: file:/);
    expect(stdout).toMatch(/System\.gc\(\)/);
  });

  test("one seed and a virtual clock give one execution", async () => {
    const [first, again, other] = await Promise.all(
      [7, 7, 8].map((n) => run(`--seed ${n} --clock=virtual Probe time`)),
    );
    expect(first.stdout).toMatch(/^\d+ \d+\n$/);
    expect(again).toEqual(first);
    expect(other.stdout).not.toBe(first.stdout);
  });

  test("--stats is written at System.exit too, and counts forced collections", async () => {
    const { status } = await run("--stats=stats.json -XX:GCEveryBytes=16k -XX:+VerifyAfterGC Probe exit 3");
    const stats = JSON.parse(readFileSync(join(cwd, "stats.json"), "utf8"));
    expect(status).toBe(3);
    expect(stats.ticks).toBeGreaterThan(10_000);
    expect(stats.classesLoaded).toBeGreaterThan(300);
    expect(stats.collections).toBeGreaterThan(3);
    expect(stats.threadSwitches).toBeGreaterThan(0);
  });

  test("a --stats file that cannot be written is found before the run", async () => {
    const stderr = "vitrine: Cannot write --stats to absent/stats.json: no such file or directory.\n";
    expect(await run("--stats=absent/stats.json Probe args")).toEqual({ stdout: "", stderr, status: 1 });
  });
});

describe("standard streams", () => {
  const megabytes = "0123456789abcdé\n".repeat(200_000);

  test("input from a pipe arrives whole", async () => {
    const { stdout, status } = await run("Probe copy", { input: megabytes });
    expect([status, stdout === megabytes]).toEqual([0, true]);
  });

  test("input can be a file, /dev/null, or a pipe opened by name", async () => {
    const stdio: Options["stdio"] = [openSync(join(cwd, "données.txt"), "r"), "pipe", "pipe"];
    expect(await run("Probe copy", { stdio })).toEqual(printed("été\n"));
    expect(await run("Probe copy", { stdio: ["ignore", "pipe", "pipe"] })).toEqual(printed(""));
    expect(await shell('echo piped | "$0" "$1" run Probe stream /dev/stdin')).toEqual(printed("piped\n"));
  });

  test("available() sees input that is already there", async () => {
    expect(await run("Probe available", { input: "12345" })).toEqual(printed("5\n"));
  });

  test("a program that reads no input leaves it for the next", async () => {
    expect(await shell('echo left | { "$0" "$1" run Probe args; cat; }')).toEqual(printed("[]\nleft\n"));
  });

  test("waiting for input blocks one thread, and open input does not delay the exit", async () => {
    const { child, printed: hasPrinted, ended } = start("Probe ask");
    await hasPrinted("name?");
    child.stdin.write("Ada\n");
    expect(await ended).toEqual(printed("name?\nhello Ada\n"));
  });

  test("a slow reader loses nothing", async () => {
    writeFileSync(join(cwd, "large.txt"), megabytes);
    const result = await shell(
      '"$0" "$1" run Probe stream large.txt | { head -c 1; sleep 0.3; cat; } | cmp - large.txt',
    );
    expect(result).toEqual(printed(""));
  });

  test("a reader that has gone is an IOException", async () => {
    const { stderr } = await shell('"$0" "$1" run Probe flood | head -c 1');
    expect(stderr).toBe("java.io.IOException: Broken pipe\n");
  });
});

test.each([
  ["SIGINT", "spin", 130],
  ["SIGTERM", "sleep", 143],
  ["SIGHUP", "read", 129],
] as const)("%s runs the shutdown hooks of a program in a %s", async (signal, activity, status) => {
  const { child, printed: hasPrinted, ended } = start(`Probe hook ${activity}`);
  await hasPrinted("ready\n");
  child.kill(signal);
  expect(await ended).toEqual({ stdout: "ready\nhook ran\n", stderr: "", status });
});
