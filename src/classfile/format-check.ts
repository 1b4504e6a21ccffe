import { readCode } from "./attributes.ts";
import { type ConstantPool, Tag } from "./constant-pool.ts";
import { endOfFieldDescriptor, parseMethodDescriptor } from "./descriptors.ts";
import { checkModifiers } from "./modifier-check.ts";
import { Access, type ClassFile, ClassFormatError, type MemberInfo, type MethodInfo } from "./types.ts";

function isFieldDescriptor(text: string): boolean {
  return endOfFieldDescriptor(text, 0) === text.length;
}

function checkMethodDescriptor(descriptor: string): number {
  const { returnType, parameterSlots } = parseMethodDescriptor(descriptor);
  if (descriptor[0] === "(" && (returnType === "V" || isFieldDescriptor(returnType))) return parameterSlots;
  throw new ClassFormatError(`Illegal method descriptor "${descriptor}"`);
}

/** Reading an entry checks the entries that it names. */
function checkConstant(pool: ConstantPool, index: number): void {
  const tag = pool.tag(index);
  if (tag === Tag.Utf8) pool.utf8(index);
  else if (tag === Tag.Class) pool.className(index);
  else if (tag === Tag.String) pool.string(index);
  else if (tag === Tag.NameAndType) pool.nameAndType(index);
  else if (tag === Tag.MethodType) checkMethodDescriptor(pool.methodType(index));
  else if (tag === Tag.MethodHandle) pool.member(pool.methodHandle(index).referenceIndex);
  else if (tag === Tag.Methodref || tag === Tag.InterfaceMethodref)
    checkMethodDescriptor(pool.member(index).descriptor);
  else if (tag === Tag.InvokeDynamic) checkMethodDescriptor(pool.dynamic(index).descriptor);
  else if (tag === Tag.Fieldref || tag === Tag.Dynamic) {
    const { name, descriptor } = tag === Tag.Dynamic ? pool.dynamic(index) : pool.member(index);
    if (!isFieldDescriptor(descriptor))
      throw new ClassFormatError(`Field "${name}" has illegal signature "${descriptor}"`);
  }
}

function checkMembers(kind: "field" | "method", members: readonly MemberInfo[]): void {
  const seen = new Set<string>();
  for (const { name, descriptor } of members) {
    const legalName = kind === "field" ? /^[^.;[/]+$/ : /^([^.;[/<>]+|<init>|<clinit>)$/;
    if (!legalName.test(name)) throw new ClassFormatError(`Illegal ${kind} name "${name}"`);
    if (seen.has(`${name} ${descriptor}`)) {
      throw new ClassFormatError(`Duplicate ${kind} name "${name}" with signature "${descriptor}"`);
    }
    seen.add(`${name} ${descriptor}`);
  }
}

function checkCode(classFile: ClassFile, method: MethodInfo): void {
  const argumentSlots = checkMethodDescriptor(method.descriptor) + (method.accessFlags & Access.STATIC ? 0 : 1);
  const code = readCode(classFile, method);
  if (method.accessFlags & (Access.NATIVE | Access.ABSTRACT)) {
    if (code) throw new ClassFormatError("Code attribute in native or abstract methods");
    return;
  }
  if (!code) throw new ClassFormatError("Absent Code attribute in method that is not native or abstract");
  const { length } = code.bytecode;
  if (length === 0 || length > 0xffff) throw new ClassFormatError(`Invalid method Code length ${length}`);
  if (argumentSlots > code.maxLocals) throw new ClassFormatError("Arguments can't fit into locals");
  for (const { startBci, endBci, handlerBci, catchTypeIndex } of code.handlers) {
    if (startBci >= endBci || endBci > length) throw new ClassFormatError("Illegal exception table range");
    if (handlerBci >= length) throw new ClassFormatError("Illegal exception table handler");
    if (catchTypeIndex !== 0) classFile.constantPool.className(catchTypeIndex);
  }
}

/** Format checking (JVMS 4.8): reads all that the lazy reader passed over and the VM relies on. It is no verifier. */
export function checkFormat(classFile: ClassFile): void {
  const { constantPool, fields, methods } = classFile;
  for (let index = 1; index < constantPool.count; index++) checkConstant(constantPool, index);
  if (classFile.superName === undefined && !(classFile.accessFlags & Access.MODULE)) {
    throw new ClassFormatError("Invalid superclass index 0");
  }
  for (const name of [classFile.name, classFile.superName ?? classFile.name, ...classFile.interfaceNames]) {
    if (!/^[^.;[/]+(\/[^.;[/]+)*$/.test(name)) throw new ClassFormatError(`Illegal class name "${name}"`);
  }
  checkModifiers(classFile);
  checkMembers("field", fields);
  checkMembers("method", methods);
  for (const { name, descriptor } of fields) {
    if (!isFieldDescriptor(descriptor))
      throw new ClassFormatError(`Field "${name}" has illegal signature "${descriptor}"`);
  }
  for (const method of methods) checkCode(classFile, method);
}
