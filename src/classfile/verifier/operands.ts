// What the instructions take from the stack, where the constant pool has no say.

import { MNEMONICS, type Mnemonic, Opcode } from "../opcodes.ts";
import { Item } from "../stack-maps.ts";
import { componentOf, type Type } from "./value-types.ts";

export const PRIMITIVES: Readonly<Record<string, number | undefined>> = {
  I: Item.int,
  J: Item.long,
  F: Item.float,
  D: Item.double,
};

function operandsOf(name: Mnemonic): string {
  const value = { l: "J", f: "F", d: "D", a: "R" }[name[0] as string] ?? "I";
  if (/^.aload$/.test(name)) return `${name[0]}I`;
  if (/^.astore$/.test(name)) return `${name[0]}I${name[0] === "a" ? "O" : value}`;
  if (/^.(add|sub|mul|div|rem|and|or|xor|cmp.?)$|^if_i/.test(name)) return value + value;
  if (/^.u?sh[lr]$/.test(name)) return `${value}I`;
  if (/^(if.*null|monitor.+)$/.test(name)) return "R";
  if (/^.(neg|2.|store.*|return)$|^if..$/.test(name)) return value;
  if (/^(.+switch|a?newarray)$/.test(name)) return "I";
  if (/^(checkcast|instanceof)$/.test(name)) return "O";
  return name === "arraylength" ? "?" : name.startsWith("if_a") ? "RR" : "";
}

const OPERANDS: (string | undefined)[] = [];

/**
 * The deepest first. Beside `PRIMITIVES`, `O` is an object, `R` a reference that need not be initialized, a small
 * letter an array as the mnemonics name it, and `?` any array.
 */
export function operandLetters(opcode: number): string {
  OPERANDS[opcode] ??= operandsOf(MNEMONICS[opcode]);
  return OPERANDS[opcode];
}

export function isArrayOf(letter: string, type: Type): boolean {
  if (typeof type !== "string") return type === Item.null;
  if (letter === "?") return type[0] === "[";
  if (letter === "a") return componentOf(type) !== undefined;
  return type === `[${letter === "l" ? "J" : letter.toUpperCase()}` || (letter === "b" && type === "[Z");
}

/** The groups of slots that an instruction moves as one, from the top. No `long` or `double` may straddle two. */
export const SLOT_GROUPS: Readonly<Record<number, readonly number[] | undefined>> = {
  [Opcode.pop]: [1],
  [Opcode.pop2]: [2],
  [Opcode.dup]: [1],
  [Opcode.dup_x1]: [1, 1],
  [Opcode.dup_x2]: [1, 2],
  [Opcode.dup2]: [2],
  [Opcode.dup2_x1]: [2, 1],
  [Opcode.dup2_x2]: [2, 2],
  [Opcode.swap]: [1, 1],
};

/** The letter of the local that a load, a store or `iinc` names. */
export function localLetter(opcode: number): string {
  if (opcode === Opcode.iinc) return "I";
  const offset = opcode - (opcode >= Opcode.istore ? Opcode.istore : Opcode.iload);
  return "IJFDR"[offset < 5 ? offset : (offset - 5) >> 2];
}
