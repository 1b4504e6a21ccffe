import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import { nodeHost, parseVmOptions, Tooling, Vm } from "../../dist/node/vm.js";
import type { Agent } from "../../src/agents/api/index.ts";
import { environment, type Outcome, removeFolder, TIMEOUT_MS } from "./commands.ts";
import type { Program } from "./programs.ts";

const SLICE_TICKS = 1_000_000;

export interface Embedding {
  readonly options?: readonly string[];
  readonly agent?: Agent;
  readonly agentOptions?: string;
  /** More agents, each with its options. */
  readonly agents?: readonly [Agent, string][];
}

export interface Execution {
  readonly outcome: Outcome;
  readonly ticks: number;
  /** For each turn: the tick at which it began, and its thread, numbered by first appearance. */
  readonly schedule: readonly string[];
}

function recordTurns(vm): string[] {
  const turns: string[] = [];
  const numbers = new Map();
  const pickNext = vm.scheduler.pickNext.bind(vm.scheduler);
  vm.scheduler.pickNext = () => {
    const thread = pickNext();
    if (thread && !numbers.has(thread)) numbers.set(thread, numbers.size);
    if (thread) turns.push(`${vm.scheduler.state.ticks} ${numbers.get(thread)}`);
    return thread;
  };
  return turns;
}

/**
 * Runs a program in this process, whose code is warm: a new process spends most of its time compiling. Each run of a
 * program has the same working folder and entropy, so only its options can make it differ.
 */
export async function runEmbedded(
  program: Pick<Program, "name"> & Partial<Program>,
  classes: string,
  { options = [], agent, agentOptions, agents = [] }: Embedding = {},
): Promise<Execution> {
  const output: Record<1 | 2, Buffer[]> = { 1: [], 2: [] };
  let input = Buffer.from(program.input ?? "");
  const console = {
    write: (stream: 1 | 2, bytes: Uint8Array) => void output[stream].push(Buffer.from(bytes)),
    available: () => input.length || -1,
    read(into: Uint8Array) {
      const count = input.copy(into);
      input = input.subarray(count);
      return count || -1;
    },
  };
  const workingDirectory = `${classes}.work`;
  // SecureRandom seeds itself from the names in the temporary folder, which other tests would change.
  const temporary = `${classes}.tmp`;
  for (const folder of [workingDirectory, temporary]) mkdirSync(folder);
  let draws = 0;
  const entropy = (into: Uint8Array) =>
    into.set(createHash("shake128", { outputLength: into.length }).update(`${draws++}`).digest());
  const host = nodeHost({
    release: program.release,
    console,
    workingDirectory,
    environment,
    entropy,
    timeZone: environment.TZ,
  });
  const places = ["-cp", classes, `-Djava.io.tmpdir=${temporary}`];
  const vm = new Vm({ host, options: parseVmOptions([...places, ...(program.options ?? []), ...options]) });
  const tooling = new Tooling(vm, { log: (line: string) => console.write(2, Buffer.from(`${line}\n`)), post() {} });
  if (agent) tooling.load(agent, agentOptions);
  for (const each of agents) tooling.load(...each);
  const schedule = recordTurns(vm);
  vm.launch({ mode: "class", name: basename(program.name), args: program.args ?? [] });
  const deadline = performance.now() + TIMEOUT_MS;
  try {
    for (;;) {
      const result = vm.run(SLICE_TICKS);
      const isLate = performance.now() > deadline;
      if (result.kind === "running" && !isLate) continue;
      const [stdout, stderr] = [output[1], output[2]].map((parts) => Buffer.concat(parts).toString());
      const status = result.kind === "exited" ? (tooling.exitStatus ?? result.status) & 0xff : "never ended";
      if (result.kind === "exited" || isLate || result.wakeInMs === undefined)
        return { outcome: { stdout, stderr, status }, ticks: vm.stats().ticks, schedule };
      await setTimeout(result.wakeInMs);
    }
  } finally {
    [workingDirectory, temporary].forEach(removeFolder);
  }
}
