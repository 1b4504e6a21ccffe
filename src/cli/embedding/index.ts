// dist/node/index.js: what `vitrine-jvm` exports.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { OptionError } from "../../vm-worker/command-options.ts";
import { ImageError } from "../../vm-worker/host/image-file-system.ts";
import { Vm } from "../../vm-worker/index.ts";
import { attachAgents, findAgents } from "../agents.ts";
import { parseArguments, type RunCommand } from "../arguments.ts";
import { CommandError } from "../failure.ts";
import { nodeHost } from "../host/node-host.ts";
import { toVmPath } from "../host/paths.ts";
import { type HostOn, runPlan } from "../launch-plan.ts";
import { type start as Start, StartError } from "./api.ts";
import { EmbeddedVm } from "./embedded-vm.ts";
import { OpenFiles } from "./open-files.ts";
import { Streams } from "./streams.ts";

export { StartError };

export const start: typeof Start = async (args, settings = {}) => {
  const files = new OpenFiles();
  const streams = new Streams(settings);
  try {
    const command = commandOf(args);
    const found = await findAgents(command.agents, (url) => import(url));
    const variables = Object.entries(settings.env ?? process.env);
    const machine: HostOn = (release) =>
      nodeHost({
        release,
        root: files.fileSystem,
        console: streams,
        workingDirectory: workingDirectory(settings.cwd ?? "."),
        environment: Object.fromEntries(
          variables.flatMap(([name, value]) => (value === undefined ? [] : [[name, value]])),
        ),
      });
    const { host, options, launch } = await runPlan(command, machine);
    const vm = new Vm({ host, options });
    streams.connect();
    const embedded = new EmbeddedVm(vm, (outlet) => attachAgents(vm, found, outlet), streams, files);
    vm.launch(launch);
    return embedded;
  } catch (error) {
    files.closeAll();
    if (!(error instanceof OptionError || error instanceof CommandError || error instanceof ImageError)) throw error;
    throw new StartError(`${streams.kept(2)}${error.message}`);
  }
};

function commandOf(args: readonly string[]): RunCommand {
  if (!Array.isArray(args) || args.some((argument) => typeof argument !== "string")) {
    throw new TypeError('start takes the arguments of "vitrine run" as an array of strings, such as ["Hello.java"].');
  }
  const command = parseArguments(["run", ...args]);
  if (command.kind !== "run") throw new OptionError(`--${command.kind} runs no program.`);
  if (command.statsPath !== undefined) throw new OptionError("--stats is for the command line. Call stats().");
  // It would hook the module loader and the console of the whole process.
  const byPath = command.agents.find(({ kind }) => kind === "agentpath");
  if (byPath) throw new OptionError(`-agentpath is for the command line. Import ${byPath.name}, and call attach().`);
  return command;
}

function workingDirectory(cwd: string): string {
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw new CommandError(`cwd: ${cwd} is not a folder.`);
  return toVmPath(resolve(cwd));
}
