import type * as api from "../../agents/api/index.ts";
import { AgentError } from "../../agents/api/index.ts";
import { isReference } from "../../classfile/descriptors.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import type { Vm } from "../vm.ts";
import type { Mirrors } from "./mirrors.ts";

export interface Context {
  readonly vm: Vm;
  readonly mirrors: Mirrors;
}

/** A bare address, which costs the collector nothing, and which any collection makes void. */
export class ObjectMirror implements api.JavaObject {
  readonly #context: Context;
  readonly #reference: Ref;
  readonly #type: JavaClass;
  readonly #collections: number;

  constructor(context: Context, reference: Ref) {
    this.#context = context;
    this.#reference = reference;
    this.#type = context.vm.objects.classOf(reference);
    this.#collections = context.vm.heap.state.collections;
  }

  static referenceOf({ vm }: Context, object: api.JavaObject): Ref {
    if (!(object instanceof ObjectMirror) || object.#context.vm !== vm) {
      throw new AgentError("INVALID_OBJECT", "the argument is not an object of this VM");
    }
    if (object.#collections !== vm.heap.state.collections) {
      throw new AgentError("INVALID_OBJECT", "the program has run since this object was read");
    }
    return object.#reference;
  }

  get #current(): Ref {
    return ObjectMirror.referenceOf(this.#context, this);
  }

  get class(): api.JavaClass {
    return this.#context.mirrors.classes.mirror(this.#type);
  }

  get length(): number | undefined {
    return this.#type.component && this.#context.vm.arrays.length(this.#current);
  }

  get reflectedClass(): api.JavaClass | undefined {
    const { vm, mirrors } = this.#context;
    return this.#type === vm.classes.core.Class
      ? mirrors.classes.mirror(vm.classes.ofMirror(this.#current))
      : undefined;
  }

  getField(mirror: api.JavaField): api.JavaValue {
    const field = this.#context.mirrors.fields.thing(mirror);
    if (field.isStatic || !this.#type.isSubclassOf(field.owner)) {
      throw new AgentError("INVALID_FIELDID", `a ${this.#type.typeName} has no instance field ${field.name}`);
    }
    return readValue(this.#context, field.descriptor, this.#current + field.offset);
  }

  getElements(start: number, count: number): api.JavaValue[] {
    const { component, typeName } = this.#type;
    if (!component) throw new AgentError("INVALID_OBJECT", `a ${typeName} is not an array`);
    if (!Number.isInteger(start) || start < 0 || !(count >= 0)) {
      throw new AgentError("ILLEGAL_ARGUMENT", `there are no ${count} elements from ${start}`);
    }
    const { arrays } = this.#context.vm;
    const array = this.#current;
    return Array.from({ length: Math.min(count, arrays.length(array) - start) }, (_, index) =>
      readValue(this.#context, component.descriptor, arrays.elementAddress(array, start + index)),
    );
  }

  isSameObject(other: api.JavaObject): boolean {
    return this.#current === ObjectMirror.referenceOf(this.#context, other);
  }
}

export function objectOrNull(context: Context, reference: Ref): api.JavaObject | null {
  return reference === NULL ? null : new ObjectMirror(context, reference);
}

/** A field or an array's element. */
export function readValue(context: Context, descriptor: string, address: number): api.JavaValue {
  const value = context.vm.memory.read(descriptor[0], address);
  if (isReference(descriptor)) return objectOrNull(context, value as Ref);
  return descriptor === "Z" ? value !== 0 : value;
}
