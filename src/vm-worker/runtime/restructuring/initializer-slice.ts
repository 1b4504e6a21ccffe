// The part of a static initializer that gives added fields their values, and leaves the others alone.

import { readCode } from "../../../classfile/attributes.ts";
import { u2At } from "../../../classfile/cursor.ts";
import { slotsOf } from "../../../classfile/descriptors.ts";
import { instructionLength, Opcode } from "../../../classfile/opcodes.ts";
import { readClassFile } from "../../../classfile/reader.ts";
import { isLocalLoad, isLocalStore, jumpTargets, localSlot, opcodeAt } from "../../../classfile/stack-effects.ts";
import type { ClassFile, Code, MethodInfo } from "../../../classfile/types.ts";
import { stackDepths } from "../../interpreter/stack-depths.ts";

function instructionStarts({ bytecode }: Code): number[] {
  const bcis: number[] = [];
  for (let bci = 0; bci < bytecode.length; bci += instructionLength(bytecode, bci)) bcis.push(bci);
  return bcis;
}

/** The instructions of each outermost statement: the stack is empty between two, and no jump or `try` crosses. */
function statementsOf(classFile: ClassFile, code: Code): number[][] {
  const { depths } = stackDepths(code, classFile.constantPool, () => "<clinit>");
  const bcis = instructionStarts(code);
  const isInside = new Uint8Array(code.bytecode.length + 1);
  for (const bci of bcis) {
    for (const target of jumpTargets(code.bytecode, bci))
      isInside.fill(1, Math.min(bci, target) + 1, Math.max(bci + 1, target));
  }
  for (const { startBci, handlerBci } of code.handlers) isInside.fill(1, startBci + 1, handlerBci + 1);
  const statements: number[][] = [];
  for (const bci of bcis) {
    if (depths[bci] === 0 && !isInside[bci]) statements.push([]);
    statements.at(-1)?.push(bci);
  }
  return statements;
}

/** The class's own members that these instructions name with that opcode. */
function ownMembers(classFile: ClassFile, { bytecode }: Code, bcis: readonly number[], opcode: number): string[] {
  const members = bcis
    .filter((bci) => bytecode[bci] === opcode)
    .map((bci) => classFile.constantPool.member(u2At(bytecode, bci + 1)));
  return members.filter(({ className }) => className === classFile.name).map(({ name }) => name);
}

/** A copy of the class file whose initializer has only the statements for these fields, and sets no other. */
export function sliceInitializer(classFile: ClassFile, initializer: MethodInfo, fields: readonly string[]): ClassFile {
  const copy = readClassFile(classFile.bytes.slice());
  const code = readCode(copy, initializer) as Code;
  const { bytecode } = code;
  const isAdded = (name: string): boolean => fields.includes(name);
  const setsOnlyAdded = (info: MethodInfo): boolean => {
    const body = readCode(classFile, info);
    const set = body ? ownMembers(classFile, body, instructionStarts(body), Opcode.putstatic) : [];
    return set.length > 0 && set.every(isAdded);
  };
  const helpers = classFile.methods.filter(setsOnlyAdded).map(({ name }) => name);

  // From the end, so that it is known which local variables the statements that stay will read.
  const neededSlots = new Set<number>();
  for (const bcis of statementsOf(copy, code).reverse()) {
    const slots = (uses: (opcode: number) => boolean): number[] =>
      bcis.filter((bci) => uses(opcodeAt(bytecode, bci))).map((bci) => localSlot(bytecode, bci));
    const [loaded, stored] = [slots((opcode) => isLocalLoad(opcode) || opcode === Opcode.iinc), slots(isLocalStore)];
    const set = ownMembers(copy, code, bcis, Opcode.putstatic);
    const isForAdded =
      set.length > 0
        ? set.some(isAdded)
        : ownMembers(copy, code, bcis, Opcode.getstatic).some(isAdded) ||
          ownMembers(copy, code, bcis, Opcode.invokestatic).some((name) => helpers.includes(name));
    const onlySetsOld = set.length > 0 && stored.length === 0;
    if (isForAdded || (!onlySetsOld && [...loaded, ...stored].some((slot) => neededSlots.has(slot)))) {
      if (!bcis.some((bci) => jumpTargets(bytecode, bci).length > 0))
        for (const slot of stored) neededSlots.delete(slot);
      for (const slot of loaded) neededSlots.add(slot);
      for (const bci of bcis) {
        if (ownMembers(copy, code, [bci], Opcode.putstatic).every(isAdded)) continue;
        const isWide = slotsOf(copy.constantPool.descriptorOf(u2At(bytecode, bci + 1))) === 2;
        bytecode.set([isWide ? Opcode.pop2 : Opcode.pop, Opcode.nop, Opcode.nop], bci);
      }
    } else {
      skip(code, bcis);
    }
  }
  return copy;
}

/** The code keeps its length and its handlers, which must still find a stack that adds up. */
function skip({ bytecode, handlers }: Code, bcis: readonly number[]): void {
  const last = bcis[bcis.length - 1];
  const end = last + instructionLength(bytecode, last);
  bytecode.fill(Opcode.nop, bcis[0], end);
  for (const { handlerBci } of handlers) if (bcis.includes(handlerBci)) bytecode[handlerBci] = Opcode.athrow;
  const length = end - bcis[0];
  if (end === bytecode.length) bytecode[bcis[0]] = Opcode.return;
  else if (length >= 3) bytecode.set([Opcode.goto, length >> 8, length], bcis[0]);
}
