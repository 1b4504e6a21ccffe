// `-XX:CompileCommand`: how one is written, and which methods it names.

import type { CompileCommand } from "../options.ts";

const KINDS = ["compileonly", "exclude", "dontinline", "inline"] as const;

/** A class, then `::`, a dot, a comma or a space, then a method and perhaps its descriptor. */
const PATTERN = /^(\*?[^\s,:(*]*\*?)(?:::|[.,\s])(\*?[^\s,.:(*]*\*?)[\s,]*(\(\S*)?$/;

/** Or what is wrong with it. */
export function parseCompileCommand(text: string): CompileCommand | string {
  const [, word, pattern] = /^(\w*)[,\s]*(.*)$/s.exec(text.trim()) as string[];
  const kind = KINDS.find((each) => each === word.toLowerCase());
  if (kind === undefined) return `a command is ${KINDS.join(", ")} or quiet`;
  const [, type, method, descriptor = ""] = PATTERN.exec(pattern === "*" ? "*::*" : pattern) ?? [];
  if (!type || !method) return "a pattern is Class::method, and either name may start or end with *";
  return {
    kind,
    text,
    className: type.replaceAll(".", "/"),
    methodName: method,
    descriptor: descriptor.replaceAll(".", "/"),
  };
}

function fits(pattern: string, name: string): boolean {
  const core = pattern.replaceAll("*", "");
  if (pattern.startsWith("*")) return pattern.endsWith("*") ? name.includes(core) : name.endsWith(core);
  return pattern.endsWith("*") ? name.startsWith(core) : name === core;
}

interface NamedMethod {
  readonly owner: { readonly name: string };
  readonly name: string;
  readonly descriptor: string;
}

export function namesMethod(command: CompileCommand, { owner, name, descriptor }: NamedMethod): boolean {
  return (
    fits(command.className, owner.name) && fits(command.methodName, name) && descriptor.startsWith(command.descriptor)
  );
}
