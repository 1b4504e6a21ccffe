import { PRIMITIVE_NAMES } from "../../../classfile/descriptors.ts";
import { escapeText } from "../../../classfile/java-text.ts";
import { Access } from "../../../classfile/types.ts";
import type { Children, ChildrenRef, Queries, Value, Variable } from "../../../protocol/index.ts";
import type { Environment, JavaClass, JavaField, JavaObject, JavaValue } from "../../api/index.ts";
import { contentsOf, type Item } from "../../support/contents.ts";
import { instanceFields, lineage, readText } from "../../support/fields.ts";
import {
  boxedField,
  elementDescriptor,
  fieldName,
  isA,
  primitiveText,
  simpleName,
  valueText,
} from "../../support/value-text.ts";
import { Kept } from "../jobs.ts";
import type { Parts } from "../parts.ts";
import { Changes } from "./changes.ts";

const TEXT_ROOM = 120;
const KEY_ROOM = 40;
const MAX_PLAIN_LENGTH = 100_000;

/** `owner` names it from one pause to the next. */
type Parent = { readonly owner: string } & (
  | { readonly object: JavaObject; readonly raw: boolean }
  | { readonly statics: readonly JavaField[] }
);

/** A field or an element that can be assigned to. */
export interface Cell {
  readonly descriptor: string;
  set(value: JavaValue): void;
}

interface Child {
  readonly name: string;
  readonly role: Variable["role"];
  readonly descriptor: string;
  readonly value: JavaValue;
  readonly key?: JavaValue;
  readonly cell: Cell | undefined;
  readonly home: Home | undefined;
}

/** Where a value is stored. A static has no object. */
interface Home {
  readonly object: JavaObject | undefined;
  readonly at: number | JavaField;
}

/** Of a child. Its objects hold until the program moves on. */
export interface Whereabouts {
  /** `Cart.total`, `[3]`. */
  readonly name: string;
  readonly text: string;
  readonly home: Home | undefined;
  /** Missing for statics. */
  readonly parent: JavaObject | undefined;
  readonly raw: boolean;
}

/** Turns Java's values into the protocol's, and finds their children again until the program moves on. */
export class Values {
  readonly changes = new Changes();
  private readonly env: Environment;
  private readonly idOf: Parts["idOf"];
  private readonly kept: Kept;
  private readonly parents = new Map<ChildrenRef, Parent>();
  private readonly refs = new Map<string, ChildrenRef>();
  private readonly isRecorded: boolean;
  private lastRef: number;

  constructor({ env, idOf, firstId }: Parts, isRecorded = false) {
    this.isRecorded = isRecorded;
    this.lastRef = firstId;
    this.env = env;
    this.idOf = idOf;
    this.kept = new Kept(env);
  }

  /** The program moves on. Refs are never reused, so a stale one is refused. */
  forget(): void {
    this.parents.clear();
    this.refs.clear();
    this.kept.clear();
    this.changes.advance();
  }

  /** `descriptor` tells a primitive's type. A string that an evaluation made is not in the heap. */
  describe(value: JavaValue | string, descriptor = ""): Value {
    if (typeof value === "string") {
      const text = `"${escapeText(value.slice(0, TEXT_ROOM), '"')}${value.length > TEXT_ROOM ? "…" : ""}"`;
      return { kind: "string", type: "String", text, plain: value.slice(0, MAX_PLAIN_LENGTH) };
    }
    const text = valueText(value, descriptor, TEXT_ROOM);
    if (value === null) return { kind: "null", type: "null", text, plain: text };
    if (typeof value !== "object") {
      return { kind: "primitive", type: PRIMITIVE_NAMES[descriptor], text, plain: primitiveText(value, descriptor) };
    }
    const objectId = this.idOf(value);
    const common = { type: simpleName(value.class), text, objectId };
    const childrenOf = (raw: boolean, count: number): Children =>
      this.register(`#${objectId} ${raw}`, count, () => ({ object: this.kept.add(value), raw }));
    const fieldCount = instanceFields(value.class).length;
    if (value.class.name === "java.lang.String") {
      const plain = readText(value, MAX_PLAIN_LENGTH).text;
      return { kind: "string", ...common, plain, rawChildren: childrenOf(true, fieldCount) };
    }
    const boxed = boxedField(value);
    if (boxed) return { kind: "box", ...common, plain: this.describe(value.getField(boxed), boxed.descriptor).plain };
    const contents = contentsOf(value);
    const count = contents?.size ?? fieldCount;
    return {
      kind: contents?.kind ?? (isA(value, "java.lang.Enum") ? "enum" : "object"),
      ...common,
      ...(contents && { size: contents.size }),
      ...(count > 0 && { children: childrenOf(false, count) }),
      ...(contents && fieldCount > 0 && { rawChildren: childrenOf(true, fieldCount) }),
    };
  }

