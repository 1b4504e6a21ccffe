import { readCode, readLineNumbers } from "../../classfile/attributes.ts";
import { u2At } from "../../classfile/cursor.ts";
import { Opcode } from "../../classfile/opcodes.ts";
import { Access, type ClassFile, type MethodInfo } from "../../classfile/types.ts";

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

function takesOperands({ constantPool }: ClassFile, bytecode: Uint8Array, bci: number): boolean {
  const opcode = bytecode[bci];
  if (opcode < Opcode.invokevirtual || opcode > Opcode.invokedynamic) return false;
  const hasReceiver = opcode !== Opcode.invokestatic && opcode !== Opcode.invokedynamic;
  return hasReceiver || !constantPool.descriptorOf(u2At(bytecode, bci + 1)).startsWith("()");
}
