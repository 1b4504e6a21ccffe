// `@argfiles`, in the syntax of the `java` launcher.

import { readFileSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { CommandError, reasonOf } from "./failure.ts";

/** It ends at its closing quote, or else with its line. A backslash can carry it over to the next. */
const QUOTED = /(?<quote>["'])(?<inside>(?:\\(?:[\r\n]\s*|.)|(?!\k<quote>)[^\\\r\n])*)\k<quote>?/g;
const COMMENT_OR_ARGUMENT = new RegExp(`#.*|(?:${QUOTED.source}|[^ \\t\\f\\r\\n"'#])+`, "g");
const ESCAPES: Record<string, string | undefined> = { n: "\n", r: "\r", t: "\t", f: "\f" };

function unescaped(text: string): string {
  return text.replace(/\\(?:[\r\n]\s*|(.))/g, (_, letter = "") => ESCAPES[letter] ?? letter);
}

export function splitArgumentFile(text: string): string[] {
  return (text.match(COMMENT_OR_ARGUMENT) ?? [])
    .filter((each) => !each.startsWith("#"))
    .map((each) => each.replace(QUOTED, (_whole, _quote, inside) => unescaped(inside)));
}

function readArgumentFile(path: string): string[] {
  try {
    return splitArgumentFile(legacyHookDecode(readFileSync(path)));
  } catch (error) {
    throw new CommandError(`Cannot read @${path}: ${reasonOf(error)}.`);
  }
}

/** Replaces each `@FILE` by the arguments in it, and `@@x` by `@x`. The program's own arguments are left alone. */
export function expandArgumentFiles(args: readonly string[], namesProgram: (args: string[]) => boolean): string[] {
  const expanded: string[] = [];
  for (const argument of args) {
    if (!/^@./s.test(argument) || expanded.includes("--disable-@files") || namesProgram(expanded))
      expanded.push(argument);
    else if (argument.startsWith("@@")) expanded.push(argument.slice(1));
    else expanded.push(...readArgumentFile(argument.slice(1)));
  }
  return expanded;
}
