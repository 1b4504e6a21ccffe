import type { DiagnosticCommand } from "../../protocol/index.ts";

export interface Completion {
  name: string;
  description: string;
  /** The whole line with it. */
  line: string;
}

/** What the line's last word could become: a command, or one of the command's options. */
export function completionsOf(line: string, commands: DiagnosticCommand[]): Completion[] {
  const start = line.search(/\S*$/);
  const [before, word] = [line.slice(0, start), line.slice(start).toLowerCase()];
  const [first, ...given] = before.trim().toLowerCase().split(/\s+/);
  const namesCommand = first === "" || (first === "help" && given.length === 0);
  const choices = namesCommand ? commands : (commands.find(({ name }) => name.toLowerCase() === first)?.options ?? []);
  const matching = (test: (name: string) => boolean): typeof choices =>
    choices.filter(({ name }) => test(name.toLowerCase()) && !given.includes(name.toLowerCase()));
  const starting = matching((name) => name.startsWith(word));
  return (starting.length > 0 ? starting : matching((name) => name.includes(word))).map(({ name, description }) => ({
    name,
    description,
    line: before + name,
  }));
}

/** The line as far as all of its completions agree. */
export function completed(line: string, completions: Completion[]): string {
  let common = completions.at(0)?.line ?? "";
  while (!completions.every((each) => each.line.startsWith(common))) common = common.slice(0, -1);
  return completions.length === 1 || common.length >= line.length ? common : line;
}
