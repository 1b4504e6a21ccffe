import type { ConstantPool } from "../../classfile/constant-pool.ts";
import { s2At, s4At, u2At } from "../../classfile/cursor.ts";
import { instructionLength, MNEMONICS, Opcode, readSwitch } from "../../classfile/opcodes.ts";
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

/** The target of a conditional branch, `goto` or `jsr`; -1 for other bytecodes. */
export function branchTarget(bytecode: Uint8Array, bci: number): number {
  const opcode = bytecode[bci];
  if (opcode >= Opcode.goto_w) return bci + s4At(bytecode, bci + 1);
  const branches = (opcode >= Opcode.ifeq && opcode <= Opcode.jsr) || opcode >= Opcode.ifnull;
  return branches ? bci + s2At(bytecode, bci + 1) : -1;
}

function fallsThrough(bytecode: Uint8Array, bci: number): boolean {
  const opcode = bytecode[bci] === Opcode.wide ? bytecode[bci + 1] : bytecode[bci];
  if (opcode === Opcode.goto || opcode === Opcode.goto_w || opcode === Opcode.athrow) return false;
  return opcode < Opcode.ret || opcode > Opcode.return;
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
  const reach = (bci: number, depth: number, jumped: boolean): void => {
    if (bci < 0 || bci >= bytecode.length) refuse("Control flow leaves the code");
    if (depth < 0 || depth > code.maxStack) refuse(`Operand stack ${depth < 0 ? "underflow" : "overflow"}`);
    if (jumped) isTarget[bci] = 1;
    if (depths[bci] < 0) work.push(bci);
    else if (depths[bci] !== depth) refuse(`Inconsistent stack height at ${bci}`);
    depths[bci] = depth;
  };
  reach(0, 0, true);
  for (const handler of code.handlers) reach(handler.handlerBci, 1, true);
  for (let bci = work.pop(); bci !== undefined; bci = work.pop()) {
    const opcode = bytecode[bci];
    if (opcode > Opcode.jsr_w) refuse(`Bad instruction ${opcode}`);
    const depth = depths[bci] + effectOf(bytecode, bci, pool);
    if (depth < 0) refuse("Operand stack underflow");
    const isSubroutineCall = opcode === Opcode.jsr || opcode === Opcode.jsr_w;
    const target = branchTarget(bytecode, bci);
    if (target !== -1) reach(target, depth + Number(isSubroutineCall), true);
    if (opcode === Opcode.tableswitch || opcode === Opcode.lookupswitch) {
      const { targets, defaultTarget } = readSwitch(bytecode, bci);
      for (const each of [...targets, defaultTarget]) reach(each, depth, true);
    }
    const next = bci + instructionLength(bytecode, bci);
    // A subroutine that never returns may be called from the last instruction.
    if (isSubroutineCall ? next < bytecode.length : fallsThrough(bytecode, bci)) reach(next, depth, isSubroutineCall);
  }
  return { depths, isTarget };
}
