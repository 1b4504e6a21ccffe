import { type ExecFileOptions, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { root } from "./paths.ts";

/** A failure whose message tells the user all that they need, so no stack trace is shown. */
export class SetUpError extends Error {}

/** Runs a program to its end with no input, and gives what it printed. */
export async function capture(
  program: string,
  args: readonly string[],
  options: ExecFileOptions = {},
): Promise<{ stdout: string; stderr: string }> {
  const running = promisify(execFile)(program, args, { ...options, encoding: "utf8", maxBuffer: 64 * 2 ** 20 });
  running.child.stdin?.end();
  try {
    return await running;
  } catch (error) {
    const { message, stdout = "" } = error as Error & { stdout?: string };
    throw new SetUpError(`${message}${stdout}`.trim());
  }
}

/** Runs a program on this terminal, and gives its exit status. */
export async function run(program: string, args: readonly string[], env = process.env): Promise<number> {
  const [status] = await once(spawn(program, args, { cwd: root, env, stdio: "inherit" }), "exit");
  return status ?? 1;
}

/** Runs a script, given by its path from `node_modules`. */
export function runPackage(script: string, args: readonly string[], env = process.env): Promise<number> {
  return run(process.execPath, [join(root, "node_modules", script), ...args], env);
}

export function executableName(name: string): string {
  return process.platform === "win32" ? `${name}.exe` : name;
}

/** Every program of this name on `path`, in order. */
export function findOnPath(name: string, path = process.env.PATH ?? ""): string[] {
  return path
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, executableName(name)))
    .filter(isExecutable);
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The body of a script. Its result becomes the exit status. */
export async function script(body: () => Promise<number>): Promise<void> {
  try {
    process.exitCode = await body();
  } catch (error) {
    console.error(error instanceof SetUpError ? error.message : error);
    process.exitCode = 1;
  }
}
