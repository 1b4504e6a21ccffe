// The attributes of a class itself (JVMS 4.7).

import { Tag } from "../constant-pool.ts";
import type { Cursor } from "../cursor.ts";
import { Access, type ClassFile } from "../types.ts";
import { JAVA_5 } from "../versions.ts";
import { CLASS_OR_MEMBER, checkAttributes, constantIndex, DECLARATION, refuse } from "./attribute-rules.ts";
import { checkClassModifiers } from "./modifier-check.ts";
import type { Names } from "./names.ts";
import { isModule } from "./pool-check.ts";

const LOADABLE: readonly number[] = [
  ...[Tag.Integer, Tag.Float, Tag.Long, Tag.Double, Tag.Class, Tag.String],
  ...[Tag.MethodHandle, Tag.MethodType, Tag.Dynamic],
];

function optionalIndex({ constantPool }: ClassFile, cursor: Cursor, tag: number, what: string): number {
  const index = cursor.u2();
  return index === 0 || constantPool.tag(index) === tag ? index : refuse(`${what} ${index} has bad constant type`);
}

function checkInnerClasses(classFile: ClassFile, cursor: Cursor): void {
  const entries = cursor.table(() => {
    const inner = constantIndex(classFile, cursor, Tag.Class, "inner_class_info_index");
    const outer = optionalIndex(classFile, cursor, Tag.Class, "outer_class_info_index");
    if (outer !== 0 && classFile.constantPool.className(outer)[0] === "[") refuse("Outer class is an array class");
    const name = optionalIndex(classFile, cursor, Tag.Utf8, "inner_name_index");
    if (inner === outer) refuse("Class is both outer and inner class");
    const flags = cursor.u2();
    if (isModule({ ...classFile, accessFlags: flags })) refuse("An inner class has ACC_MODULE");
    checkClassModifiers(classFile, flags);
    return `${inner} ${outer} ${name} ${flags}`;
  });
  if (classFile.majorVersion < JAVA_5) cursor.offset = cursor.end;
  else if (new Set(entries).size < entries.length) refuse("Duplicate entry in InnerClasses attribute");
}

function checkBootstrapMethod(classFile: ClassFile, cursor: Cursor): void {
  constantIndex(classFile, cursor, Tag.MethodHandle, "bootstrap_method_index");
  for (const index of cursor.table(() => cursor.u2()))
    if (!LOADABLE.includes(classFile.constantPool.tag(index))) refuse(`argument_index ${index} has bad constant type`);
}

function checkRecordComponent(classFile: ClassFile, names: Names, cursor: Cursor): void {
  const pool = classFile.constantPool;
  names.checkField(pool.utf8(cursor.u2()), pool.utf8(cursor.u2()));
  checkAttributes(classFile, { attributesOffset: cursor.skipAttributes() }, DECLARATION);
}

export function checkClassAttributes(classFile: ClassFile, names: Names): void {
  const pool = classFile.constantPool;
  const classAt = (cursor: Cursor, what: string): number =>
    constantIndex(classFile, cursor, Tag.Class, `${what} class_info_index`);
  let bootstrapMethods = 0;
  const present = checkAttributes(classFile, classFile, CLASS_OR_MEMBER, {
    SourceFile: { read: (cursor) => constantIndex(classFile, cursor, Tag.Utf8, "SourceFile index") },
    SourceDebugExtension: {},
    InnerClasses: { read: (cursor) => checkInnerClasses(classFile, cursor) },
    EnclosingMethod: {
      read(cursor) {
        classAt(cursor, "EnclosingMethod");
        optionalIndex(classFile, cursor, Tag.NameAndType, "EnclosingMethod method_index");
      },
    },
    BootstrapMethods: {
      read(cursor) {
        bootstrapMethods = cursor.table(() => checkBootstrapMethod(classFile, cursor)).length;
      },
    },
    NestHost: { read: (cursor) => classAt(cursor, "Nest-host") },
    NestMembers: { read: (cursor) => cursor.table(() => classAt(cursor, "Nest member")) },
    PermittedSubclasses: { read: (cursor) => cursor.table(() => classAt(cursor, "Permitted subclass")) },
    Record: { read: (cursor) => cursor.table(() => checkRecordComponent(classFile, names, cursor)) },
  });
  if (present.includes("NestHost") && present.includes("NestMembers"))
    refuse("Conflicting NestHost and NestMembers attributes");
  if (present.includes("PermittedSubclasses") && classFile.accessFlags & Access.FINAL)
    refuse("PermittedSubclasses attribute of a final class");
  for (let index = 1; index < pool.count; index++) {
    const tag = pool.tag(index);
    if ((tag === Tag.Dynamic || tag === Tag.InvokeDynamic) && pool.dynamic(index).bootstrapIndex >= bootstrapMethods)
      refuse(bootstrapMethods === 0 ? "Missing BootstrapMethods attribute" : "Short length on BootstrapMethods");
  }
}
