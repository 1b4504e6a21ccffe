import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { DEFAULT_RELEASE, type JavaRelease } from "../../src/vm-worker/host/java-release.ts";
import { jdkTool } from "../../tools/jdk/installed.ts";
import { presentJdk } from "../../tools/jdk/toolchain.ts";
import { root } from "../../tools/paths.ts";

export interface Outcome {
  readonly stdout: string;
  readonly stderr: string;
  /** The exit status, or the signal that ended the command. */
  readonly status: number | string;
}

export const JAVA = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-OmitStackTraceInFastThrow"];
/** 17's tools are those on `PATH`. */
const jdk25 = presentJdk(25);

/** Tests of Java 25 are skipped on a machine that has no JDK 25. */
export const hasJava25 = jdk25 !== undefined;

export function hostTool(name: "java" | "javac", release: JavaRelease): string {
  return release === 25 && jdk25 ? jdkTool(jdk25, name) : name;
}

/** Runs every case of the matrices, where a usual run takes a share of each. */
export const isExhaustive = Boolean(process.env.VITRINE_ALL_VARIATIONS);

export const VITRINE = [process.execPath, join(root, "dist/node/vitrine.js")];

export const TIMEOUT_MS = Number(process.env.VITRINE_TEST_TIMEOUT_MS ?? 170_000);

/** A locale and a zone of our own, and none of the variables that make a JVM take or announce more options. */
export const environment = { PATH: process.env.PATH, HOME: process.env.HOME, LC_ALL: "C.UTF-8", TZ: "Europe/Lisbon" };

export function temporaryFolder(): string {
  return realpathSync(mkdtempSync(join(tmpdir(), "vitrine-test-")));
}

export function removeFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
}

/** Runs a command in an empty working folder of its own. */
export async function run([command, ...args]: readonly string[], input = ""): Promise<Outcome> {
  const cwd = temporaryFolder();
  const child = spawn(command, args, { cwd, env: environment, timeout: TIMEOUT_MS, killSignal: "SIGKILL" });
  // A program need not read its input.
  child.stdin.on("error", () => {}).end(input);
  try {
    const [stdout, stderr, status] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close").then(([code, signal]) => code ?? signal),
    ]);
    return { stdout, stderr, status };
  } finally {
    removeFolder(cwd);
  }
}

/** Compiles with the host's javac, with the tables of lines and variables. */
export async function compile(sources: readonly string[], classes: string, release = DEFAULT_RELEASE): Promise<void> {
  const { status, stderr } = await run([
    hostTool("javac", release),
    "-J-XX:TieredStopAtLevel=1",
    ...javacArguments(sources, classes),
  ]);
  if (status !== 0) throw new Error(`javac failed:\n${stderr}`);
}

export function javacArguments(sources: readonly string[], classes: string): string[] {
  return ["-g", "-encoding", "UTF-8", "-d", classes, ...sources];
}
