import { Access, type ClassFile, ClassFormatError, type MemberInfo } from "../types.ts";
import { JAVA_5, JAVA_6, JAVA_8, JAVA_17 } from "../versions.ts";

// JVMS 4.1, 4.5 and 4.6. Old compilers broke some of these rules, so, as on HotSpot, each holds only from some version.

const { PUBLIC, PRIVATE, PROTECTED, STATIC, FINAL, SYNCHRONIZED, NATIVE, INTERFACE, ABSTRACT, STRICT } = Access;

function hasSeveral(flags: number, among: number): boolean {
  return (flags & among & ((flags & among) - 1)) !== 0;
}

function isLegalClass({ majorVersion }: ClassFile, accessFlags: number): boolean {
  const isInterface = (accessFlags & INTERFACE) !== 0;
  const flags = isInterface && majorVersion < JAVA_6 ? accessFlags | ABSTRACT : accessFlags;
  if (hasSeveral(flags, ABSTRACT | FINAL) || (isInterface && !(flags & ABSTRACT))) return false;
  return majorVersion < JAVA_5 || !(flags & (isInterface ? Access.SUPER | Access.ENUM : Access.ANNOTATION));
}

function isLegalField({ accessFlags: classFlags, majorVersion }: ClassFile, { accessFlags }: MemberInfo): boolean {
  if (hasSeveral(accessFlags, PUBLIC | PROTECTED | PRIVATE) || hasSeveral(accessFlags, FINAL | Access.VOLATILE))
    return false;
  const constant = PUBLIC | STATIC | FINAL;
  const forbidden = Access.TRANSIENT | (majorVersion >= JAVA_5 ? Access.ENUM : 0);
  return !(classFlags & INTERFACE) || (accessFlags & (constant | forbidden)) === constant;
}

function isLegalMethod(
  { accessFlags: classFlags, majorVersion }: ClassFile,
  { name, accessFlags }: MemberInfo,
): boolean {
  if (name === "<clinit>") return (accessFlags & STATIC) !== 0;
  const since = (version: number, flags: number): number => (majorVersion >= version ? flags : 0);
  const strict = majorVersion < JAVA_17 ? STRICT : 0;
  let forbidden = accessFlags & ABSTRACT ? FINAL | NATIVE | PRIVATE | STATIC | since(JAVA_5, SYNCHRONIZED | strict) : 0;
  if (classFlags & INTERFACE) {
    if (name === "<init>") return false;
    if (majorVersion < JAVA_5)
      return (accessFlags & (PUBLIC | ABSTRACT | STATIC | FINAL | NATIVE)) === (PUBLIC | ABSTRACT);
    if (majorVersion < JAVA_8 && !(accessFlags & ABSTRACT)) return false;
    if (!(accessFlags & (PUBLIC | PRIVATE))) return false;
    forbidden |= PROTECTED | FINAL | NATIVE | SYNCHRONIZED;
  } else if (name === "<init>")
    forbidden = STATIC | FINAL | SYNCHRONIZED | NATIVE | ABSTRACT | since(JAVA_5, Access.BRIDGE);
  return !(accessFlags & forbidden) && !hasSeveral(accessFlags, PUBLIC | PROTECTED | PRIVATE);
}

function illegal(subject: string, flags: number): ClassFormatError {
  return new ClassFormatError(`${subject}: 0x${flags.toString(16).toUpperCase()}`, true);
}

/** Its own, or those that it gives an inner class. */
export function checkClassModifiers(classFile: ClassFile, flags: number): void {
  if (!isLegalClass(classFile, flags)) throw illegal(`Illegal class modifiers in class ${classFile.name}`, flags);
}

export function checkModifiers(classFile: ClassFile): void {
  const { name, accessFlags, fields, methods } = classFile;
  checkClassModifiers(classFile, accessFlags);
  for (const field of fields)
    if (!isLegalField(classFile, field)) throw illegal(`Illegal field modifiers in class ${name}`, field.accessFlags);
  for (const method of methods) {
    if (!isLegalMethod(classFile, method))
      throw illegal(`Method ${method.name} in class ${name} has illegal modifiers`, method.accessFlags);
  }
}
