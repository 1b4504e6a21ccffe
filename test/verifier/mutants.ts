// Seeded damage to class files.

import { attributeBytes, readCode } from "../../src/classfile/attributes.ts";
import { Tag } from "../../src/classfile/constant-pool.ts";
import { instructionLength, Opcode } from "../../src/classfile/opcodes.ts";
import { readClassFile } from "../../src/classfile/reader.ts";
import { jumpTargets } from "../../src/classfile/stack-effects.ts";
import { testMethod } from "../../src/classfile/test-method.ts";
import type { ClassFile, Code } from "../../src/classfile/types.ts";
import { type Sample, Task, type Trial } from "./trials.ts";

export class Dice {
  private state: number;

  constructor(seed: number) {
    this.state = seed;
  }

  below(bound: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * bound);
  }

  pick<T>(choices: ArrayLike<T>): T {
    return choices[this.below(choices.length)];
  }
}

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const codesOf = (classFile: ClassFile) => classFile.methods.flatMap((method) => readCode(classFile, method) ?? []);
const indicesOf = ({ constantPool }: ClassFile) => Array.from({ length: constantPool.count }, (_, index) => index);

function startsOf({ bytecode }: Code): number[] {
  const starts = [];
  for (let bci = 0; bci < bytecode.length; bci += Math.max(1, instructionLength(bytecode, bci) || 1)) starts.push(bci);
  return starts;
}

/** What is unreadable cannot run, and so cannot loop. */
function mayLoop(bytes: Uint8Array): boolean {
  try {
    return codesOf(readClassFile(bytes)).some(
      (code) =>
        code.handlers.some(({ endBci, handlerBci }) => handlerBci < endBci && !onlyStores(code, handlerBci, endBci)) ||
        startsOf(code).some(
          (bci) =>
            instructionLength(code.bytecode, bci) > 999 || jumpTargets(code.bytecode, bci).some((to) => to <= bci),
        ),
    );
  } catch {
    return false;
  }
}

/** javac lets a `finally` cover the store of its own exception. */
function onlyStores({ bytecode }: Code, from: number, to: number): boolean {
  return bytecode[from] === Opcode.astore && to === from + 2;
}

function taskFor(name: string, bytes: Uint8Array): number {
  return /^(Specimen|Test$)/.test(name) && !mayLoop(bytes) ? Task.run : Task.link;
}

/** Whether version 49 allows all of its constants and calls. */
function couldBeOld(classFile: ClassFile): boolean {
  const pool = classFile.constantPool;
  const callsInterfaceDirectly = (code: Code) =>
    startsOf(code).some(
      (bci) =>
        [Opcode.invokestatic, Opcode.invokespecial].includes(code.bytecode[bci] as 183) &&
        pool.tag(viewOf(code.bytecode).getUint16(bci + 1)) === Tag.InterfaceMethodref,
    );
  return (
    indicesOf(classFile).every((index) => pool.tag(index) < Tag.MethodHandle) &&
    !codesOf(classFile).some(callsInterfaceDirectly)
  );
}

const OPCODES = Object.values(Opcode);
const lengthOf = (opcode: number) => instructionLength(Uint8Array.of(opcode), 0);

function changeCode(dice: Dice, classFile: ClassFile, code: Code): string {
  const { bytes, constantPool: pool } = classFile;
  const { bytecode, handlers } = code;
  const view = viewOf(bytes);
  const base = bytecode.byteOffset - bytes.byteOffset;
  const starts = startsOf(code);
  const bci = dice.pick(starts);
  const opcode = bytecode[bci];
  const length = instructionLength(bytecode, bci);
  const constantLike = (index: number) =>
    dice.pick(indicesOf(classFile).filter((each) => pool.tag(each) === pool.tag(index)));
  const maps = attributeBytes(classFile, code, "StackMapTable");
  const choice = dice.below(16);
  if (choice === 0) {
    const at = base - dice.pick([8, 6]);
    view.setUint16(at, Math.max(0, view.getUint16(at) - 1));
    return `limit at ${at}`;
  }
  if (choice <= 2 && handlers.length > 0) {
    const column = dice.below(4);
    const at = base + bytecode.length + 2 + dice.below(handlers.length) * 8 + column * 2;
    view.setUint16(at, column === 3 ? constantLike(classFile.thisClassIndex) : bci + Number(dice.below(8) === 0));
    return `handler at ${at}`;
  }
  if (choice <= 5 && maps && classFile.majorVersion >= 50) {
    const at = dice.below(maps.length);
    maps[at] = dice.pick([dice.below(9), maps[at] + 1, maps[at] - 1, dice.below(256)]);
    return `stack map byte ${at}`;
  }
  if (choice <= 9 && length === 3 && jumpTargets(bytecode, bci).length > 0)
    view.setInt16(base + bci + 1, dice.pick(starts) - bci);
  else if (choice <= 9 && length >= 3 && opcode >= Opcode.getstatic)
    view.setUint16(base + bci + 1, constantLike(view.getUint16(base + bci + 1)));
  else if (choice <= 10 && length > 1) bytecode[bci + 1 + dice.below(length - 1)] += dice.pick([-1, 1, 128]);
  else if (choice === 11) bytecode.fill(Opcode.nop, bci, bci + length);
  else if (choice === 12) bytecode[bci] = dice.pick([dice.pick(OPCODES), 240 + dice.below(16)]);
  else {
    const alike = OPCODES.filter((each) => lengthOf(each) === length && (choice === 13 || Math.abs(each - opcode) < 6));
    bytecode[bci] = dice.pick(alike) ?? Opcode.nop;
  }
  return `instruction at ${base}+${bci}`;
}