  /** With those that it inherits from the user's classes. */
  staticsOf(type: JavaClass): Children | undefined {
    const statics = lineage(type)
      .filter((each) => each === type || !each.isBoot)
      .flatMap(({ fields }) => fields.filter(({ isStatic, modifiers }) => isStatic && !(modifiers & Access.SYNTHETIC)));
    return statics.length > 0 ? this.register(`statics ${type.id}`, statics.length, () => ({ statics })) : undefined;
  }

  children({ ref, start, count, raw }: Queries["children"]["params"]): Queries["children"]["result"] {
    const parent = this.parentOf(ref, raw);
    const { page, total } = this.pageOf(parent, start, count);
    const variables = page.map(({ name, role, descriptor, value, key, cell, home }): Variable => {
      const described = typeof key === "object" && key !== null && !boxedField(key) ? this.describe(key) : undefined;
      const hasParts = described?.children && described.kind !== "enum";
      return {
        name,
        role,
        value: this.describe(value, descriptor),
        ...(hasParts && { key: described }),
        ...(cell && { settable: true }),
        ...(home && this.isRecorded && { traceable: true }),
      };
    });
    return { variables: this.changes.mark(parent.owner, variables, start, total), total };
  }

  /** It holds only until Java runs. */
  cellAt({ ref, index, raw }: { ref: ChildrenRef; index: number; raw?: boolean }): Cell & { value: JavaValue } {
    const [child] = this.pageOf(this.parentOf(ref, raw), index, 1).page;
    if (!child?.cell) throw new RangeError(`${child?.name ?? "That value"} cannot be set.`);
    return { ...child.cell, value: child.value };
  }

  whereaboutsOf({ ref, index, raw }: { ref: ChildrenRef; index: number; raw?: boolean }): Whereabouts {
    const parent = this.parentOf(ref, raw);
    const [child] = this.pageOf(parent, index, 1).page;
    if (!child) throw new RangeError("There is no such value.");
    const { name, role, home, value, descriptor } = child;
    const owner = (role === "field" || role === "static") && typeof home?.at === "object" && home.at.declaringClass;
    return {
      name: owner ? `${simpleName(owner)}.${name}` : name,
      text: valueText(value, descriptor, KEY_ROOM),
      home,
      ...("object" in parent ? { parent: parent.object, raw: parent.raw } : { parent: undefined, raw: false }),
    };
  }

  private parentOf(ref: ChildrenRef, raw = false): Parent {
    const parent = this.parents.get(ref);
    if (!parent) throw new RangeError("The program has moved on since that value was read.");
    if (!raw || "statics" in parent || parent.object.length !== undefined) return parent;
    return { ...parent, raw, owner: parent.owner.replace("false", "true") };
  }

  private pageOf(parent: Parent, start: number, count: number): { page: Child[]; total: number } {
    const contents = "object" in parent && !parent.raw ? contentsOf(parent.object) : undefined;
    if (contents && "object" in parent) {
      const descriptor = elementDescriptor(parent.object);
      const page = contents.slice(start, count).map((item, offset): Child => {
        const { key, value } = item;
        const name = key === undefined ? `[${start + offset}]` : valueText(key, "", KEY_ROOM);
        const role = key === undefined ? "element" : "entry";
        return { name, role, descriptor, value, key, cell: this.cellOfItem(item), home: item.home };
      });
      return { page, total: contents.size };
    }
    const object = "object" in parent ? parent.object : undefined;
    const fields = "object" in parent ? instanceFields(parent.object.class) : parent.statics;
    const page = fields.slice(start, start + count).map(
      (field): Child => ({
        name: fieldName(field),
        role: object ? "field" : "static",
        descriptor: field.descriptor,
        value: object ? object.getField(field) : this.env.getStaticField(field),
        cell: this.cellOfField(object, field),
        home: { object, at: field },
      }),
    );
    return { page, total: fields.length };
  }

  /** The JDK relies on its final fields, and javac copies a constant to where it is used. */
  private cellOfField(object: JavaObject | undefined, field: JavaField): Cell | undefined {
    const { env } = this;
    if (field.modifiers & Access.FINAL && (!object || field.declaringClass.isBoot)) return undefined;
    const set = (value: JavaValue): void =>
      object ? env.setField(object, field, value) : env.setStaticField(field, value);
    return { descriptor: field.descriptor, set };
  }

  private cellOfItem({ home }: Item): Cell | undefined {
    if (!home) return undefined;
    const { object, at } = home;
    if (typeof at !== "number")
      return { descriptor: at.descriptor, set: (value) => this.env.setField(object, at, value) };
    return { descriptor: elementDescriptor(object), set: (value) => this.env.setElement(object, at, value) };
  }

  private register(
    owner: string,
    count: number,
    parent: () => { object: JavaObject; raw: boolean } | { statics: readonly JavaField[] },
  ): Children {
    const ref = this.refs.get(owner) ?? ++this.lastRef;
    if (!this.parents.has(ref)) this.parents.set(ref, { owner, ...parent() });
    this.refs.set(owner, ref);
    return { ref, count };
  }
}
