import type { JavaClass } from "../runtime/java-class.ts";
import { langError } from "../runtime/requests.ts";
import type { Vm } from "../vm.ts";
import { alignObject, ClassLayout, ObjectLayout, type Ref } from "./layout.ts";

/** HotSpot's limit. */
const MAX_LENGTH = 0x7fffffff - 2;

export function arrayBytes(type: JavaClass, length: number): number {
  if (length < 0) throw langError("NegativeArraySizeException", String(length));
  if (length > MAX_LENGTH) throw langError("OutOfMemoryError", "Requested array size exceeds VM limit");
  return alignObject(ObjectLayout.elements + length * (1 << type.elementShift));
}

export class Arrays {
  private readonly vm: Vm;

  constructor(vm: Vm) {
    this.vm = vm;
  }

  /** `type` is an array class, or the name of one of the boot loader's. */
  create(type: JavaClass | string, length: number): Ref {
    const arrayClass = typeof type === "string" ? this.vm.loading.loadBoot(type) : type;
    const array = this.vm.heap.allocate(arrayClass.mirror, arrayBytes(arrayClass, length));
    this.vm.memory.setWord(array + ObjectLayout.length, length);
    return array;
  }

  /** As `multianewarray` does. It asks for room for the whole at once, so that nothing is left half made. */
  createNested(type: JavaClass, lengths: readonly number[]): Ref {
    let total = 0;
    let count = 1;
    let level = type;
    for (const length of lengths) {
      total += count * arrayBytes(level, length);
      count *= length;
      level = level.component as JavaClass;
    }
    this.vm.collector.requireRoom(total);
    return this.fillNested(type, lengths, 0);
  }

  length(array: Ref): number {
    return this.vm.memory.word(array + ObjectLayout.length);
  }

  elementAddress(array: Ref, index: number): number {
    const { memory } = this.vm;
    return array + ObjectLayout.elements + (index << memory.word(memory.word(array) + ClassLayout.elementShift));
  }

  /** A view of the elements of any primitive array. */
  bytes(array: Ref): Uint8Array {
    return this.vm.memory.u8.subarray(this.elementAddress(array, 0), this.elementAddress(array, this.length(array)));
  }

  /** A view of the elements of an `int[]`. */
  ints(array: Ref): Int32Array {
    const first = (array + ObjectLayout.elements) >> 2;
    return this.vm.memory.i32.subarray(first, first + this.length(array));
  }

  ofBytes(bytes: Uint8Array): Ref {
    const array = this.create("[B", bytes.length);
    this.vm.memory.u8.set(bytes, array + ObjectLayout.elements);
    return array;
  }

  ofReferences(type: JavaClass | string, elements: readonly Ref[]): Ref {
    const array = this.create(type, elements.length);
    for (let index = 0; index < elements.length; index++) this.set(array, index, elements[index]);
    return array;
  }

  ofClasses(types: readonly JavaClass[]): Ref {
    return this.ofReferences(
      "[Ljava/lang/Class;",
      types.map((type) => type.mirror),
    );
  }

  /** An absent text becomes null. */
  ofStrings(texts: readonly (string | undefined)[]): Ref {
    return this.ofReferences(
      "[Ljava/lang/String;",
      texts.map((text) => this.vm.strings.createOrNull(text)),
    );
  }

  references(array: Ref): Ref[] {
    return Array.from(this.ints(array)) as Ref[];
  }

  get(array: Ref, index: number): Ref {
    return this.vm.memory.reference(array + ObjectLayout.elements + index * 4);
  }

  set(array: Ref, index: number, value: Ref): void {
    this.vm.memory.storeReference(array + ObjectLayout.elements + index * 4, value);
  }

  private fillNested(type: JavaClass, lengths: readonly number[], depth: number): Ref {
    const array = this.create(type, lengths[depth]);
    if (depth + 1 === lengths.length) return array;
    for (let index = 0; index < lengths[depth]; index++) {
      this.set(array, index, this.fillNested(type.component as JavaClass, lengths, depth + 1));
    }
    return array;
  }
}
