// What a redefinition must leave as it is. The names of the refusals are JVMTI's.

import { classIndices, openAttribute, readCode, readRecordComponents } from "../../classfile/attributes.ts";
import { methodSignature } from "../../classfile/descriptors.ts";
import { checkFormat } from "../../classfile/format-check.ts";
import { readClassFile, readVersion } from "../../classfile/reader.ts";
import { Access, type ClassFile, ClassFormatError, type MemberInfo } from "../../classfile/types.ts";
import { stackDepths } from "../interpreter/stack-depths.ts";
import type { Vm } from "../vm.ts";
import { versionFault } from "./class-checks.ts";
import type { JavaClass } from "./java-class.ts";
import { JavaError } from "./requests.ts";

export type RedefinitionFault =
  | "UNMODIFIABLE_CLASS"
  | "UNSUPPORTED_VERSION"
  | "INVALID_CLASS_FORMAT"
  | "FAILS_VERIFICATION"
  | "NAMES_DONT_MATCH"
  | "UNSUPPORTED_REDEFINITION_HIERARCHY_CHANGED"
  | "UNSUPPORTED_REDEFINITION_CLASS_MODIFIERS_CHANGED"
  | "UNSUPPORTED_REDEFINITION_CLASS_ATTRIBUTE_CHANGED"
  | "UNSUPPORTED_REDEFINITION_SCHEMA_CHANGED"
  | "UNSUPPORTED_REDEFINITION_METHOD_ADDED"
  | "UNSUPPORTED_REDEFINITION_METHOD_DELETED"
  | "UNSUPPORTED_REDEFINITION_METHOD_MODIFIERS_CHANGED";

export class RedefinitionError extends Error {
  readonly fault: RedefinitionFault;

  constructor(fault: RedefinitionFault, type: JavaClass, detail: string) {
    super(`${type.binaryName}: ${detail}`);
    this.fault = fault;
  }
}

export function isModifiable(type: JavaClass): boolean {
  return type.hasClassFile && !type.isHidden;
}

function describeMember({ accessFlags, name, descriptor }: MemberInfo): string {
  return `${accessFlags} ${name} ${descriptor}`;
}

/** The nest, the permitted subclasses and the record's components. */
function structuralAttributes(classFile: ClassFile): string {
  const names = (indices: readonly number[] | undefined): string[] | undefined =>
    indices?.map((index) => classFile.constantPool.className(index)).sort();
  const host = openAttribute(classFile, classFile, "NestHost");
  return JSON.stringify([
    names(host && [host.u2()]),
    names(classIndices(classFile, classFile, "NestMembers")),
    names(classIndices(classFile, classFile, "PermittedSubclasses")),
    readRecordComponents(classFile)?.map(({ name, descriptor }) => [name, descriptor]),
  ]);
}

function checkStructure(type: JavaClass, next: ClassFile): void {
  const old = type.classFile;
  const require = (holds: boolean, fault: RedefinitionFault, detail: string): void => {
    if (!holds) throw new RedefinitionError(fault, type, detail);
  };
  const same = (describe: (classFile: ClassFile) => unknown): boolean => describe(old) === describe(next);
  require(old.name === next.name, "NAMES_DONT_MATCH", `the bytes define ${next.name}`);
  const supertypes = (each: ClassFile): string => [each.superName, ...each.interfaceNames].join(";");
  require(same(supertypes), "UNSUPPORTED_REDEFINITION_HIERARCHY_CHANGED", "its superclass or interfaces differ");
  const modifiers = (each: ClassFile): number => each.accessFlags & ~Access.SUPER;
  require(same(modifiers), "UNSUPPORTED_REDEFINITION_CLASS_MODIFIERS_CHANGED", "its modifiers differ");
  const attributes = "its nest, permitted subclasses or record components differ";
  require(same(structuralAttributes), "UNSUPPORTED_REDEFINITION_CLASS_ATTRIBUTE_CHANGED", attributes);
  const fields = (each: ClassFile): string => each.fields.map(describeMember).join("\n");
  require(same(fields), "UNSUPPORTED_REDEFINITION_SCHEMA_CHANGED", "its fields differ");
  for (const { name, descriptor, accessFlags } of next.methods) {
    const before = type.declaredMethod(name, descriptor);
    if (before?.accessFlags === accessFlags) continue;
    const method = methodSignature(name, descriptor);
    require(before !== undefined, "UNSUPPORTED_REDEFINITION_METHOD_ADDED", `${method} is new`);
    require(false, "UNSUPPORTED_REDEFINITION_METHOD_MODIFIERS_CHANGED", `the modifiers of ${method} differ`);
  }
  if (next.methods.length === old.methods.length) return;
  const gone = old.methods.find(
    (each) => !next.methods.some((other) => describeMember(other) === describeMember(each)),
  );
  require(false, "UNSUPPORTED_REDEFINITION_METHOD_DELETED", `${gone && methodSignature(gone.name, gone.descriptor)} is gone`);
}

/** Parses a class's new bytes, and refuses them unless only the bodies of methods and the like differ. */
export function parseRedefinition(vm: Vm, type: JavaClass, bytes: Uint8Array): ClassFile {
  try {
    const { majorVersion, minorVersion } = readVersion(bytes);
    const fault = versionFault(vm, type.name, majorVersion, minorVersion);
    if (fault) throw new RedefinitionError("UNSUPPORTED_VERSION", type, fault);
    const classFile = readClassFile(bytes);
    if (type.superclass) checkFormat(classFile);
    checkStructure(type, classFile);
    for (const method of classFile.methods) {
      const code = readCode(classFile, method);
      if (code) stackDepths(code, classFile.constantPool, () => methodSignature(method.name, method.descriptor));
    }
    return classFile;
  } catch (error) {
    if (error instanceof ClassFormatError) throw new RedefinitionError("INVALID_CLASS_FORMAT", type, error.message);
    if (error instanceof JavaError) throw new RedefinitionError("FAILS_VERIFICATION", type, String(error.args[0]));
    throw error;
  }
}