/** One method is changed, and the class may be given an older version. */
export function codeMutant(dice: Dice, { name, bytes: original }: Sample): Trial[] {
  const bytes = new Uint8Array(original);
  const parsed = readClassFile(bytes);
  const majorVersion = couldBeOld(parsed) ? dice.pick([49, 49, 50, parsed.majorVersion]) : parsed.majorVersion;
  viewOf(bytes).setUint16(6, majorVersion);
  const classFile = { ...parsed, majorVersion };
  const codes = codesOf(classFile);
  if (codes.length === 0) return [];
  const [code] = [dice.pick(codes), dice.pick(codes), dice.pick(codes)].sort(
    (a, b) => b.bytecode.length - a.bytecode.length,
  );
  const label = `${name}, version ${majorVersion}, ${changeCode(dice, classFile, code)}`;
  return [{ name, bytes, label, task: taskFor(name, bytes), hasOneFault: true }];
}

/** Anything may be changed: a constant, a count, a length, a flag, the version. */
export function fileMutant(dice: Dice, { name, bytes: original }: Sample): Trial {
  let bytes = new Uint8Array(original);
  const { constantPool: pool } = readClassFile(original);
  const inOutline = () => pool.end + dice.below(bytes.length - pool.end);
  const inConstant = () => pool.offsetOf(1 + dice.below(pool.count - 1)) - 1 + dice.below(5);
  const at = Math.max(0, dice.pick([inOutline, inOutline, inConstant, () => dice.below(bytes.length)])());
  const choice = dice.below(20);
  if (choice === 0) bytes = bytes.slice(0, at);
  else if (choice === 1)
    bytes = Uint8Array.from([...bytes.subarray(0, at), ...bytes.subarray(at + dice.pick([-1, 1]))]);
  else if (choice === 2) bytes[7] = 44 + dice.below(20);
  else if (choice < 6) bytes[at] ^= 1 << dice.below(8);
  else if (choice < 8) bytes[at] = dice.pick("/;[.<()LV\0\xc0\xff").charCodeAt(0);
  else
    bytes[at] = dice.pick([0, bytes[at] + 1, bytes[at] - 1, dice.below(20), dice.below(pool.count), dice.below(256)]);
  return { name, bytes, label: `${name}, change ${choice} at ${at}`, task: taskFor(name, bytes) };
}

/** A random method with subroutines, which no compiler of today writes. Each block but the first is one. */
export function subroutineTrial(dice: Dice): Trial {
  const blocks = 2 + dice.below(3);
  const bytecode: number[] = [];
  const entries: number[] = [];
  const statements: number[] = [];
  const jumps: [number, () => number][] = [];
  const jump = (opcode: number, target: () => number) => jumps.push([bytecode.push(opcode, 0, 0) - 3, target]);
  let isBalanced = true;
  for (let block = 0; block < blocks; block++) {
    const address = dice.below(12) === 0 ? dice.below(8) : 4 + block;
    entries.push(bytecode.length);
    if (block > 0) bytecode.push(Opcode.astore, address);
    else bytecode.push(Opcode.iconst_1, Opcode.istore_1, Opcode.aconst_null, Opcode.astore_2);
    for (let count = dice.below(5); count >= 0; count--) {
      const [slot, here] = [dice.below(4), statements.push(bytecode.length)];
      const choice = dice.below(14);
      if (choice < 5 && (block + 1 < blocks || dice.below(10) === 0)) {
        const callee = Math.min(blocks - 1, block + 1 + dice.below(2));
        jump(Opcode.jsr, () => entries[callee]);
      } else if (choice < 7) {
        bytecode.push(Opcode.iload_0);
        jump(Opcode.ifeq, () => (dice.below(3) === 0 ? dice.pick(statements) : statements[here]));
      } else {
        const stores = [
          [Opcode.iconst_2, Opcode.istore, slot],
          [Opcode.aconst_null, Opcode.astore, slot],
          [Opcode.lconst_1, Opcode.lstore, slot],
          [Opcode.new, 0, 7, Opcode.astore, slot],
        ];
        const others = [[Opcode.iinc, 1, 5], [Opcode.aload_2, Opcode.pop], [Opcode.iconst_0], [Opcode.pop]];
        isBalanced &&= choice !== 13;
        bytecode.push(...dice.pick(choice < 10 ? stores : others.slice(0, choice === 13 ? 4 : 2)));
      }
    }
    statements.push(bytecode.length);
    if (block === 0 || dice.below(8) === 0) bytecode.push(Opcode.iload_1, Opcode.ireturn);
    else bytecode.push(Opcode.ret, dice.below(8) === 0 ? address - 1 : address);
  }
  const code = Uint8Array.from([...bytecode, Opcode.pop, Opcode.iload_0, Opcode.ireturn]);
  for (const [at, target] of jumps) viewOf(code).setInt16(at + 1, target() - at);
  const handler = { startBci: dice.pick(statements), endBci: bytecode.length, handlerBci: bytecode.length };
  const handlers = dice.below(3) === 0 ? [handler] : [];
  const [{ bytes }] = testMethod({ descriptor: "(I)I", maxLocals: 8, bytecode: [...code], handlers });
  const label = `subroutines ${code.join(" ")} ${JSON.stringify(handlers)}`;
  // A subroutine that changes the stack's height verifies, but the interpreter refuses it.
  return { name: "Test", bytes, label, task: isBalanced ? taskFor("Test", bytes) : Task.link, hasOneFault: true };
}
