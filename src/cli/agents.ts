import { accessSync, constants } from "node:fs";
import { register } from "node:module";
import { pathToFileURL } from "node:url";
import type { Agent } from "../agents/api/index.ts";
import { profileAgent } from "../agents/profile/index.ts";
import { stressAgent } from "../agents/stress/index.ts";
import { threadDumpAgent } from "../agents/thread-dump/index.ts";
import { traceAgent } from "../agents/trace/index.ts";
import type { Outlet } from "../vm-worker/tooling/agent-state.ts";
import { Tooling } from "../vm-worker/tooling/tooling.ts";
import type { Vm } from "../vm-worker/vm.ts";
import type { HookData } from "./agent-hooks.ts";
import type { AgentOption } from "./arguments.ts";
import { CommandError, reasonOf } from "./failure.ts";
import { writeAll } from "./host/node-file-system.ts";
import { agentHooksScript } from "./installation.ts";

/** `import()`, which code that was loaded as a plain script does not have. */
export type ImportModule = (url: string) => Promise<{ default?: Partial<Agent> }>;

const builtIn: ReadonlyMap<string, Agent> = new Map([
  ["trace", traceAgent],
  ["profile", profileAgent],
  ["stress", stressAgent],
  ["JVMTIagent", stressAgent],
]);

/** Finds every agent, and runs the modules of the user's. */
export async function findAgents(options: readonly AgentOption[], importModule: ImportModule): Promise<Found[]> {
  const found: Found[] = [];
  for (const option of options) {
    const agent = option.kind === "agentlib" ? builtIn.get(option.name) : await importAgent(option, importModule);
    if (!agent) {
      throw new CommandError(
        `There is no agent "${option.name}". The built-in ones: ${[...builtIn.keys()].join(", ")}.`,
      );
    }
    found.push({ agent, option });
  }
  return found;
}

export interface Found {
  readonly agent: Agent;
  readonly option: AgentOption;
}

/** There is no page to post to. */
const terminal: Outlet = { log: (line) => write(2, Buffer.from(`${line}\n`)), post() {} };

/** Loads the agents in order, before the VM starts or, with none, at any time. */
export function attachAgents(vm: Vm, found: readonly Found[], outlet = terminal): Tooling {
  const tooling = new Tooling(vm, outlet);
  tooling.load(threadDumpAgent);
  for (const { agent, option } of found) {
    try {
      tooling.load(agent, option.options);
    } catch (error) {
      throw refusal(option, error);
    }
  }
  return tooling;
}

function write(stream: 1 | 2, bytes: Uint8Array): void {
  try {
    writeAll(stream, bytes, null);
  } catch {
    // As with System.out, a reader that has gone is no reason to stop.
  }
}

let prepared = false;

function prepareForUserModules(apiUrl: string): void {
  if (prepared) return;
  prepared = true;
  register<HookData>(pathToFileURL(agentHooksScript), { data: { apiUrl } });
  // A worker's own streams wait for its event loop, which stands still while the VM runs.
  for (const stream of [1, 2] as const) {
    process[stream === 1 ? "stdout" : "stderr"].write = (text: string | Uint8Array): boolean => {
      write(stream, Buffer.from(text));
      return true;
    };
  }
}

async function importAgent(option: AgentOption, importModule: ImportModule): Promise<Agent> {
  const { agentOf, apiModuleUrl } = await import("../agents/support/agent-module.ts");
  try {
    accessSync(option.name, constants.R_OK);
    if (/\.(so|dylib|dll)$/.test(option.name)) throw new Error("an agent is a .js or .ts module, not a native library");
    prepareForUserModules(apiModuleUrl());
    return agentOf(await importModule(pathToFileURL(option.name).href));
  } catch (error) {
    throw refusal(option, error);
  }
}

function refusal({ kind, name }: AgentOption, error: unknown): CommandError {
  return new CommandError(`-${kind}:${name}: ${error instanceof Error ? reasonOf(error) : String(error)}`);
}
