import { Access, type ClassFile, ClassFormatError, type MemberInfo } from "./types.ts";

// JVMS 4.1, 4.5 and 4.6. Old compilers broke some of these rules, so, as on HotSpot, each holds only from some version.

const JAVA_5 = 49;
const JAVA_6 = 50;
const JAVA_8 = 52;
const JAVA_17 = 61;

const { PUBLIC, PRIVATE, PROTECTED, STATIC, FINAL, SYNCHRONIZED, NATIVE, INTERFACE, ABSTRACT, STRICT } = Access;

function hasSeveral(flags: number, among: number): boolean {
  return (flags & among & ((flags & among) - 1)) !== 0;
}

function isLegalClass({ accessFlags, majorVersion }: ClassFile): boolean {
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
  if (name === "<clinit>") return true;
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

export function checkModifiers(classFile: ClassFile): void {
  const refuse = (what: string, flags: number): never => {
    throw new ClassFormatError(`Illegal modifiers 0x${flags.toString(16)} of ${what}`);
  };
  if (!isLegalClass(classFile)) refuse("the class", classFile.accessFlags);
  for (const field of classFile.fields)
    if (!isLegalField(classFile, field)) refuse(`field "${field.name}"`, field.accessFlags);
  for (const method of classFile.methods)
    if (!isLegalMethod(classFile, method)) refuse(`method "${method.name}"`, method.accessFlags);
}
