// What the attributes of classes, members and code have in common (JVMS 4.7).

import { isRecognized } from "../attributes.ts";
import { Tag } from "../constant-pool.ts";
import { Cursor } from "../cursor.ts";
import { type ClassFile, ClassFormatError, type HasAttributes } from "../types.ts";

export interface AttributeRule {
  readonly mayRepeat?: boolean;
  /** It must read to the end. Without it any content will do. */
  readonly read?: (cursor: Cursor, classFile: ClassFile) => unknown;
}

export type AttributeRules = Readonly<Record<string, AttributeRule>>;

export function refuse(fault: string): never {
  throw new ClassFormatError(fault);
}

/** Reads the index of a constant that must have this tag. */
export function constantIndex({ constantPool }: ClassFile, cursor: Cursor, tag: number, what: string): number {
  const index = cursor.u2();
  return constantPool.tag(index) === tag ? index : refuse(`${what} ${index} has bad constant type`);
}

/** As on HotSpot, the content of annotations is left to reflection. */
export const DECLARATION: AttributeRules = {
  Signature: { read: (cursor, classFile) => constantIndex(classFile, cursor, Tag.Utf8, "Signature index") },
  RuntimeVisibleAnnotations: {},
  RuntimeInvisibleAnnotations: {},
  RuntimeVisibleTypeAnnotations: {},
  RuntimeInvisibleTypeAnnotations: {},
};

export const CLASS_OR_MEMBER: AttributeRules = {
  ...DECLARATION,
  Synthetic: { mayRepeat: true, read: () => {} },
  Deprecated: { mayRepeat: true, read: () => {} },
};

/** Gives the names of those that it has a rule for. The sets stay apart, as merging them costs more than the check. */
export function checkAttributes(classFile: ClassFile, owner: HasAttributes, ...sets: AttributeRules[]): string[] {
  const table = new Cursor(classFile.bytes, owner.attributesOffset);
  const seen: string[] = [];
  for (let count = table.u2(); count > 0; count--) {
    const name = classFile.constantPool.utf8(table.u2());
    const start = table.skip(table.u4());
    const rules = sets.find((each) => Object.hasOwn(each, name));
    if (!rules || !isRecognized(classFile, name)) continue;
    const { mayRepeat, read } = rules[name];
    if (!seen.includes(name)) seen.push(name);
    else if (!mayRepeat) refuse(`Multiple ${name} attributes`);
    if (!read) continue;
    const cursor = new Cursor(classFile.bytes, start, table.offset);
    cursor.shortfall = `Wrong ${name} attribute length`;
    read(cursor, classFile);
    if (cursor.offset !== cursor.end) refuse(cursor.shortfall);
  }
  return seen;
}
