import type { Instruction } from "../../protocol/index.ts";

export interface ListingRow extends Instruction {
  key: string;
  /** The first instruction of a run that one source line made. */
  startsLine: boolean;
}

export function listingRows(instructions: Instruction[]): ListingRow[] {
  return instructions.map((instruction, i) => ({
    ...instruction,
    key: String(instruction.bci),
    startsLine: instruction.line !== undefined && instruction.line !== instructions[i - 1]?.line,
  }));
}

export interface Constant {
  /** The telling part, to fit a narrow panel: `println`, `System.out`. */
  brief: string;
  /** The class or member that it names, where it names one. */
  target?: { className: string; member?: string };
}

/** Reads javap's comment on an instruction. javap leaves out the class of a member of `ownClass`. */
export function parseConstant(comment: string, ownClass: string): Constant {
  const [, kind, rest = comment] = /^(\w+) (.*)$/s.exec(comment) ?? [];
  const binary = (name: string): string => name.replaceAll("/", ".");
  const simple = (name: string): string => name.slice(name.lastIndexOf("/") + 1);
  if (kind === "String") return { brief: `"${rest}"` };
  if (kind === "InvokeDynamic") return { brief: rest.split(":")[1] ?? rest };
  if (kind === "class" && !rest.startsWith('"')) return { brief: simple(rest), target: { className: binary(rest) } };
  if (kind !== "Method" && kind !== "InterfaceMethod" && kind !== "Field") return { brief: rest };

  const [qualified] = rest.replaceAll('"', "").split(":");
  const dot = qualified.lastIndexOf(".");
  const className = dot < 0 ? ownClass : binary(qualified.slice(0, dot));
  const member = qualified.slice(dot + 1);
  return { brief: kind === "Field" || member === "<init>" ? simple(qualified) : member, target: { className, member } };
}
