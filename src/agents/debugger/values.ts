import { PRIMITIVE_NAMES } from "../../classfile/descriptors.ts";
import { Access } from "../../classfile/types.ts";
import type { Children, Queries, Value, Variable } from "../../protocol/index.ts";
import type { Environment, JavaClass, JavaField, JavaObject, JavaValue } from "../api/index.ts";
import { contentsOf } from "../support/contents.ts";
import { instanceFields, lineage, readText } from "../support/fields.ts";
import {
  boxedField,
  elementDescriptor,
  fieldName,
  isA,
  primitiveText,
  simpleName,
  valueText,
} from "../support/value-text.ts";

const TEXT_ROOM = 120;
const KEY_ROOM = 40;
const MAX_PLAIN_LENGTH = 100_000;

type Parent = { readonly object: JavaObject } | { readonly statics: readonly JavaField[] };

/** Turns Java's values into the protocol's, and finds their children again while the program stands still. */
export class Values {
  private readonly env: Environment;
  private readonly parents = new Map<number, Parent>();
  private lastRef = 0;
  private lastObjectId = 0;

  constructor(env: Environment) {
    this.env = env;
  }

  /** The program moves on. Refs are never reused, so a stale one is refused. */
  forget(): void {
    this.parents.clear();
  }

  /** `descriptor` tells a primitive's type. */
  describe(value: JavaValue, descriptor = ""): Value {
    const text = valueText(value, descriptor, TEXT_ROOM);
    if (value === null) return { kind: "null", type: "null", text, plain: text };
    if (typeof value !== "object") {
      return { kind: "primitive", type: PRIMITIVE_NAMES[descriptor], text, plain: primitiveText(value, descriptor) };
    }
    const common = { type: simpleName(value.class), text, objectId: this.idOf(value) };
    if (value.class.name === "java.lang.String") {
      return { kind: "string", ...common, plain: readText(value, MAX_PLAIN_LENGTH).text };
    }
    const boxed = boxedField(value);
    if (boxed) return { kind: "box", ...common, plain: this.describe(value.getField(boxed), boxed.descriptor).plain };
    const contents = contentsOf(value);
    const count = contents?.size ?? instanceFields(value.class).length;
    return {
      kind: contents?.kind ?? (isA(value, "java.lang.Enum") ? "enum" : "object"),
      ...common,
      ...(contents && { size: contents.size }),
      ...(count > 0 && { children: this.register({ object: value }, count) }),
    };
  }

  /** With those that it inherits from the user's classes. */
  staticsOf(type: JavaClass): Children | undefined {
    const statics = lineage(type)
      .filter((each) => each === type || !each.isBoot)
      .flatMap(({ fields }) => fields.filter(({ isStatic, modifiers }) => isStatic && !(modifiers & Access.SYNTHETIC)));
    return statics.length > 0 ? this.register({ statics }, statics.length) : undefined;
  }

  children({ ref, start, count, raw }: Queries["children"]["params"]): Queries["children"]["result"] {
    const parent = this.parents.get(ref);
    if (!parent) throw new RangeError("The program has moved on since that value was read.");
    const fieldPage = (fields: readonly JavaField[], role: Variable["role"], get: (field: JavaField) => JavaValue) => ({
      variables: fields
        .slice(start, start + count)
        .map((field) => ({ name: fieldName(field), role, value: this.describe(get(field), field.descriptor) })),
      total: fields.length,
    });
    if ("statics" in parent) return fieldPage(parent.statics, "static", (field) => this.env.getStaticField(field));

    const { object } = parent;
    const contents = raw && object.length === undefined ? undefined : contentsOf(object);
    if (!contents) return fieldPage(instanceFields(object.class), "field", (field) => object.getField(field));
    const variables = contents.slice(start, count).map(
      ({ key, value }, index): Variable => ({
        name: key === undefined ? `[${start + index}]` : valueText(key, "", KEY_ROOM),
        role: key === undefined ? "element" : "entry",
        value: this.describe(value, elementDescriptor(object)),
      }),
    );
    return { variables, total: contents.size };
  }

  private register(parent: Parent, count: number): Children {
    this.parents.set(++this.lastRef, parent);
    return { ref: this.lastRef, count };
  }

  /** A tag, since asking for an identity hash would change the hashes that the program gets. */
  private idOf(object: JavaObject): number {
    if (this.env.getTag(object) === 0) this.env.setTag(object, ++this.lastObjectId);
    return this.env.getTag(object);
  }
}
