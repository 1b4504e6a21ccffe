import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect } from "vitest";
import { nodeHost, profileAgent, Tooling, Vm } from "../../dist/node/vm.js";
import { removeFolder, run, temporaryFolder } from "../harness/commands.ts";

/** A folder that lasts as long as the test file. */
export function scratchFolder() {
  const folder = temporaryFolder();
  afterAll(() => removeFolder(folder));
  return folder;
}

export async function javac(...args) {
  const { status, stderr } = await run(["javac", "-J-XX:TieredStopAtLevel=1", "-g", ...args]);
  if (status !== 0) throw new Error(`javac failed:\n${stderr}`);
}

export function writeSource(folder, name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** The line of a source that holds `text`. */
export function lineIn(path, text) {
  const index = readFileSync(path, "utf8")
    .split("\n")
    .findIndex((line) => line.includes(text));
  if (index < 0) throw new Error(`${path} has no line with ${text}`);
  return index + 1;
}

/** Runs programs in this process, under the virtual clock. `agents` are pairs of an agent and its options. */
export function runnerIn(folder, classPath = folder, release = 17) {
  const execute = (command, agents = [], vmOptions = {}) => {
    const result = { output: "", log: [] };
    const write = (_, bytes) => {
      result.output += Buffer.from(bytes);
    };
    const host = nodeHost({
      console: { write, read: () => -1, available: () => -1 },
      workingDirectory: folder,
      release,
    });
    const vm = new Vm({ host, options: { classPath, clock: "virtual", ...vmOptions } });
    const tooling = new Tooling(vm, { log: (line) => result.log.push(line), post: () => {} });
    for (const [agent, options] of agents) tooling.load(agent, options);
    const [name, ...args] = command.split(" ");
    vm.launch({ mode: "class", name, args });
    let status = vm.run(1_000_000);
    while (status.kind === "running") status = vm.run(1_000_000);
    expect(status, result.output).toEqual({ kind: "exited", status: 0 });
    const { ticks, threadSwitches, classesLoaded } = vm.stats();
    return { ...result, stats: { ticks, threadSwitches, classesLoaded } };
  };
  const profile = (command, options, others = [], vmOptions = {}) => {
    const result = execute(command, [[profileAgent, `${options},file=profile.json`], ...others], vmOptions);
    return { ...JSON.parse(readFileSync(join(folder, "profile.json"), "utf8")), run: result };
  };
  return { execute, profile };
}

/** Without its package. */
export const shortName = (method) => `${method.class.replace(/.*\./, "")}.${method.method}`;

/** By short name, over all overloads. */
export function callsOf({ methods }) {
  const calls = {};
  for (const method of methods) calls[shortName(method)] = (calls[shortName(method)] ?? 0) + method.calls;
  return calls;
}

export const rowOf = ({ methods }, name) => methods.find((method) => shortName(method) === name);

/** A line for each node: the names from its thread down to it, and its calls. */
export function pathsOf({ tree, methods, labels }) {
  const paths = [];
  tree.frame.forEach((frame, node) => {
    const name = frame < 0 ? labels[~frame].name : shortName(methods[frame]);
    paths.push(tree.parent[node] < 0 ? name : `${paths[tree.parent[node]]} > ${name}`);
  });
  return paths.map((path, node) => `${path} ${tree.calls[node]}`).filter((_, node) => tree.parent[node] >= 0);
}
