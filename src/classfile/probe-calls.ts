// A probe in bytecode: it pushes a number, and calls a static method `(I)V` of a class that the VM never loads.

import { type ConstantPool, Tag } from "./constant-pool.ts";
import { s2At, u2At } from "./cursor.ts";
import { Opcode } from "./opcodes.ts";
import type { PoolWriter } from "./writer.ts";

const PROBES_CLASS = "vitrine/Probes";

export const PROBE_BYTES = 6;

export type ProbeName = "rootEntry" | "markerEntry" | "methodEntry" | "methodExit" | "point";

export interface ProbeCall {
  readonly name: ProbeName;
  /** A method's id, or a point's number. */
  readonly operand: number;
}

export function writeProbeCall(pool: PoolWriter, { name, operand }: ProbeCall): number[] {
  const [push, pushed] = operand <= 0x7fff ? [Opcode.sipush, operand] : [Opcode.ldc_w, pool.integer(operand)];
  const callee = pool.member(Tag.Methodref, PROBES_CLASS, name, "(I)V");
  return [push, pushed >> 8, pushed & 0xff, Opcode.invokestatic, callee >> 8, callee & 0xff];
}

/** The probe that starts at an instruction, if one does. */
export function readProbeCall(pool: ConstantPool, bytecode: Uint8Array, bci: number): ProbeCall | undefined {
  const push = bytecode[bci];
  if ((push !== Opcode.sipush && push !== Opcode.ldc_w) || bytecode[bci + 3] !== Opcode.invokestatic) return undefined;
  const { className, name } = pool.member(u2At(bytecode, bci + 4));
  if (className !== PROBES_CLASS) return undefined;
  const operand = push === Opcode.sipush ? s2At(bytecode, bci + 1) : pool.integer(u2At(bytecode, bci + 1));
  return { name: name as ProbeName, operand };
}
