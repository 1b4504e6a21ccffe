// JVMS 4.4.

import { type ConstantPool, ReferenceKind, Tag } from "../constant-pool.ts";
import { u2At } from "../cursor.ts";
import { encodeModifiedUtf8, illegalUtf8 } from "../modified-utf8.ts";
import { Access, type ClassFile, ClassFormatError } from "../types.ts";
import { JAVA_1_4, JAVA_7, JAVA_8, JAVA_9, JAVA_11 } from "../versions.ts";
import type { Names } from "./names.ts";

const SINCE: Readonly<Record<number, number | undefined>> = {
  [Tag.MethodHandle]: JAVA_7,
  [Tag.MethodType]: JAVA_7,
  [Tag.InvokeDynamic]: JAVA_7,
  [Tag.Dynamic]: JAVA_11,
};

export function isModule({ accessFlags, majorVersion }: ClassFile): boolean {
  return (accessFlags & Access.MODULE) !== 0 && majorVersion >= JAVA_9;
}

/** No character may take more bytes than it needs. */
function checkText({ constantPool: pool, bytes, majorVersion }: ClassFile, index: number): void {
  const text = pool.utf8(index);
  const length = u2At(bytes, pool.offsetOf(index));
  if (text.length !== length && majorVersion >= JAVA_1_4 && encodeModifiedUtf8(text).length !== length)
    throw illegalUtf8();
}

function checkHandle(pool: ConstantPool, majorVersion: number, index: number): void {
  const { referenceKind: kind, referenceIndex } = pool.methodHandle(index);
  if (kind < ReferenceKind.getField || kind > ReferenceKind.invokeInterface)
    throw new ClassFormatError(`Bad method handle kind at constant pool index ${index}`);
  const tag = pool.tag(referenceIndex);
  const isDirect = kind === ReferenceKind.invokeStatic || kind === ReferenceKind.invokeSpecial;
  const isOfInterface =
    kind === ReferenceKind.invokeInterface || (isDirect && majorVersion >= JAVA_8 && tag === Tag.InterfaceMethodref);
  const wanted =
    kind <= ReferenceKind.putStatic ? Tag.Fieldref : isOfInterface ? Tag.InterfaceMethodref : Tag.Methodref;
  if (tag !== wanted) throw new ClassFormatError(`Invalid constant pool index ${referenceIndex}`);
  const isConstructor = kind === ReferenceKind.newInvokeSpecial;
  if (tag === Tag.Fieldref || kind === ReferenceKind.invokeInterface) return;
  if (isConstructor !== (pool.member(referenceIndex).name === "<init>"))
    throw new ClassFormatError(`Bad ${isConstructor ? "constructor" : "method"} name at constant pool index ${index}`);
}

function checkNameAndType(pool: ConstantPool, names: Names, index: number): void {
  const { name, descriptor } = pool.nameAndType(index);
  if (name === "" || descriptor === "")
    throw new ClassFormatError(`Illegal zero length constant pool entry at ${index}`);
  if (descriptor[0] !== "(") names.checkField(name, descriptor);
  else {
    names.checkName("method", name);
    names.checkMethodType(name, descriptor);
  }
}

function checkReference(pool: ConstantPool, names: Names, index: number): void {
  const tag = pool.tag(index);
  const { name, descriptor } = tag >= Tag.Dynamic ? pool.dynamic(index) : pool.member(index);
  const isField = tag === Tag.Fieldref || tag === Tag.Dynamic;
  if (isField === (descriptor[0] === "(")) throw names.illegalSignature(isField ? "Field" : "Method", name, descriptor);
  if (tag === Tag.Methodref && name[0] === "<" && name !== "<init>")
    throw new ClassFormatError(`Bad method name at constant pool index ${index}`);
}

/** Reading an entry checks the entries that it names. */
export function checkPool(classFile: ClassFile, names: Names): void {
  const { constantPool: pool, majorVersion } = classFile;
  for (let index = 1; index < pool.count; index++) {
    const tag = pool.tag(index);
    if (majorVersion < (SINCE[tag] ?? 0))
      throw new ClassFormatError(`Class file version does not support constant tag ${tag}`);
    if (tag === Tag.Utf8) checkText(classFile, index);
    else if (tag === Tag.Class) names.checkClass(pool.className(index));
    else if (tag === Tag.String) pool.string(index);
    else if (tag === Tag.NameAndType) checkNameAndType(pool, names, index);
    else if (tag === Tag.MethodType) names.checkMethodType("", pool.methodType(index));
    else if (tag === Tag.MethodHandle) checkHandle(pool, majorVersion, index);
    else if (tag >= Tag.Module) {
      if (!isModule(classFile)) throw new ClassFormatError(`Unknown constant tag ${tag}`);
    } else if (tag >= Tag.Fieldref) checkReference(pool, names, index);
    else if ((tag === Tag.Long || tag === Tag.Double) && index === pool.count - 1)
      throw new ClassFormatError(`Invalid constant pool entry ${index}`);
  }
}
