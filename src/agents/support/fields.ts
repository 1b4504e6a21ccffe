import type { JavaClass, JavaField, JavaObject, JavaValue } from "../api/index.ts";

/** With the lists that it was made from, which a change of structure replaces. */
const instanceFieldCache = new WeakMap<JavaClass, Record<"own" | "inherited" | "fields", readonly JavaField[]>>();

/** Inherited ones first. */
export function instanceFields(type: JavaClass): readonly JavaField[] {
  const known = instanceFieldCache.get(type);
  if (known && type.isBoot) return known.fields;
  const inherited = type.superclass ? instanceFields(type.superclass) : [];
  if (known?.own === type.fields && known.inherited === inherited) return known.fields;
  const fields = [...inherited, ...type.fields.filter(({ isStatic }) => !isStatic)];
  instanceFieldCache.set(type, { own: type.fields, inherited, fields });
  return fields;
}

/** The class and its superclasses, nearest first. */
export function lineage(type: JavaClass): JavaClass[] {
  return type.superclass ? [type, ...lineage(type.superclass)] : [type];
}

/** The class and all that it extends or implements, in the order in which a field is looked up (JVMS 5.4.3.2). */
export function supertypes(type: JavaClass): JavaClass[] {
  const direct = type.superclass ? [...type.interfaces, type.superclass] : type.interfaces;
  return [...new Set([type, ...direct.flatMap(supertypes)])];
}

export function asObject(value: JavaValue | undefined): JavaObject | undefined {
  return typeof value === "object" && value !== null ? value : undefined;
}

/**
 * A field of one of the library's classes, even where a user's subclass has another of that name. A program can be
 * paused inside a constructor, so these readers all take a missing object.
 */
export function read(object: JavaObject | undefined, name: string): JavaValue {
  const field = object && libraryField(object, name);
  return object && field ? object.getField(field) : null;
}

export function libraryField(object: JavaObject, name: string): JavaField | undefined {
  return instanceFields(object.class).find((each) => each.name === name);
}

export function readObject(object: JavaObject | undefined, name: string): JavaObject | undefined {
  return asObject(read(object, name));
}

export function readNumber(object: JavaObject | undefined, name: string): number {
  return Number(read(object, name));
}

/** Up to `limit` characters of a `String` or, given its length, of a `StringBuilder`. */
export function readText(object: JavaObject | undefined, limit: number, start = 0): { text: string; length: number } {
  const bytes = readObject(object, "value");
  const width = readNumber(object, "coder") + 1;
  const length = Number(read(object, "count") ?? (bytes?.length ?? 0) / width);
  const whole = start === 0 && limit >= length ? object?.stringValue : undefined;
  if (whole !== undefined) return { text: whole, length };
  const units = (bytes?.getElements(start * width, Math.max(0, Math.min(length - start, limit)) * width) ?? []).map(
    (byte) => Number(byte) & 0xff,
  );
  let text = "";
  for (let at = 0; at < units.length; at += width) {
    text += String.fromCharCode(width === 1 ? units[at] : units[at] | (units[at + 1] << 8));
  }
  return { text, length };
}
