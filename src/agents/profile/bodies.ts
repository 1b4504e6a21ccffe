// What the profiler reads from a method's bytecode.

import { readBootstrapMethods, readCode } from "../../classfile/attributes.ts";
import { ReferenceKind, Tag } from "../../classfile/constant-pool.ts";
import { u2At } from "../../classfile/cursor.ts";
import { instructionLength, Opcode } from "../../classfile/opcodes.ts";
import { readClassFile } from "../../classfile/reader.ts";
import { isLocalLoad, localSlot } from "../../classfile/stack-effects.ts";
import { Access, type BootstrapMethod, type ClassFile, type Code, type MethodInfo } from "../../classfile/types.ts";
import type { Environment, JavaClass, JavaMethod } from "../api/index.ts";

export interface Body {
  readonly classFile: ClassFile;
  readonly info: MethodInfo;
  readonly code: Code;
}

export interface Call {
  /** An internal name. */
  readonly className: string;
  readonly name: string;
  readonly descriptor: string;
  readonly isVirtual: boolean;
}

/** Parses each class file once. */
export class Bodies {
  private readonly env: Environment;
  private readonly files = new Map<JavaClass | JavaMethod, { classFile: ClassFile; infos: Map<string, MethodInfo> }>();

  constructor(env: Environment) {
    this.env = env;
  }

  /** Absent for a method without code. */
  of(method: JavaMethod): Body | undefined {
    if (method.isNative) return undefined;
    const owner = method.isObsolete ? method : method.declaringClass;
    let file = this.files.get(owner);
    if (file === undefined) {
      const classFile = readClassFile(this.env.getClassFileBytes(owner));
      file = { classFile, infos: new Map(classFile.methods.map((info) => [info.name + info.descriptor, info])) };
      this.files.set(owner, file);
    }
    const { classFile, infos } = file;
    const info = infos.get(method.name + method.descriptor);
    const code = info && readCode(classFile, info);
    return code && { classFile, info, code };
  }

  /** For a class that was redefined. */
  forget(type: JavaClass): void {
    this.files.delete(type);
  }
}

export function instructionsOf({ bytecode }: Code): number[] {
  const bcis: number[] = [];
  for (let bci = 0; bci < bytecode.length; bci += instructionLength(bytecode, bci) || 1) bcis.push(bci);
  return bcis;
}

/** For a method that does no more than read or write one field, or return. */
export function trivialKind({ info, code }: Body): "getter" | "setter" | "empty" | undefined {
  const { bytecode } = code;
  if (info.accessFlags & Access.SYNCHRONIZED || bytecode.length > 6) return undefined;
  if (bytecode[0] === Opcode.return) return "empty";
  const bcis = instructionsOf(code);
  const [access, last] = bcis.slice(-2).map((bci) => bytecode[bci]);
  const loads = bcis.slice(0, -2);
  const loadsInOrder = loads.every((bci, slot) => isLocalLoad(bytecode[bci]) && localSlot(bytecode, bci) === slot);
  const isStatic = (info.accessFlags & Access.STATIC) !== 0;
  if (!loadsInOrder || !(last >= Opcode.ireturn && last <= Opcode.return) || info.name[0] === "<") return undefined;
  if (access === (isStatic ? Opcode.getstatic : Opcode.getfield)) return "getter";
  return access === (isStatic ? Opcode.putstatic : Opcode.putfield) ? "setter" : undefined;
}

/** Whether running it runs no other method, class initializers aside. */
export function isLeaf(body: Body): boolean {
  const { bytecode } = body.code;
  for (let bci = 0; bci < bytecode.length; bci += instructionLength(bytecode, bci) || 1)
    if (bytecode[bci] >= Opcode.invokevirtual && bytecode[bci] <= Opcode.invokedynamic) return false;
  return callsOf(body).length === 0;
}

/** What a call site does that the program's own bootstrap method has linked, perhaps long ago. */
const UNKNOWN_TARGET: Call = {
  className: "java/lang/invoke/MethodHandle",
  name: "invokeExact",
  descriptor: "([Ljava/lang/Object;)Ljava/lang/Object;",
  isVirtual: false,
};

/** By constant. A class gives one object for equal calls, so a map can have it for a key. */
const knownCalls = new WeakMap<ClassFile, Call[]>();
const bootstrapTables = new WeakMap<ClassFile, BootstrapMethod[]>();

/** Its invocations, and the methods that its call sites and constants hold handles to. */
export function callsOf({ classFile, code }: Body): Call[] {
  const pool = classFile.constantPool;
  const { bytecode } = code;
  const calls: Call[] = [];
  const seen = new Set<number>();
  const known = knownCalls.get(classFile) ?? new Array<Call>(pool.count);
  knownCalls.set(classFile, known);
  const add = (index: number, isVirtual: boolean): void => {
    if (known[index]?.isVirtual !== isVirtual) {
      const { className, name, descriptor } = pool.member(index);
      known[index] = { className: className[0] === "[" ? "java/lang/Object" : className, name, descriptor, isVirtual };
    }
    calls.push(known[index]);
  };
  const addConstant = (index: number): void => {
    if (seen.has(index)) return;
    seen.add(index);
    const tag = pool.tag(index);
    if (tag === Tag.MethodHandle) {
      const { referenceKind: kind, referenceIndex } = pool.methodHandle(index);
      const isVirtual = kind === ReferenceKind.invokeVirtual || kind === ReferenceKind.invokeInterface;
      if (kind >= ReferenceKind.invokeVirtual) add(referenceIndex, isVirtual);
    } else if (tag === Tag.Dynamic || tag === Tag.InvokeDynamic) {
      const table = bootstrapTables.get(classFile) ?? readBootstrapMethods(classFile);
      bootstrapTables.set(classFile, table);
      const { methodHandleIndex, argumentIndices } = table[pool.dynamic(index).bootstrapIndex];
      for (const each of [methodHandleIndex, ...argumentIndices]) addConstant(each);
      const { className } = pool.member(pool.methodHandle(methodHandleIndex).referenceIndex);
      if (!className.startsWith("java/")) calls.push(UNKNOWN_TARGET);
    }
  };
  for (const bci of instructionsOf(code)) {
    const opcode = bytecode[bci];
    if (opcode >= Opcode.invokevirtual && opcode <= Opcode.invokeinterface)
      add(u2At(bytecode, bci + 1), opcode === Opcode.invokevirtual || opcode === Opcode.invokeinterface);
    else if (opcode === Opcode.ldc) addConstant(bytecode[bci + 1]);
    else if (opcode === Opcode.ldc_w || opcode === Opcode.ldc2_w || opcode === Opcode.invokedynamic)
      addConstant(u2At(bytecode, bci + 1));
  }
  return calls;
}
