import type { Field, JavaClass } from "../runtime/java-class.ts";
import type { Vm } from "../vm.ts";
import { objectBytes } from "./heap.ts";
import { ObjectLayout, type Ref } from "./layout.ts";

/** Makes instances, and reaches their fields by name. */
export class Objects {
  private readonly vm: Vm;

  constructor(vm: Vm) {
    this.vm = vm;
  }

  classOf(object: Ref): JavaClass {
    return this.vm.classes.ofMirror(this.vm.memory.reference(object));
  }

  /** No constructor runs. */
  newInstance(type: JavaClass): Ref {
    return this.vm.heap.allocate(type.mirror, this.vm.classes.instanceBytes(type));
  }

  clone(object: Ref): Ref {
    const { memory, heap, collector } = this.vm;
    const bytes = objectBytes(memory.i32, object);
    collector.requireRoom(bytes);
    const copy = heap.allocate(memory.word(object), bytes);
    const { fields } = ObjectLayout;
    memory.copyReferences(copy + fields, object + fields, (bytes - fields) >> 2);
    return copy;
  }

  identityHash(object: Ref): number {
    const { memory, hashes } = this.vm;
    const address = object + ObjectLayout.hash;
    while (memory.word(address) === 0) memory.setWord(address, hashes.next() >>> 1);
    return memory.word(address);
  }

  /** `holder` is the instance, or for a static field its class's mirror. */
  read(holder: Ref, field: Field): number | bigint {
    return this.vm.memory.read(field.descriptor[0], holder + field.offset);
  }

  write(holder: Ref, field: Field, value: number | bigint | boolean): void {
    this.vm.memory.write(field.descriptor[0], holder + field.offset, value);
  }

  /** Serves byte, char and short too. */
  getInt(object: Ref, name: string): number {
    return this.get(object, name) as number;
  }

  getLong(object: Ref, name: string): bigint {
    return this.get(object, name) as bigint;
  }

  getBoolean(object: Ref, name: string): boolean {
    return this.get(object, name) !== 0;
  }

  getReference(object: Ref, name: string): Ref {
    return this.get(object, name) as Ref;
  }

  setInt(object: Ref, name: string, value: number): void {
    this.set(object, name, value);
  }

  setLong(object: Ref, name: string, value: bigint | number): void {
    this.set(object, name, value);
  }

  setBoolean(object: Ref, name: string, value: boolean): void {
    this.set(object, name, value);
  }

  setReference(object: Ref, name: string, value: Ref): void {
    this.set(object, name, value);
  }

  /** An instance with these fields set. No constructor runs. */
  create(type: JavaClass, values: Readonly<Record<string, number | bigint | boolean>>): Ref {
    const object = this.newInstance(type);
    for (const name in values) this.write(object, type.field(name), values[name]);
    return object;
  }

  private get(object: Ref, name: string): number | bigint {
    return this.read(object, this.classOf(object).field(name));
  }

  private set(object: Ref, name: string, value: number | bigint | boolean): void {
    this.write(object, this.classOf(object).field(name), value);
  }
}
