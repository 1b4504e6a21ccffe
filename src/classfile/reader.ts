import { ConstantPool } from "./constant-pool.ts";
import { Cursor } from "./cursor.ts";
import { Access, type ClassFile, ClassFormatError, type MemberInfo } from "./types.ts";
import { JAVA_7 } from "./versions.ts";

const MAGIC = 0xcafebabe;

/** The version alone, which must be judged before the rest: a newer format may not parse. */
export function readVersion(bytes: Uint8Array): { majorVersion: number; minorVersion: number } {
  const cursor = new Cursor(bytes);
  const magic = cursor.u4();
  const version = { minorVersion: cursor.u2(), majorVersion: cursor.u2() };
  if (magic !== MAGIC) throw new ClassFormatError(`Incompatible magic value ${magic}`);
  return version;
}

/** A class's initializer has no modifier but `static`, and old class files need not even say that (JVMS 4.6). */
function withMeantFlags(method: MemberInfo, majorVersion: number): MemberInfo {
  if (method.name !== "<clinit>") return method;
  const implied = majorVersion < JAVA_7 ? Access.STATIC : 0;
  return {
    ...method,
    accessFlags: (method.accessFlags & (Access.STATIC | Access.STRICT | Access.SYNTHETIC)) | implied,
  };
}

/** Parses the outline of a class file (JVMS 4.1). The result keeps `bytes`, which must not change. */
export function readClassFile(bytes: Uint8Array): ClassFile {
  const { majorVersion, minorVersion } = readVersion(bytes);
  const cursor = new Cursor(bytes, 8);
  const constantPool = new ConstantPool(cursor);
  const accessFlags = cursor.u2();
  const thisClassIndex = cursor.u2();
  const superIndex = cursor.u2();
  const readMember = (): MemberInfo => ({
    accessFlags: cursor.u2(),
    name: constantPool.utf8(cursor.u2()),
    descriptor: constantPool.utf8(cursor.u2()),
    attributesOffset: cursor.skipAttributes(),
  });
  const classFile: ClassFile = {
    bytes,
    minorVersion,
    majorVersion,
    constantPool,
    accessFlags,
    thisClassIndex,
    name: constantPool.className(thisClassIndex),
    superName: superIndex === 0 ? undefined : constantPool.className(superIndex),
    interfaceNames: cursor.table(() => constantPool.className(cursor.u2())),
    fields: cursor.table(readMember),
    methods: cursor.table(() => withMeantFlags(readMember(), majorVersion)),
    attributesOffset: cursor.skipAttributes(),
  };
  if (cursor.offset !== bytes.length) throw new ClassFormatError("Extra bytes at the end");
  return classFile;
}
