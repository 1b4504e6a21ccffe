import type * as api from "../../agents/api/index.ts";
import { AgentError } from "../../agents/api/index.ts";
import { classNameOf, isReference } from "../../classfile/descriptors.ts";
import type { Handle } from "../memory/cells.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import type { Field, JavaClass } from "../runtime/java-class.ts";
import type { Context } from "./mirrors.ts";

/** A bare address, which costs the collector nothing, and which any collection makes void. A global reference has a handle. */
export class ObjectMirror implements api.JavaObject {
  readonly #context: Context;
  readonly #reference: Ref;
  readonly #type: JavaClass;
  readonly #collections: number;
  readonly #handle: Handle | undefined;

  constructor(context: Context, reference: Ref, handle?: Handle) {
    this.#handle = handle;
    this.#context = context;
    this.#reference = reference;
    this.#type = context.vm.objects.classOf(reference);
    this.#collections = context.vm.heap.state.collections;
  }

  static referenceOf({ vm }: Context, object: api.JavaObject): Ref {
    if (!(object instanceof ObjectMirror) || object.#context.vm !== vm) {
      throw new AgentError("INVALID_OBJECT", "the argument is not an object of this VM");
    }
    if (object.#handle) {
      if (vm.handles.live.has(object.#handle)) return object.#handle.reference;
      throw new AgentError("INVALID_OBJECT", "this global reference was deleted");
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
    return this.#context.mirrors.ofClass(this.#type);
  }

  get length(): number | undefined {
    return this.#type.component && this.#context.vm.arrays.length(this.#current);
  }

  get reflectedClass(): api.JavaClass | undefined {
    const { vm, mirrors } = this.#context;
    return this.#type === vm.classes.core.Class ? mirrors.ofClass(vm.classes.ofMirror(this.#current)) : undefined;
  }

  get stringValue(): string | undefined {
    const { vm } = this.#context;
    if (this.#type !== vm.classes.core.String) return undefined;
    // A string that is still being constructed has no characters yet.
    return vm.objects.getReference(this.#current, "value") === NULL ? "" : vm.strings.read(this.#current);
  }

  getField(mirror: api.JavaField): api.JavaValue {
    const field = instanceField(this.#context, this.#type, mirror);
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

export function instanceField({ vm, mirrors }: Context, type: JavaClass, mirror: api.JavaField): Field {
  const field = mirrors.field(mirror);
  // In the callback that added a field, objects have yet to grow.
  if (!field.isStatic && type.isSubclassOf(field.owner) && field.offset < vm.classes.instanceBytes(type)) return field;
  throw new AgentError("INVALID_FIELDID", `a ${type.typeName} has no instance field ${field.name}`);
}

export function objectOrNull(context: Context, reference: Ref): api.JavaObject | null {
  return reference === NULL ? null : new ObjectMirror(context, reference);
}

/** From the VM's form, in which a reference and a boolean are numbers. */
export function toAgent(context: Context, descriptor: string, value: number | bigint | boolean): api.JavaValue {
  if (isReference(descriptor)) return objectOrNull(context, value as Ref);
  return descriptor === "Z" ? Boolean(value) : value;
}

/** A field or an array's element. */
export function readValue(context: Context, descriptor: string, address: number): api.JavaValue {
  return toAgent(context, descriptor, context.vm.memory.read(descriptor[0], address));
}

/** A value in a frame. */
export function readSlotValue(context: Context, descriptor: string, address: number): api.JavaValue {
  return toAgent(context, descriptor, context.vm.memory.readSlot(descriptor[0], address));
}

const RANGES: Readonly<Record<string, readonly [number, number] | undefined>> = {
  B: [-128, 127],
  C: [0, 0xffff],
  S: [-0x8000, 0x7fff],
  I: [-(2 ** 31), 2 ** 31 - 1],
};

/** To the VM's form. A value of the wrong type would corrupt the heap, so it is refused. */
export function fromAgent(context: Context, descriptor: string, value: api.Argument | undefined): number | bigint {
  const { vm } = context;
  const range = RANGES[descriptor];
  if (range && typeof value === "number" && Number.isInteger(value) && value >= range[0] && value <= range[1])
    return value;
  if (descriptor === "Z" && typeof value === "boolean") return Number(value);
  if (descriptor === "J" && (typeof value === "bigint" || Number.isInteger(value)))
    return BigInt.asIntN(64, BigInt(value as number));
  if ((descriptor === "F" || descriptor === "D") && typeof value === "number") return value;
  if (isReference(descriptor)) {
    if (value === null) return NULL;
    if (typeof value === "string" && fits(vm.classes.core.String, descriptor)) return vm.strings.create(value);
    if (value instanceof Uint8Array && descriptor === "[B") {
      const array = vm.arrays.create(descriptor, value.length);
      vm.arrays.bytes(array).set(value);
      return array;
    }
    const object = typeof value === "object" && "class" in value ? ObjectMirror.referenceOf(context, value) : NULL;
    if (object !== NULL && fits(vm.objects.classOf(object), descriptor)) return object;
  }
  throw new AgentError("TYPE_MISMATCH", `the value does not fit the type ${descriptor}`);
}

/** By name, since looking must not load a class. */
function fits(type: JavaClass, descriptor: string): boolean {
  if (descriptor[0] === "[") {
    const wanted = descriptor.slice(1);
    return type.component !== undefined && (type.component.descriptor === wanted || fits(type.component, wanted));
  }
  const name = classNameOf(descriptor);
  if (!isReference(descriptor) || type.isPrimitive) return false;
  const supertypes = [...(type.superclass ? [type.superclass] : []), ...type.interfaces];
  return type.name === name || supertypes.some((each) => fits(each, descriptor));
}
