import type { Vm } from "../vm.ts";
import { type ArgumentSpec, parseArguments } from "./arguments.ts";
import { asText } from "./text.ts";

/** The message is for the user. */
export class CommandError extends Error {}

export interface Parameter extends ArgumentSpec {
  readonly description: string;
}

export interface Context {
  readonly vm: Vm;
  /** Runs a full collection. It may throw to have the command started again, so it comes before any side effect. */
  collect(cause: string): void;
}

export interface Command {
  readonly name: string;
  readonly description: string;
  readonly impact: string;
  readonly parameters: readonly Parameter[];
  /** Takes what follows the name, and gives the output. */
  run(context: Context, line: string): string;
}

export function defineCommand<const Parameters extends readonly Parameter[]>(
  description: Omit<Command, "run"> & { readonly parameters: Parameters },
  run: (context: Context, values: ReturnType<typeof parseArguments<Parameters>>) => string,
): Command {
  return { ...description, run: (context, line) => run(context, parseArguments(line, description.parameters, " ")) };
}

/** An option that is off unless it is given. */
export function toggle<const Name extends string>(
  name: Name,
  description: string,
): Parameter & { name: Name; type: "BOOLEAN" } {
  return { name, type: "BOOLEAN", description };
}

function describeParameter({ name, description, type, isMandatory, defaultValue }: Parameter): string {
  const usual = defaultValue ?? (type === "BOOLEAN" ? "false" : "no default value");
  return `\t${name} : ${isMandatory ? "" : "[optional]"} ${description} (${type}, ${usual})`;
}

export function helpFor({ name, description, impact, parameters }: Command): string {
  const positional = parameters.filter(({ isPositional }) => isPositional);
  const options = parameters.filter(({ isPositional }) => !isPositional);
  const syntax = [
    name,
    ...(options.length > 0 ? ["[options]"] : []),
    ...positional.map((each) => (each.isMandatory ? `<${each.name}>` : `[<${each.name}>]`)),
  ];
  const section = (title: string, listed: readonly Parameter[]): string[] =>
    listed.length > 0 ? ["", title, ...listed.map(describeParameter)] : [];
  return asText([
    name,
    description,
    "",
    `Impact: ${impact}`,
    "",
    `Syntax: ${syntax.join(" ")}`,
    ...section("Arguments:", positional),
    ...section("Options: (each is written as <key> or <key>=<value>)", options),
  ]);
}
