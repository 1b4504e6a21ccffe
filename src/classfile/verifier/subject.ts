import { type ConstantPool, type MemberRef, Tag } from "../constant-pool.ts";
import { u2At } from "../cursor.ts";
import { checkedLength, MNEMONICS, Opcode } from "../opcodes.ts";
import { opcodeAt, stackEffect } from "../stack-effects.ts";
import { referenceResult } from "../stack-map-inference.ts";
import { entryFrame, Item, typeOfDescriptor } from "../stack-maps.ts";
import type { ClassFile, Code, ExceptionHandler, MethodInfo } from "../types.ts";
import { JAVA_5, JAVA_7, JAVA_8 } from "../versions.ts";
import type { Hierarchy } from "./hierarchy.ts";
import { PRIMITIVES } from "./operands.ts";
import { type CallType, callTypeOf, describeType, THROWABLE, type Type, withHalves } from "./value-types.ts";

/** Code that may not run. The first line of the message is HotSpot's. */
export class VerifyFault extends Error {
  readonly errorClass: "VerifyError" | "ClassFormatError";

  constructor(message: string, errorClass: VerifyFault["errorClass"] = "VerifyError") {
    super(message);
    this.errorClass = errorClass;
  }
}

/** What the methods of one class share. */
export interface ClassContext {
  readonly classFile: ClassFile;
  readonly hierarchy: Hierarchy;
  /** By descriptor. */
  readonly callTypes: Map<string, CallType>;
}

export interface Circumstances {
  readonly bci: number;
  readonly reason: string | undefined;
  readonly frame?: { readonly locals: readonly Type[]; readonly stack: readonly Type[] } | undefined;
}

/** A method under verification, with what both verifiers read from its code. */
export class Subject {
  readonly classFile: ClassFile;
  readonly pool: ConstantPool;
  readonly hierarchy: Hierarchy;
  readonly method: MethodInfo;
  readonly code: Code;
  readonly bytecode: Uint8Array;
  /** 1 where an instruction starts. */
  readonly starts: Uint8Array;
  /** Where the code stops being a row of whole instructions, if it does. */
  readonly damage: { readonly bci: number; readonly isCutOff: boolean } | undefined;
  private readonly callTypes: Map<string, CallType>;

  constructor({ classFile, hierarchy, callTypes }: ClassContext, method: MethodInfo, code: Code) {
    const { bytecode } = code;
    this.classFile = classFile;
    this.pool = classFile.constantPool;
    this.hierarchy = hierarchy;
    this.callTypes = callTypes;
    this.method = method;
    this.code = code;
    this.bytecode = bytecode;
    this.starts = new Uint8Array(bytecode.length);
    for (let bci = 0; bci < bytecode.length; ) {
      const length = checkedLength(bytecode, bci);
      if (length === 0 || bci + length > bytecode.length) {
        this.damage = { bci, isCutOff: length > 0 };
        break;
      }
      this.starts[bci] = 1;
      bci += length;
    }
  }

  entryLocals(): Type[] {
    return withHalves(entryFrame(this.classFile, this.method).locals);
  }

  callType(descriptor: string): CallType {
    const type = this.callTypes.get(descriptor) ?? callTypeOf(descriptor);
    this.callTypes.set(descriptor, type);
    return type;
  }

  isBoundary(bci: number): boolean {
    return this.starts[bci] === 1 || bci === this.bytecode.length;
  }

  catchType({ catchTypeIndex }: ExceptionHandler): string {
    return catchTypeIndex === 0 ? THROWABLE : this.pool.className(catchTypeIndex);
  }

  constantIndex(bci: number): number {
    return this.bytecode[bci] === Opcode.ldc ? this.bytecode[bci + 1] : u2At(this.bytecode, bci + 1);
  }

