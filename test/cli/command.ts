import { type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { root } from "../../tools/paths.ts";

export const bin = join(root, "dist/node/vitrine.js");

export interface Options extends SpawnOptions {
  input?: string | Uint8Array;
}

/** Starts a program, which is killed when the test ends. */
export function startProgram(program: string, args: string[], options: Options = {}) {
  const { CLASSPATH, JAVA_TOOL_OPTIONS, ...inherited } = process.env;
  const child = spawn(program, args, { ...options, env: { ...inherited, LC_ALL: "C.UTF-8", ...options.env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const seen = { stdout: "", stderr: "" };
  child.stdout?.setEncoding("utf8").on("data", (text) => (seen.stdout += text));
  child.stderr?.setEncoding("utf8").on("data", (text) => (seen.stderr += text));
  // A program need not read its input.
  child.stdin?.on("error", () => {});
  const ended = once(child, "close").then(([status, signal]) => ({ ...seen, status: status ?? signal }));
  return {
    child,
    ended,
    /** Gives the output so far, once it holds `text`. */
    async printed(text: string, stream: "stdout" | "stderr" = "stdout") {
      while (!seen[stream].includes(text)) {
        const result = await Promise.race([once(child[stream], "data"), ended]);
        if ("status" in result) throw new Error(`It ended before printing "${text}": ${JSON.stringify(result)}`);
      }
      return seen[stream];
    },
  };
}

export function runProgram(program: string, args: string[], options: Options = {}) {
  const { child, ended } = startProgram(program, args, options);
  child.stdin?.end(options.input);
  return ended;
}

export const startVitrine = (args: string[], options?: Options) =>
  startProgram(process.execPath, [bin, ...args], options);

export const vitrine = (args: string[], options?: Options) => runProgram(process.execPath, [bin, ...args], options);

export const printed = (stdout: string) => ({ stdout, stderr: "", status: 0 });
