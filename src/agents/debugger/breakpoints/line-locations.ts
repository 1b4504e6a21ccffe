import { readBootstrapMethods, readCode, readLineNumbers } from "../../../classfile/attributes.ts";
import { Tag } from "../../../classfile/constant-pool.ts";
import { u2At } from "../../../classfile/cursor.ts";
import { instructionLength, Opcode } from "../../../classfile/opcodes.ts";
import { jumpTargets } from "../../../classfile/stack-effects.ts";
import { Access, type ClassFile, type Code, type MethodInfo } from "../../../classfile/types.ts";

export interface LineStart {
  readonly line: number;
  readonly method: MethodInfo;
  readonly bci: number;
}

/**
 * Where a breakpoint on each line stops. A line can have several places: a lambda and its statement, the start and the
 * update of a `for`, each copy of a `finally`, a field's initializer in each constructor.
 */
export function lineStarts(classFile: ClassFile): LineStart[] {
  return classFile.methods.flatMap((method) => {
    const code = method.accessFlags & Access.BRIDGE ? undefined : readCode(classFile, method);
    if (!code) return [];
    const seen = new Set<number>();
    const starts: LineStart[] = [];
    for (const { line, startBci: bci } of readLineNumbers(classFile, code).sort((a, b) => a.startBci - b.startBci)) {
      // After arguments on later lines, javac names the first line again for the call. That is the same visit.
      if (seen.has(line) && takesOperands(classFile, code.bytecode, bci)) continue;
      seen.add(line);
      starts.push({ line, method, bci });
    }
    return starts;
  });
}

/** The instructions of other lines that can run next after one of this line's. */
export function exitsOfLine({ bytecode, handlers }: Code, isInLine: (bci: number) => boolean): number[] {
  const successors = new Set(handlers.map(({ handlerBci }) => handlerBci));
  for (let bci = 0, next = 0; bci < bytecode.length; bci = next) {
    next = bci + instructionLength(bytecode, bci);
    if (isInLine(bci)) for (const target of [next, ...jumpTargets(bytecode, bci)]) successors.add(target);
  }
  return [...successors].filter((bci) => bci < bytecode.length && !isInLine(bci));
}

function takesOperands({ constantPool }: ClassFile, bytecode: Uint8Array, bci: number): boolean {
  const opcode = bytecode[bci];
  if (opcode < Opcode.invokevirtual || opcode > Opcode.invokedynamic) return false;
  const hasReceiver = opcode !== Opcode.invokestatic && opcode !== Opcode.invokedynamic;
  return hasReceiver || !constantPool.descriptorOf(u2At(bytecode, bci + 1)).startsWith("()");
}

/** The class's lambdas in the order of the source. javac numbers an inner one before the one around it. */
export function lambdasOf(classFile: ClassFile): MethodInfo[] {
  const { constantPool, methods } = classFile;
  const bootstraps = readBootstrapMethods(classFile);
  const bodies = methods.filter(({ name, accessFlags }) => accessFlags & Access.SYNTHETIC && name.includes("lambda$"));
  const found = new Set<MethodInfo>();
  const visit = (method: MethodInfo): void => {
    const bytecode = readCode(classFile, method)?.bytecode ?? new Uint8Array();
    for (const bci of instructionsOf(bytecode).filter((at) => bytecode[at] === Opcode.invokedynamic)) {
      const handle = bootstraps[constantPool.dynamic(u2At(bytecode, bci + 1)).bootstrapIndex].argumentIndices.at(1);
      if (handle === undefined || constantPool.tag(handle) !== Tag.MethodHandle) continue;
      const { name } = constantPool.member(constantPool.methodHandle(handle).referenceIndex);
      const body = bodies.find((each) => each.name === name);
      if (body && !found.has(body)) {
        found.add(body);
        visit(body);
      }
    }
  };
  for (const method of methods) if (!bodies.includes(method)) visit(method);
  return [...found];
}

/** Where each instruction starts. */
export function instructionsOf(bytecode: Uint8Array): number[] {
  const starts: number[] = [];
  for (let bci = 0; bci < bytecode.length; bci += instructionLength(bytecode, bci)) starts.push(bci);
  return starts;
}
