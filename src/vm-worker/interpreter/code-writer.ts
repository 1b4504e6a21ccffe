import { CODE, POSITIONS_START } from "../memory/layout.ts";
import type { Memory } from "../memory/memory.ts";
import type { Op } from "./handlers.ts";
import { Instruction } from "./instruction.ts";

/** A method has up to three decoded forms. They share its frame layout, so a frame can move between them. */
export const Variant = {
  /** What runs as a rule. An instruction may stand for several bytecodes. */
  fused: 0,
  /** An instruction for each bytecode, for stepping. Its branches lead back into the fused code. */
  plain: 1,
  /** Like the plain code, but a frame stays in it, and its returns are patched. For frames whose pop is watched. */
  watched: 2,
} as const;
export type Variant = (typeof Variant)[keyof typeof Variant];

/** Stands for the bci of the instruction that locks a synchronized method's monitor. */
export const PROLOGUE = -1;

/** In a native method, the position of the instruction that returns the result. */
export const NATIVE_RETURN = 1;

export const VARIANT_SHIFT = 28;

/**
 * Where an instruction's position lies: a word with its method's id and its variant, then in sixteen bits each, plus
 * one, the bci of its first bytecode and that of the bytecode that can throw or call.
 */
export function positionAddress(pc: number): number {
  return POSITIONS_START + ((pc - CODE.start) >> 1);
}

/** Writes one method's instructions, from `entry` on. */
export class CodeWriter {
  readonly entry: number;
  nextPc: number;
  /** In words. */
  private nextPosition: number;
  private readonly i32: Int32Array;
  private readonly tag: number;

  constructor(memory: Memory, entry: number, methodId: number, variant: Variant) {
    this.i32 = memory.i32;
    this.nextPosition = positionAddress(entry) >> 2;
    this.tag = methodId | (variant << VARIANT_SHIFT);
    this.entry = entry;
    this.nextPc = entry;
  }

  write(startBci: number, bci: number, op: Op, a = 0, b = 0, c = 0, x = 0, y = 0): number {
    const { i32 } = this;
    const pc = this.nextPc;
    const at = pc >> 2;
    i32[at] = op | (a << 16);
    i32[at + 1] = b | (c << 16);
    i32[at + 2] = x;
    i32[at + 3] = y;
    const position = this.nextPosition;
    this.nextPosition += 2;
    i32[position] = this.tag;
    i32[position + 1] = (startBci + 1) | ((bci + 1) << 16);
    this.nextPc = pc + Instruction.size;
    return pc;
  }
}
