/** One line for any value, from fields alone: no `toString` runs. */
import { typeName } from "../../classfile/descriptors.ts";
import { doubleText, escapeText, floatText } from "../../classfile/java-text.ts";
import type { JavaClass, JavaField, JavaObject, JavaValue } from "../api/index.ts";
import { contentsOf } from "./contents.ts";
import { instanceFields, lineage, read, readNumber, readObject, readText } from "./fields.ts";

/** Deeper objects show only their type, which also ends cycles. */
const MAX_DEPTH = 2;
const MAX_DIGIT_WORDS = 64;

const BOX = /^java\.lang\.(?:Boolean|Byte|Character|Short|Integer|Long|Float|Double)$/;

export function isA(object: JavaObject, className: string): boolean {
  return lineage(object.class).some(({ name }) => name === className);
}

export function boxedField(object: JavaObject): JavaField | undefined {
  return BOX.test(object.class.name) ? instanceFields(object.class)[0] : undefined;
}

/** `shop.Cart$Item` gives `Item`. An anonymous class stays `Cart$1`, and a lambda's is `Cart$$Lambda`. */
export function simpleName(type: JavaClass): string {
  const name = type.name.startsWith("[") ? typeName(type.signature) : type.name.replace(/(?:\$\d+)?\/.*/, "");
  return name.slice(name.lastIndexOf(".") + 1).replace(/^.*[^$]\$\d*(?=\p{L})/u, "");
}

/** As `String.valueOf`. */
export function primitiveText(value: boolean | number | bigint, descriptor: string): string {
  if (descriptor === "Z") return String(Boolean(value));
  if (descriptor === "C") return String.fromCharCode(Number(value));
  if (descriptor === "F") return floatText(Number(value));
  return descriptor === "D" ? doubleText(Number(value)) : String(value);
}

/** `descriptor` tells a primitive's type. The text stops at the first part that ends beyond `room` characters. */
export function valueText(value: JavaValue, descriptor: string, room: number, depth = 0): string {
  if (value === null) return "null";
  if (typeof value !== "object") {
    const text = primitiveText(value, descriptor);
    return descriptor === "C" ? `'${escapeText(text, "'")}'` : text;
  }
  return atomText(value, room) ?? compoundText(value, room, depth);
}

function quoted(string: JavaObject | undefined, room: number): string {
  const { text, length } = readText(string, Math.max(room, 12));
  return `"${escapeText(text, '"')}${text.length < length ? "…" : ""}"`;
}

function atomText(object: JavaObject, room: number): string | undefined {
  const boxed = boxedField(object);
  if (boxed) return valueText(object.getField(boxed), boxed.descriptor, room);
  if (object.class.name === "java.lang.String" || isA(object, "java.lang.AbstractStringBuilder")) {
    return quoted(object, room);
  }
  if (object.reflectedClass) return `${simpleName(object.reflectedClass)}.class`;
  if (isA(object, "java.lang.Enum")) return readText(readObject(object, "name"), 200).text;
  if (isA(object, "java.lang.Thread")) return `${simpleName(object.class)} ${quoted(readObject(object, "name"), room)}`;
  if (isA(object, "java.lang.Throwable")) {
    const message = readObject(object, "detailMessage");
    return `${simpleName(object.class)}${message ? `: ${quoted(message, room)}` : ""}`;
  }
  if (isA(object, "java.math.BigInteger")) return bigInteger(object)?.toString();
  return isA(object, "java.math.BigDecimal") ? bigDecimalText(object) : undefined;
}

function bigInteger(object: JavaObject | undefined): bigint | undefined {
  const words = readObject(object, "mag");
  if (!words || (words.length ?? 0) > MAX_DIGIT_WORDS) return undefined;
  const append = (sum: bigint, word: JavaValue): bigint => (sum << 32n) | BigInt(Number(word) >>> 0);
  return words.getElements(0, MAX_DIGIT_WORDS).reduce(append, 0n) * BigInt(readNumber(object, "signum"));
}

/** As `BigDecimal.toString`. */
function bigDecimalText(object: JavaObject): string | undefined {
  const compact = read(object, "intCompact");
  const unscaled = compact === -(2n ** 63n) ? bigInteger(readObject(object, "intVal")) : compact;
  if (typeof unscaled !== "bigint") return undefined;
  const scale = readNumber(object, "scale");
  const [sign, digits] = unscaled < 0n ? ["-", String(-unscaled)] : ["", String(unscaled)];
  const exponent = digits.length - 1 - scale;
  if (scale < 0 || exponent < -6) {
    return `${sign}${digits.replace(/^\d(?=\d)/, "$&.")}E${exponent > 0 ? "+" : ""}${exponent}`;
  }
  const padded = digits.padStart(scale + 1, "0");
  return scale === 0 ? `${sign}${digits}` : `${sign}${padded.slice(0, -scale)}.${padded.slice(-scale)}`;
}

function compoundText(object: JavaObject, room: number, depth: number): string {
  const contents = contentsOf(object);
  if (contents) {
    const [open, close] = contents.kind === "map" ? "{}" : "[]";
    const descriptor = elementDescriptor(object);
    // No item is shorter than one character and its separator.
    const items = depth > MAX_DEPTH ? [] : contents.slice(0, Math.ceil(Math.max(room, 1) / 3));
    const list = joined(items, contents.size, room, ({ key, value }, left) => {
      const prefix = key === undefined ? "" : `${valueText(key, "", left, depth + 1)}=`;
      return prefix + valueText(value, descriptor, left - prefix.length, depth + 1);
    });
    return `${open}${list}${close}`;
  }
  const name = simpleName(object.class);
  const fields = instanceFields(object.class).filter((field) => !field.name.startsWith("this$"));
  if (fields.length === 0 || object.class.isHidden) return name;
  const [open, close] = object.class.superclass?.name === "java.lang.Record" ? "[]" : "{}";
  const list = joined(depth >= MAX_DEPTH ? [] : fields, fields.length, room - name.length, (field, left) => {
    const prefix = `${fieldName(field)}=`;
    return prefix + valueText(object.getField(field), field.descriptor, left - prefix.length, depth + 1);
  });
  return `${name}${open}${list}${close}`;
}

function joined<T>(items: readonly T[], total: number, room: number, text: (item: T, left: number) => string): string {
  const parts: string[] = [];
  let left = room;
  for (const item of items) {
    if (left <= 0) break;
    parts.push(text(item, left));
    left -= parts[parts.length - 1].length + 2;
  }
  return [...parts, ...(parts.length < total ? ["…"] : [])].join(", ");
}

/** Empty for a collection, whose elements are objects and tell their own type. */
export function elementDescriptor(object: JavaObject): string {
  return object.length === undefined ? "" : object.class.signature.slice(1);
}

/** javac keeps a captured variable `x` in a field `val$x`. */
export function fieldName({ name }: JavaField): string {
  return name.replace(/^val\$/, "");
}
