// JVMS 4.5 and 4.6.

import { readCodeAt } from "../attributes.ts";
import { Tag } from "../constant-pool.ts";
import type { Cursor } from "../cursor.ts";
import { Access, type ClassFile, type MemberInfo } from "../types.ts";
import { type AttributeRules, CLASS_OR_MEMBER, checkAttributes, constantIndex, refuse } from "./attribute-rules.ts";
import { checkCode } from "./code-check.ts";
import type { Names } from "./names.ts";

const MAX_ARGUMENT_SLOTS = 255;

const CONSTANT_TAGS: Readonly<Record<string, number | undefined>> = {
  J: Tag.Long,
  F: Tag.Float,
  D: Tag.Double,
  "Ljava/lang/String;": Tag.String,
};

function checkDistinct(kind: "field" | "method", members: readonly MemberInfo[]): void {
  const seen = new Set<string>();
  for (const { name, descriptor } of members) {
    if (seen.has(`${name} ${descriptor}`)) refuse(`Duplicate ${kind} name "${name}" with signature "${descriptor}"`);
    seen.add(`${name} ${descriptor}`);
  }
}

export function checkFields(classFile: ClassFile, names: Names): void {
  for (const field of classFile.fields) {
    const { name, descriptor, accessFlags } = field;
    names.checkField(name, descriptor);
    const read = (cursor: Cursor): void => {
      const tag = CONSTANT_TAGS[descriptor] ?? (descriptor.length === 1 ? Tag.Integer : undefined);
      if (classFile.constantPool.tag(cursor.u2()) !== tag) refuse("Inconsistent constant value type");
    };
    checkAttributes(classFile, field, CLASS_OR_MEMBER, accessFlags & Access.STATIC ? { ConstantValue: { read } } : {});
  }
  checkDistinct("field", classFile.fields);
}

export function checkMethods(classFile: ClassFile, names: Names): void {
  let argumentSlots = 0;
  const rules: AttributeRules = {
    Code: { read: (cursor) => checkCode(classFile, names, readCodeAt(cursor), argumentSlots) },
    Exceptions: { read: (cursor) => cursor.table(() => constantIndex(classFile, cursor, Tag.Class, "Exception name")) },
    MethodParameters: { read: (cursor) => cursor.skip(cursor.u1() * 4) },
    RuntimeVisibleParameterAnnotations: {},
    RuntimeInvisibleParameterAnnotations: {},
    AnnotationDefault: {},
  };
  for (const method of classFile.methods) {
    const { name, descriptor, accessFlags } = method;
    names.checkName("method", name);
    argumentSlots = names.checkMethodType(name, descriptor) + (accessFlags & Access.STATIC ? 0 : 1);
    if (argumentSlots > MAX_ARGUMENT_SLOTS) refuse("Too many arguments in method signature");
    const hasCode = checkAttributes(classFile, method, CLASS_OR_MEMBER, rules).includes("Code");
    const needsCode = !(accessFlags & (Access.NATIVE | Access.ABSTRACT));
    if (hasCode && !needsCode) refuse("Code attribute in native or abstract methods");
    if (needsCode && !hasCode) refuse("Absent Code attribute in method that is not native or abstract");
  }
  checkDistinct("method", classFile.methods);
}
