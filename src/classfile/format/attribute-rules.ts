// What the attributes of classes, members and code have in common (JVMS 4.7).

import { isRecognized } from "../attributes.ts";
import { Tag } from "../constant-pool.ts";
import { Cursor } from "../cursor.ts";
import { type ClassFile, ClassFormatError, type HasAttributes } from "../types.ts";

export interface AttributeRule {
  readonly mayRepeat?: boolean;
  /** It must read to the end. Without it any content will do. */
  readonly read?: (cursor: Cursor) => unknown;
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

export const MARKERS: AttributeRules = {
  Synthetic: { mayRepeat: true, read: () => {} },
  Deprecated: { mayRepeat: true, read: () => {} },
};

/** As on HotSpot, the content of annotations is left to reflection. */
export function declarationRules(classFile: ClassFile): AttributeRules {
  return {
    Signature: { read: (cursor) => constantIndex(classFile, cursor, Tag.Utf8, "Signature index") },
    RuntimeVisibleAnnotations: {},
    RuntimeInvisibleAnnotations: {},
    RuntimeVisibleTypeAnnotations: {},
    RuntimeInvisibleTypeAnnotations: {},
  };
}

/** Gives the names of those that it has a rule for. */
export function checkAttributes(classFile: ClassFile, owner: HasAttributes, rules: AttributeRules): string[] {
  const table = new Cursor(classFile.bytes, owner.attributesOffset);
  const seen: string[] = [];
  for (let count = table.u2(); count > 0; count--) {
    const name = classFile.constantPool.utf8(table.u2());
    const start = table.skip(table.u4());
    if (!Object.hasOwn(rules, name) || !isRecognized(classFile, name)) continue;
    const { mayRepeat, read } = rules[name];
    if (!seen.includes(name)) seen.push(name);
    else if (!mayRepeat) refuse(`Multiple ${name} attributes`);
    if (!read) continue;
    const cursor = new Cursor(classFile.bytes, start, table.offset);
    cursor.shortfall = `Wrong ${name} attribute length`;
    read(cursor);
    if (cursor.offset !== cursor.end) refuse(cursor.shortfall);
  }
  return seen;
}
