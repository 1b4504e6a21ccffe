import type { ConstantPool } from "./constant-pool.ts";

/** Access and property flags of classes, fields and methods (JVMS 4.1, 4.5, 4.6). */
export const Access = {
  PUBLIC: 0x0001,
  PRIVATE: 0x0002,
  PROTECTED: 0x0004,
  STATIC: 0x0008,
  FINAL: 0x0010,
  SUPER: 0x0020,
  SYNCHRONIZED: 0x0020,
  VOLATILE: 0x0040,
  BRIDGE: 0x0040,
  TRANSIENT: 0x0080,
  VARARGS: 0x0080,
  NATIVE: 0x0100,
  INTERFACE: 0x0200,
  ABSTRACT: 0x0400,
  STRICT: 0x0800,
  SYNTHETIC: 0x1000,
  ANNOTATION: 0x2000,
  ENUM: 0x4000,
  MODULE: 0x8000,
} as const;

/** Where a table of attributes lies in its class file. `attributes.ts` reads it on demand. */
export interface HasAttributes {
  /** The offset of `attributes_count`. */
  readonly attributesOffset: number;
}

export interface Attribute {
  readonly name: string;
  readonly content: Uint8Array;
}

export interface MemberInfo extends HasAttributes {
  readonly accessFlags: number;
  readonly name: string;
  readonly descriptor: string;
}

export type FieldInfo = MemberInfo;
export type MethodInfo = MemberInfo;

/** A parsed class file. Names are internal ones (`java/lang/String`). It is never changed. */
export interface ClassFile extends HasAttributes {
  readonly bytes: Uint8Array;
  readonly minorVersion: number;
  readonly majorVersion: number;
  readonly constantPool: ConstantPool;
  readonly accessFlags: number;
  readonly thisClassIndex: number;
  readonly name: string;
  readonly superName: string | undefined;
  readonly interfaceNames: readonly string[];
  readonly fields: readonly FieldInfo[];
  readonly methods: readonly MethodInfo[];
}

export interface ExceptionHandler {
  readonly startBci: number;
  readonly endBci: number;
  readonly handlerBci: number;
  /** A Class constant, or 0 to catch everything. */
  readonly catchTypeIndex: number;
}

export interface Code extends HasAttributes {
  readonly maxStack: number;
  readonly maxLocals: number;
  readonly bytecode: Uint8Array;
  readonly handlers: readonly ExceptionHandler[];
}

export interface LineNumber {
  readonly startBci: number;
  readonly line: number;
}

export interface LocalVariable {
  readonly startBci: number;
  readonly length: number;
  readonly name: string;
  readonly descriptor: string;
  readonly slot: number;
}

export interface BootstrapMethod {
  readonly methodHandleIndex: number;
  readonly argumentIndices: readonly number[];
}

export interface InnerClass {
  readonly innerClassIndex: number;
  /** 0 for a local or anonymous class. */
  readonly outerClassIndex: number;
  /** Absent for an anonymous class. */
  readonly simpleName: string | undefined;
  readonly accessFlags: number;
}

export interface RecordComponentInfo extends HasAttributes {
  readonly name: string;
  readonly descriptor: string;
}

/** The bytes are no class file. The message is worded as HotSpot's `ClassFormatError`. */
export class ClassFormatError extends Error {
  /** Whether the message says which class it is about. */
  readonly namesClass: boolean;

  constructor(message: string, namesClass = false) {
    super(message);
    this.namesClass = namesClass;
  }
}
