import { readBootstrapMethods, readCode } from "./attributes.ts";
import { type DynamicRef, Tag } from "./constant-pool.ts";
import { u2At } from "./cursor.ts";
import { instructionLength, Opcode } from "./opcodes.ts";
import type { ClassFile, MethodInfo } from "./types.ts";

/** Deeper than this, dynamic constants are taken to form a cycle, and to differ. */
const MAX_NESTING = 32;

/** Whether two constants of two class files mean the same. */
function areSame(first: ClassFile, left: number, second: ClassFile, right: number, nesting = 0): boolean {
  const one = first.constantPool;
  const other = second.constantPool;
  const tag = one.tag(left);
  if (tag !== other.tag(right) || nesting > MAX_NESTING) return false;
  switch (tag) {
    case Tag.Integer:
    case Tag.Float:
      return one.bits(left) === other.bits(right);
    case Tag.Long:
    case Tag.Double:
      return one.bits(left) === other.bits(right) && one.bits(left, 1) === other.bits(right, 1);
    case Tag.Class:
      return one.className(left) === other.className(right);
    case Tag.String:
      return one.string(left) === other.string(right);
    case Tag.MethodType:
      return one.methodType(left) === other.methodType(right);
    case Tag.MethodHandle: {
      const [a, b] = [one.methodHandle(left), other.methodHandle(right)];
      return (
        a.referenceKind === b.referenceKind && areSame(first, a.referenceIndex, second, b.referenceIndex, nesting + 1)
      );
    }
    case Tag.Dynamic:
    case Tag.InvokeDynamic: {
      const [a, b] = [one.dynamic(left), other.dynamic(right)];
      const [ours, theirs] = [bootstrapIndices(first, a), bootstrapIndices(second, b)];
      if (a.name !== b.name || a.descriptor !== b.descriptor || ours.length !== theirs.length) return false;
      return ours.every((index, at) => areSame(first, index, second, theirs[at], nesting + 1));
    }
    case Tag.Fieldref:
    case Tag.Methodref:
    case Tag.InterfaceMethodref: {
      const [a, b] = [one.member(left), other.member(right)];
      return a.className === b.className && a.name === b.name && a.descriptor === b.descriptor;
    }
    default:
      return true;
  }
}

function bootstrapIndices(classFile: ClassFile, { bootstrapIndex }: DynamicRef): number[] {
  const bootstrap = readBootstrapMethods(classFile)[bootstrapIndex];
  return bootstrap ? [bootstrap.methodHandleIndex, ...bootstrap.argumentIndices] : [];
}

/** The bytes after an opcode that name a constant. */
function indexBytes(opcode: number): number {
  if (opcode === Opcode.ldc) return 1;
  const namesConstant =
    opcode === Opcode.ldc_w ||
    opcode === Opcode.ldc2_w ||
    (opcode >= Opcode.getstatic && opcode <= Opcode.new) ||
    opcode === Opcode.anewarray ||
    opcode === Opcode.checkcast ||
    opcode === Opcode.instanceof ||
    opcode === Opcode.multianewarray;
  return namesConstant ? 2 : 0;
}

export interface MethodInFile {
  readonly classFile: ClassFile;
  readonly info: MethodInfo;
}

/** Whether two methods have the same code but for indices into their constant pools, as JVMTI has it. */
export function areEquivalent(first: MethodInFile, second: MethodInFile): boolean {
  const [one, other] = [readCode(first.classFile, first.info), readCode(second.classFile, second.info)];
  if (one === undefined || other === undefined) return one === other;
  const sameConstant = (left: number, right: number): boolean =>
    areSame(first.classFile, left, second.classFile, right);
  const [left, right] = [one.bytecode, other.bytecode];
  if (left.length !== right.length || one.maxLocals !== other.maxLocals) return false;
  if (one.handlers.length !== other.handlers.length) return false;
  for (let bci = 0, end = 0; bci < left.length; bci = end) {
    end = bci + (instructionLength(left, bci) || 1);
    if (left[bci] !== right[bci]) return false;
    const width = indexBytes(left[bci]);
    if (width === 1 && !sameConstant(left[bci + 1], right[bci + 1])) return false;
    if (width === 2 && !sameConstant(u2At(left, bci + 1), u2At(right, bci + 1))) return false;
    for (let at = bci + 1 + width; at < end; at++) if (left[at] !== right[at]) return false;
  }
  return one.handlers.every(({ startBci, endBci, handlerBci, catchTypeIndex }, index) => {
    const twin = other.handlers[index];
    const samePlace = startBci === twin.startBci && endBci === twin.endBci && handlerBci === twin.handlerBci;
    return samePlace && sameConstant(catchTypeIndex, twin.catchTypeIndex);
  });
}
