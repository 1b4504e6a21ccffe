// What the VM must know about Java 17's class library in particular.

import type { FieldInfo } from "../../classfile/types.ts";
import { ObjectLayout } from "../memory/layout.ts";

export const FEATURE_VERSION = 17;
export const CLASS_FILE_VERSION = 61;

/** `Reference.referent` is the first field of all. */
export const REFERENT_OFFSET = ObjectLayout.fields;

function injected(fields: Record<string, string>): FieldInfo[] {
  return Object.entries(fields).map(([name, descriptor]) => ({
    name,
    descriptor,
    accessFlags: 0,
    attributesOffset: 0,
  }));
}

/** Fields that the VM adds for itself. Bytecode and reflection do not see them. */
export const INJECTED_FIELDS: ReadonlyMap<string, readonly FieldInfo[]> = new Map([
  ["java/lang/Class", injected({ protectionDomain: "Ljava/lang/Object;", signers: "[Ljava/lang/Object;" })],
  ["java/lang/ClassLoader", injected({ vmId: "I" })],
  ["java/lang/Module", injected({ vmId: "I" })],
  // For a method, its record and the offset of its vtable entry, or 0. For a field, `vmindex` is its offset.
  ["java/lang/invoke/MemberName", injected({ vmtarget: "I", vmindex: "I" })],
]);

/** Methods whose Java code never runs, as on HotSpot: they are intrinsics, and count as native for all but reflection. */
export const NATIVE_REPLACEMENTS: ReadonlyMap<string, readonly string[]> = new Map([
  ["java/lang/Math", ["sin", "cos", "tan", "exp", "log", "log10", "pow"]],
]);
