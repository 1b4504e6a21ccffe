// What a redefinition must leave as it is. The names of the refusals are JVMTI's.

import { classIndices, openAttribute, readRecordComponents } from "../../classfile/attributes.ts";
import { binaryName, methodSignature } from "../../classfile/descriptors.ts";
import { checkFormat } from "../../classfile/format/format-check.ts";
import { readClassFile, readVersion } from "../../classfile/reader.ts";
import { Access, type ClassFile, ClassFormatError, type MemberInfo } from "../../classfile/types.ts";
import type { Vm } from "../vm.ts";
import { versionFault } from "./class-checks.ts";
import type { JavaClass } from "./java-class.ts";
import { enumConstants } from "./restructuring/enums.ts";
import type { Shape } from "./restructuring/shape.ts";

export type RedefinitionFault =
  | "UNMODIFIABLE_CLASS"
  | "UNSUPPORTED_VERSION"
  | "INVALID_CLASS_FORMAT"
  | "FAILS_VERIFICATION"
  | "NAMES_DONT_MATCH"
  | "OUT_OF_MEMORY"
  | "UNSUPPORTED_REDEFINITION_HIERARCHY_CHANGED"
  | "UNSUPPORTED_REDEFINITION_CLASS_MODIFIERS_CHANGED"
  | "UNSUPPORTED_REDEFINITION_CLASS_ATTRIBUTE_CHANGED"
  | "UNSUPPORTED_REDEFINITION_SCHEMA_CHANGED"
  | "UNSUPPORTED_REDEFINITION_METHOD_ADDED"
  | "UNSUPPORTED_REDEFINITION_METHOD_DELETED"
  | "UNSUPPORTED_REDEFINITION_METHOD_MODIFIERS_CHANGED";

export class RedefinitionError extends Error {
  readonly fault: RedefinitionFault;

  constructor(fault: RedefinitionFault, type: Pick<JavaClass, "binaryName">, detail: string) {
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
  return JSON.stringify([
    names(classIndices(classFile, classFile, "NestMembers")),
    names(classIndices(classFile, classFile, "PermittedSubclasses")),
    readRecordComponents(classFile)?.map(({ name, descriptor }) => [name, descriptor]),
  ]);
}

type Require = (holds: boolean, fault: RedefinitionFault, detail: string) => void;

const CLASS_MODIFIERS = ["PUBLIC", "FINAL", "INTERFACE", "ABSTRACT", "SYNTHETIC", "ANNOTATION", "ENUM"] as const;

function modifiersOf({ accessFlags }: ClassFile): string {
  return CLASS_MODIFIERS.filter((name) => accessFlags & Access[name])
    .join(" ")
    .toLowerCase();
}

/** An `EnumSet` of more constants is of another class. */
const SMALL_ENUM = 64;

/** What not even `canRedefineStructure` may change. */
function checkIdentity(old: ClassFile, next: ClassFile, require: Require): void {
  require(old.name === next.name, "NAMES_DONT_MATCH", `the bytes define ${next.name}`);
  const keep = (
    fault: RedefinitionFault,
    what: string,
    describe: (classFile: ClassFile) => string | undefined,
  ): void => {
    const [before, after] = [describe(old) || "none", describe(next) || "none"];
    if (before !== after) require(false, fault, binaryName(`its ${what} would change from ${before} to ${after}`));
  };
  keep("UNSUPPORTED_REDEFINITION_HIERARCHY_CHANGED", "superclass", ({ superName }) => superName);
  keep("UNSUPPORTED_REDEFINITION_HIERARCHY_CHANGED", "interfaces", ({ interfaceNames }) => interfaceNames.join(", "));
  if (old.accessFlags !== next.accessFlags)
    keep("UNSUPPORTED_REDEFINITION_CLASS_MODIFIERS_CHANGED", "modifiers", modifiersOf);
  keep("UNSUPPORTED_REDEFINITION_CLASS_ATTRIBUTE_CHANGED", "nest host", (each) => {
    const host = openAttribute(each, each, "NestHost");
    return host && each.constantPool.className(host.u2());
  });
  const isSmall = ({ fields }: ClassFile): boolean => enumConstants(fields).length <= SMALL_ENUM;
  if (isSmall(old) === isSmall(next)) return;
  const crossing = `its constants would cross ${SMALL_ENUM}, where EnumSet changes its form`;
  require(false, "UNSUPPORTED_REDEFINITION_SCHEMA_CHANGED", crossing);
}

function checkMembers(shape: Shape, old: ClassFile, next: ClassFile, require: Require): void {
  const same = (describe: (classFile: ClassFile) => unknown): boolean => describe(old) === describe(next);
  const attributes = "its nest, permitted subclasses or record components differ";
  require(same(structuralAttributes), "UNSUPPORTED_REDEFINITION_CLASS_ATTRIBUTE_CHANGED", attributes);
  const fields = (each: ClassFile): string => each.fields.map(describeMember).join("\n");
  require(same(fields), "UNSUPPORTED_REDEFINITION_SCHEMA_CHANGED", "its fields differ");
  for (const { name, descriptor, accessFlags } of next.methods) {
    const before = shape.declaredMethod(name, descriptor);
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

/** Parses new bytes for a class, and refuses them unless it could be defined from them. */
export function parseClass(vm: Vm, type: Pick<JavaClass, "name" | "binaryName">, bytes: Uint8Array): ClassFile {
  try {
    const { majorVersion, minorVersion } = readVersion(bytes);
    const fault = versionFault(vm, type.name, majorVersion, minorVersion);
    if (fault) throw new RedefinitionError("UNSUPPORTED_VERSION", type, fault);
    const classFile = readClassFile(bytes);
    checkFormat(classFile, true);
    return classFile;
  } catch (error) {
    if (error instanceof ClassFormatError) throw new RedefinitionError("INVALID_CLASS_FORMAT", type, error.message);
    throw error;
  }
}

/** Unless `isStructural`, only the bodies of methods and the like may differ. `companions` arrive together with it. */
export function parseRedefinition(
  vm: Vm,
  type: JavaClass,
  bytes: Uint8Array,
  isStructural: boolean,
  companions: readonly Uint8Array[],
): ClassFile {
  const require: Require = (holds, fault, detail) => {
    if (!holds) throw new RedefinitionError(fault, type, detail);
  };
  const next = parseClass(vm, type, bytes);
  const old = vm.classes.describedVersion(type).classFile;
  checkIdentity(old, next, require);
  if (!isStructural) checkMembers(vm.classes.shapeOf(type), old, next, require);
  const fault = vm.verification.faultOfReplacement(type, next, companions);
  if (fault) throw new RedefinitionError("FAILS_VERIFICATION", type, fault.message);
  return next;
}
