// The diagnostic commands, as `jcmd` has them.

import type { Vm } from "../vm.ts";
import { ArgumentError } from "./arguments.ts";
import { type Command, CommandError, type Context, defineCommand, helpFor, toggle } from "./command.ts";
import { GC_COMMANDS } from "./gc-commands.ts";
import { asText } from "./text.ts";
import { VM_COMMANDS } from "./vm-commands.ts";

export { CommandError };

const help = defineCommand(
  {
    name: "help",
    description: "List the commands, or describe one.",
    impact: "Low",
    parameters: [
      { name: "command", type: "STRING", isPositional: true, description: "The command to describe" },
      toggle("-all", "List the commands with what they do"),
    ],
  },
  (_, { command, "-all": all }) => {
    if (command !== "") return helpFor(commandNamed(command));
    return asText([
      "The following commands are available:",
      ...COMMANDS.map(({ name, description }) => (all ? `${name}\n\t${description}` : name)),
      "",
      "For more information about a specific command use 'help <command>'.",
    ]);
  },
);

export const COMMANDS: readonly Command[] = [...GC_COMMANDS, ...VM_COMMANDS, help].sort((left, right) =>
  left.name < right.name ? -1 : 1,
);

export function commandNamed(name: string): Command {
  const command = COMMANDS.find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (command) return command;
  throw new CommandError(`Unknown diagnostic command '${name}'. Type 'help' for a list.`);
}

/**
 * Gives the command's output, or throws `CommandError`. A line may be pasted from a shell, with `jcmd PID` before it.
 * The usual `collect` is for between slices.
 */
export function runCommand(
  vm: Vm,
  line: string,
  collect: Context["collect"] = (cause) => vm.collector.collect(cause),
): string {
  const [, name, rest] = /^\s*(?:jcmd(?:\s+\d+)?(?:\s+|$))?(\S*)\s*(.*?)\s*$/s.exec(line) as RegExpExecArray;
  const command = name === "" ? help : commandNamed(name);
  if (/^(-h|--?help)$/.test(rest)) return helpFor(command);
  try {
    return command.run({ vm, collect }, rest);
  } catch (error) {
    throw error instanceof ArgumentError ? new CommandError(error.message) : error;
  }
}
