import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import { nodeHost, parseVmOptions, Tooling, Vm } from "../../dist/node/vm.js";
import type { Agent } from "../../src/agents/api/index.ts";
import { environment, type Outcome, removeFolder, TIMEOUT_MS, temporaryFolder } from "./commands.ts";
import type { Program } from "./programs.ts";

const SLICE_TICKS = 100_000;

/** Runs a program under an agent in this process, whose code is warm: a new process spends most of its time compiling. */
export async function runEmbedded(
  program: Program,
  classes: string,
  agent: Agent,
  agentOptions: string,
): Promise<Outcome> {
  const output: Record<1 | 2, Buffer[]> = { 1: [], 2: [] };
  let input = Buffer.from(program.input);
  const console = {
    write: (stream: 1 | 2, bytes: Uint8Array) => void output[stream].push(Buffer.from(bytes)),
    available: () => input.length || -1,
    read(into: Uint8Array) {
      const count = input.copy(into);
      input = input.subarray(count);
      return count || -1;
    },
  };
  const workingDirectory = temporaryFolder();
  const host = nodeHost({ console, workingDirectory, environment, timeZone: environment.TZ });
  const vm = new Vm({ host, options: parseVmOptions([...program.options, "-cp", classes]) });
  const tooling = new Tooling(vm, { log: (line: string) => console.write(2, Buffer.from(`${line}\n`)), post() {} });
  tooling.load(agent, agentOptions);
  vm.launch({ mode: "class", name: basename(program.name), args: program.args });
  const deadline = performance.now() + TIMEOUT_MS;
  try {
    for (;;) {
      const result = vm.run(SLICE_TICKS);
      const isLate = performance.now() > deadline;
      if (result.kind === "running" && !isLate) continue;
      const [stdout, stderr] = [output[1], output[2]].map((parts) => Buffer.concat(parts).toString());
      if (result.kind === "exited") return { stdout, stderr, status: (tooling.exitStatus ?? result.status) & 0xff };
      if (isLate || result.wakeInMs === undefined) return { stdout, stderr, status: "never ended" };
      await setTimeout(result.wakeInMs);
    }
  } finally {
    removeFolder(workingDirectory);
  }
}
