// What type inference asks of every instruction, reachable or not (JVMS 4.9.1), in the words of HotSpot's old verifier.

import { MAX_DIMENSIONS } from "../descriptors.ts";
import { NEWARRAY_TYPES, Opcode, readSwitch } from "../opcodes.ts";
import { isLocalLoad, isLocalStore, jumpTargets, localSlot, opcodeAt } from "../stack-effects.ts";
import { isWide } from "../stack-maps.ts";
import { superclassNamed } from "./hierarchy.ts";
import { localLetter, PRIMITIVES } from "./operands.ts";
import { isSorted, type Subject } from "./subject.ts";
import { dimensionsOf } from "./value-types.ts";

export function usesLocal(opcode: number): boolean {
  return isLocalLoad(opcode) || isLocalStore(opcode) || opcode === Opcode.iinc || opcode === Opcode.ret;
}

export function localWidth(opcode: number): number {
  return opcode !== Opcode.ret && isWide(PRIMITIVES[localLetter(opcode)]) ? 2 : 1;
}

function switchFault(subject: Subject, bci: number): string | false {
  const { keys, targets, defaultTarget } = readSwitch(subject.bytecode, bci);
  if (subject.hasBadPadding(bci)) return "Non zero padding bytes in switch";
  if (!isSorted(keys)) return "Unsorted lookup switch";
  if (!subject.starts[defaultTarget]) return "Illegal default target in switch";
  return targets.some((target) => !subject.starts[target]) && "Illegal branch in tableswitch";
}

function callFault(subject: Subject, bci: number): string | false {
  const { bytecode, classFile, hierarchy } = subject;
  const { className, name, descriptor } = subject.pool.member(subject.constantIndex(bci));
  const isSpecial = bytecode[bci] === Opcode.invokespecial;
  if (name === "<init>") return !isSpecial && "Must call initializers using invokespecial";
  if (name[0] === "<") return "Illegal call to internal method";
  if (isSpecial && className !== classFile.name && !superclassNamed(hierarchy.self, className))
    return "Illegal use of nonvirtual function call";
  if (bytecode[bci] !== Opcode.invokeinterface) return false;
  if (bytecode[bci + 3] !== subject.callType(descriptor).parameterSlots + 1)
    return "Inconsistent args_size for invokeinterface";
  return bytecode[bci + 4] !== 0 && "Fourth operand byte of invokeinterface must be zero";
}

export function staticFault(subject: Subject, bci: number): string | false {
  const { bytecode, pool, code } = subject;
  const opcode = opcodeAt(bytecode, bci);
  if (usesLocal(opcode))
    return localSlot(bytecode, bci) + localWidth(opcode) > code.maxLocals && "Illegal local variable number";
  if (opcode === Opcode.invokedynamic) return "invokedynamic bytecode is not supported in this class file version";
  const index = subject.constantIndex(bci);
  if (!subject.hasFittingConstant(bci))
    return index > 0 && index < pool.count ? "Illegal type in constant pool" : "Illegal constant pool index";
  if (opcode >= Opcode.invokevirtual && opcode <= Opcode.invokeinterface) return callFault(subject, bci);
  switch (opcode) {
    case Opcode.tableswitch:
    case Opcode.lookupswitch:
      return switchFault(subject, bci);
    case Opcode.new:
      return dimensionsOf(pool.className(index)) > 0 && "Illegal creation of multi-dimensional array";
    case Opcode.newarray:
      return (NEWARRAY_TYPES[bytecode[bci + 1]] ?? "?") === "?" && "Bad type passed to newarray";
    case Opcode.anewarray:
      return dimensionsOf(pool.className(index)) >= MAX_DIMENSIONS && "Array with too many dimensions";
    case Opcode.multianewarray: {
      const count = bytecode[bci + 3];
      return (count === 0 || count > dimensionsOf(pool.className(index))) && "Illegal dimension argument";
    }
    default:
      return jumpTargets(bytecode, bci).some((to) => !subject.starts[to]) && "Illegal target of jump or branch";
  }
}
