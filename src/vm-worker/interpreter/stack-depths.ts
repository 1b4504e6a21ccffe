import type { ConstantPool } from "../../classfile/constant-pool.ts";
import { u2At } from "../../classfile/cursor.ts";
import { instructionLength, MNEMONICS, Opcode } from "../../classfile/opcodes.ts";
import { fallsThrough, jumpTargets, opcodeAt } from "../../classfile/stack-effects.ts";
import type { Code } from "../../classfile/types.ts";
import { langError } from "../runtime/requests.ts";
import { ARITHMETIC } from "./arithmetic.ts";
import type { Operation } from "./handlers.ts";
import { LOCKING } from "./locking.ts";
import { SHUFFLES, type Shuffle } from "./moves.ts";
import { OBJECT_ACCESS } from "./object-access.ts";
import { slotsOfCall } from "./signatures.ts";

const BY_NAME: Record<string, Operation | undefined> = { ...ARITHMETIC, ...OBJECT_ACCESS, ...LOCKING };

/** The bytecodes that are one operation, by opcode. */
export const OPERATIONS = MNEMONICS.map((name) => BY_NAME[name]);
export const SHUFFLE_OF = MNEMONICS.map((name) => (SHUFFLES as Record<string, Shuffle | undefined>)[name]);

/** How each bytecode changes the depth, where the constant pool has no say. */
const EFFECTS = Int8Array.from(MNEMONICS, (name, opcode) => {
  const [operation, shuffle] = [OPERATIONS[opcode], SHUFFLE_OF[opcode]];
  if (operation) return operation.operandWidths.reduce((effect, width) => effect - width, operation.resultWidth);
  if (shuffle) return shuffle.given - shuffle.taken;
  if (/^([ld](const|load)|ldc2)/.test(name)) return 2;
  if (/^(.const|.load|.ipush|ldc|dup)/.test(name)) return 1;
  if (/^([ld]store|[ld]return|if_|pop2)/.test(name)) return -2;
  return /^(.store|.return|if|pop|.+switch|athrow)/.test(name) ? -1 : 0;
});

export interface StackDepths {
  /** The slots on the operand stack before each bytecode, or -1 where there is none that can be reached. */
  readonly depths: Int32Array;
  /** 1 where control can arrive other than from the bytecode before. */
  readonly isTarget: Uint8Array;
}

function effectOf(bytecode: Uint8Array, bci: number, pool: ConstantPool): number {
  const opcode = bytecode[bci];
  if (opcode === Opcode.wide) return EFFECTS[bytecode[bci + 1]];
  if (opcode === Opcode.multianewarray) return 1 - bytecode[bci + 3];
  if (opcode < Opcode.getstatic || opcode > Opcode.invokedynamic) return EFFECTS[opcode];
  const descriptor = pool.descriptorOf(u2At(bytecode, bci + 1));
  if (opcode <= Opcode.putfield) {
    const width = descriptor === "J" || descriptor === "D" ? 2 : 1;
    const receiver = opcode >= Opcode.getfield ? 1 : 0;
    return (opcode === Opcode.getstatic || opcode === Opcode.getfield ? width : -width) - receiver;
  }
  const { parameters, result } = slotsOfCall(descriptor);
  return result - parameters - (opcode === Opcode.invokestatic || opcode === Opcode.invokedynamic ? 0 : 1);
}

/** 1 for the bytecodes after which another than the next may run. */
const TRANSFERS = Uint8Array.from(MNEMONICS, (name) =>
  Number(/^(if|goto|jsr|ret|athrow|wide)|switch|return/.test(name)),
);

type Reach = (bci: number, depth: number, jumped: boolean) => void;

/** Reaches the targets of such a bytecode, and says whether control also falls through to `next`. */
function followTransfer(bytecode: Uint8Array, bci: number, next: number, depth: number, reach: Reach): boolean {
  const opcode = opcodeAt(bytecode, bci);
  const isSubroutineCall = opcode === Opcode.jsr || opcode === Opcode.jsr_w;
  for (const target of jumpTargets(bytecode, bci)) reach(target, depth + Number(isSubroutineCall), true);
  // A subroutine that never returns may be called from the last instruction.
  if (isSubroutineCall && next < bytecode.length) reach(next, depth, true);
  return fallsThrough(opcode);
}

/** Follows every path through a method. It refuses code whose stack does not add up, which could not be decoded. */
export function stackDepths(code: Code, pool: ConstantPool, methodName: () => string): StackDepths {
  const { bytecode } = code;
  const depths = new Int32Array(bytecode.length).fill(-1);
  const isTarget = new Uint8Array(bytecode.length);
  const work: number[] = [];
  const refuse = (fault: string): never => {
    throw langError("VerifyError", `${fault} in ${methodName()}`);
  };
  const reach: Reach = (bci, depth, jumped) => {
    if (bci < 0 || bci >= bytecode.length) refuse("Control flow leaves the code");
    if (depth < 0 || depth > code.maxStack) refuse(`Operand stack ${depth < 0 ? "underflow" : "overflow"}`);
    if (jumped) isTarget[bci] = 1;
    if (depths[bci] < 0) work.push(bci);
    else if (depths[bci] !== depth) refuse(`Inconsistent stack height at ${bci}`);
    depths[bci] = depth;
  };
  reach(0, 0, true);
  for (const handler of code.handlers) reach(handler.handlerBci, 1, true);
  for (let start = work.pop(); start !== undefined; start = work.pop()) {
    // Most bytecodes only lead to the next, so a run of them needs no work list.
    for (let bci = start, depth = depths[bci]; ; ) {
      const opcode = bytecode[bci];
      if (opcode > Opcode.jsr_w) refuse(`Bad instruction ${opcode}`);
      depth += opcode < Opcode.getstatic ? EFFECTS[opcode] : effectOf(bytecode, bci, pool);
      if (depth < 0) refuse("Operand stack underflow");
      const next = bci + instructionLength(bytecode, bci);
      if (TRANSFERS[opcode] && !followTransfer(bytecode, bci, next, depth, reach)) break;
      if (depths[next] !== -1 || depth > code.maxStack) {
        reach(next, depth, false);
        break;
      }
      depths[next] = depth;
      bci = next;
    }
  }
  return { depths, isTarget };
}
