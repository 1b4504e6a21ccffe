import { typeName } from "../../classfile/descriptors.ts";
import type { ClassCount, GcRoot, HeldInstances, PathStep } from "../../protocol/index.ts";
import type * as api from "../api/index.ts";
import { isLibraryClass } from "../support/library.ts";
import { lineOf } from "../support/lines.ts";
import { fieldName, simpleName, valueText } from "../support/value-text.ts";

const MOST_PATHS = 200;
const TEXT_ROOM = 60;

const elementOf = (type: api.JavaClass): api.JavaClass => (type.componentType ? elementOf(type.componentType) : type);
const nameOf = (type: api.JavaClass): string => (type.componentType ? typeName(type.signature) : type.name);

/** Counts the heap's objects, and says what holds them, in the page's terms. */
export class Census {
  private readonly env: api.Environment;
  private lastTag = 0;
  /** Those of the objects in the last paths. */
  private tags = new Set<number>();
  /** Those of the last histogram, arrays too. Weakly, as they may be unloaded. */
  private classes = new Map<number, WeakRef<api.JavaClass>>();

  constructor(env: api.Environment) {
    this.env = env;
  }

  count(): ClassCount[] {
    const reachable = new Map(this.env.getClassHistogram({ reachable: true }).map((row) => [row.class, row]));
    const all = this.env.getClassHistogram();
    this.classes = new Map(all.map((row) => [row.class.id, new WeakRef(row.class)]));
    return all
      .map(({ class: type, count: total }) => {
        const { count = 0, bytes = 0 } = reachable.get(type) ?? {};
        const library = isLibraryClass(elementOf(type));
        return { id: type.id, name: nameOf(type), library, count, bytes, garbage: total - count };
      })
      .sort((a, b) => b.bytes - a.bytes);
  }

  instancesOf(id: number): HeldInstances[] {
    const type = this.classes.get(id)?.deref();
    const earlier = [...this.tags];
    this.tags = new Set();
    const groups = (type && type.status !== "unloaded" ? this.env.getInstancesByRoot(type, MOST_PATHS) : [])
      .filter(({ paths }) => paths.length > 0)
      .map(({ count, bytes, paths }) => ({
        root: this.describeRoot(paths[0].root),
        count,
        bytes,
        paths: paths.map(({ steps }) => steps.map((step, index) => this.describeStep(step, steps[index - 1]))),
      }));
    // Each tag costs every collection a little.
    for (const object of this.env.getObjectsWithTags(earlier.filter((tag) => !this.tags.has(tag))))
      this.env.setTag(object, 0);
    return groups;
  }

  find(tag: number): api.JavaObject | undefined {
    return this.env.getObjectsWithTags([tag]).at(0);
  }

  private describeStep({ object, via, skipped }: api.PathStep, before: api.PathStep | undefined): PathStep {
    const { env } = this;
    if (env.getTag(object) === 0) env.setTag(object, ++this.lastTag);
    this.tags.add(env.getTag(object));
    return {
      object: env.getTag(object),
      type: nameOf(object.class),
      text: valueText(object, "", TEXT_ROOM, 1),
      bytes: env.getObjectSize(object),
      via: before && describeLink(via, before.object),
      skipped,
    };
  }

  private describeRoot(root: api.GcRoot): GcRoot {
    const { kind } = root;
    switch (root.kind) {
      case "static": {
        const { declaringClass: type, name } = root.field;
        return { kind, name: `${simpleName(type)}.${name}`, place: { className: type.name, methodName: name } };
      }
      case "frame": {
        const { method, bci } = root.at;
        const line = lineOf(this.env, root.at);
        const variable = this.env
          .getLocalVariableTable(method)
          .find(({ slot, startBci, length }) => slot === root.slot && bci >= startBci && bci < startBci + length);
        const frame = `${simpleName(method.declaringClass)}.${method.name}${line ? `:${line}` : ""}`;
        const place = { className: method.declaringClass.name, methodName: method.name, line };
        return { kind, name: `${variable ? `${variable.name} in ` : ""}${frame}, thread ${root.thread.name}`, place };
      }
      case "class":
        return {
          kind,
          name: `${simpleName(root.class)}'s constants`,
          place: { className: elementOf(root.class).name },
        };
      case "vm":
        return { kind, name: "its own tables" };
      default:
        return { kind, name: root.thread.name };
    }
  }
}

function describeLink(via: api.PathStep["via"], holder: api.JavaObject): PathStep["via"] {
  if (typeof via === "number") return { name: `[${via}]` };
  if (via) return { name: `.${fieldName(via)}`, place: { className: via.declaringClass.name, methodName: via.name } };
  return { name: holder.reflectedClass ? "needs" : "keeps loaded" };
}
