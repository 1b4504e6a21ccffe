import { readBootstrapMethods, readCode } from "./attributes.ts";
import { Tag } from "./constant-pool.ts";
import { u2At } from "./cursor.ts";
import { instructionLength, Opcode } from "./opcodes.ts";
import type { ClassFile, MethodInfo } from "./types.ts";

/** What a constant means, whatever the indices. `open` holds the dynamic constants under way, which may form a cycle. */
function meaningOf(classFile: ClassFile, index: number, open: readonly number[] = []): unknown {
  const pool = classFile.constantPool;
  const tag = pool.tag(index);
  switch (tag) {
    case Tag.Integer:
    case Tag.Float:
      return [tag, pool.bits(index)];
    case Tag.Long:
    case Tag.Double:
      return [tag, pool.bits(index), pool.bits(index, 1)];
    case Tag.Class:
      return [tag, pool.className(index)];
    case Tag.String:
      return [tag, pool.string(index)];
    case Tag.MethodType:
      return [tag, pool.methodType(index)];
    case Tag.MethodHandle: {
      const { referenceKind, referenceIndex } = pool.methodHandle(index);
      return [tag, referenceKind, meaningOf(classFile, referenceIndex)];
    }
    case Tag.Dynamic:
    case Tag.InvokeDynamic: {
      if (open.includes(index)) return open.indexOf(index);
      const { name, descriptor, bootstrapIndex } = pool.dynamic(index);
      const bootstrap = readBootstrapMethods(classFile)[bootstrapIndex];
      const indices = bootstrap ? [bootstrap.methodHandleIndex, ...bootstrap.argumentIndices] : [];
      return [tag, name, descriptor, indices.map((each) => meaningOf(classFile, each, [...open, index]))];
    }
    case Tag.Fieldref:
    case Tag.Methodref:
    case Tag.InterfaceMethodref: {
      const { className, name, descriptor } = pool.member(index);
      return [tag, className, name, descriptor];
    }
    default:
      return tag;
  }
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
    JSON.stringify(meaningOf(first.classFile, left)) === JSON.stringify(meaningOf(second.classFile, right));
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