  /** Whether the instruction names a constant of a kind that it can use. True for one that names none. */
  hasFittingConstant(bci: number): boolean {
    const { pool } = this;
    const { majorVersion } = this.classFile;
    const opcode = this.bytecode[bci];
    if (!namesConstant(opcode)) return true;
    const tag = pool.tag(this.constantIndex(bci));
    if (opcode <= Opcode.ldc2_w) {
      if (tag === Tag.Dynamic)
        return /^[JD]/.test(pool.descriptorOf(this.constantIndex(bci))) === (opcode === Opcode.ldc2_w);
      if (opcode === Opcode.ldc2_w) return tag === Tag.Long || tag === Tag.Double;
      return tag === Tag.Class ? majorVersion >= JAVA_5 : NARROW_CONSTANTS.includes(tag);
    }
    if (opcode <= Opcode.putfield) return tag === Tag.Fieldref;
    if (opcode === Opcode.invokeinterface) return tag === Tag.InterfaceMethodref;
    if (opcode === Opcode.invokedynamic) return tag === Tag.InvokeDynamic;
    if (opcode > Opcode.invokedynamic) return tag === Tag.Class;
    if (tag === Tag.InterfaceMethodref) return opcode !== Opcode.invokevirtual && majorVersion >= JAVA_8;
    return tag === Tag.Methodref;
  }

  /** Of a switch. Old versions must pad with zeros. */
  hasBadPadding(bci: number): boolean {
    return this.classFile.majorVersion < JAVA_7 && this.bytecode.subarray(bci + 1, (bci + 4) & ~3).some(Boolean);
  }

  /** A constructor may set these before it calls another. */
  isOwnField({ className, name, descriptor }: MemberRef): boolean {
    const { classFile } = this;
    return (
      className === classFile.name && classFile.fields.some((it) => it.name === name && it.descriptor === descriptor)
    );
  }

  /** The class that a constructor's receiver has afterwards. */
  constructed(raw: Type): string {
    if (raw === Item.uninitializedThis) return this.classFile.name;
    return this.pool.className(this.constantIndex((raw as number) >> 8));
  }

  /** What an instruction pushes that is no load, call or shuffle. `first` is its deepest operand. */
  result(bci: number, first: Type): Type | undefined {
    const { pool, bytecode } = this;
    const opcode = bytecode[bci];
    if (opcode === Opcode.getstatic || opcode === Opcode.getfield)
      return typeOfDescriptor(pool.descriptorOf(this.constantIndex(bci)));
    const { pushes } = stackEffect(pool, bytecode, bci);
    return pushes === "A" ? referenceResult(pool, bytecode, bci, first) : PRIMITIVES[pushes];
  }

  fault(headline: string, { bci, reason, frame }: Circumstances): VerifyFault {
    const { classFile, method, bytecode } = this;
    const list = (types: readonly Type[]): string => `{ ${types.map(describeType).join(", ")} }`;
    const place = `${classFile.name}.${method.name}${method.descriptor} @${bci}`;
    const mnemonic = (bci < bytecode.length && MNEMONICS[opcodeAt(bytecode, bci)]) || "<invalid>";
    const lines = [headline, "Exception Details:", "  Location:", `    ${place}: ${mnemonic}`];
    if (reason) lines.push("  Reason:", `    ${reason}`);
    if (frame) lines.push("  Current Frame:", `    locals: ${list(frame.locals)}`, `    stack: ${list(frame.stack)}`);
    return new VerifyFault(`${lines.join("\n")}\n`);
  }
}

const NARROW_CONSTANTS: readonly number[] = [Tag.Integer, Tag.Float, Tag.String, Tag.MethodHandle, Tag.MethodType];

export function namesConstant(opcode: number): boolean {
  if (opcode < Opcode.getstatic) return opcode >= Opcode.ldc && opcode <= Opcode.ldc2_w;
  if (opcode <= Opcode.new || opcode === Opcode.anewarray || opcode === Opcode.multianewarray) return true;
  return opcode === Opcode.checkcast || opcode === Opcode.instanceof;
}

export function isSorted(keys: readonly number[]): boolean {
  return keys.every((key, index) => index === 0 || keys[index - 1] < key);
}

export function notAssignable(from: Type, to: Type, place?: string): string {
  return `Type ${describeType(from)}${place ? ` (${place})` : ""} is not assignable to ${describeType(to)}`;
}
