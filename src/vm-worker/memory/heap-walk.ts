import type { Field, JavaClass } from "../runtime/java-class.ts";
import type { Vm } from "../vm.ts";
import { objectBytes } from "./heap.ts";
import { ObjectLayout, type Ref, STARTS } from "./layout.ts";
import { RegionKind } from "./regions.ts";

/** Every object in the heap, dead ones too until they are collected. Class objects lie outside it. */
export function forEachObject({ heap, memory }: Vm, visit: (object: Ref) => void): void {
  heap.recordTop();
  for (const index of heap.regions.inUse()) {
    const { start, end } = heap.regions.rangeOf(index);
    if (heap.regions.kinds[index] !== RegionKind.old) {
      for (let object = start; object < end; object += objectBytes(memory.i32, object)) visit(object as Ref);
      continue;
    }
    for (let first = start; first < end; first += 256) {
      for (let bits = memory.word(STARTS + (first >> 6)); bits !== 0; bits &= bits - 1)
        visit((first + (31 - Math.clz32(bits & -bits)) * 8) as Ref);
    }
  }
}

/** Gives `visit` each slot of an object that holds a reference, with its field or index. A class has its statics too. */
export function forEachReferenceIn(vm: Vm, object: Ref, visit: (slot: number, via: Field | number) => void): void {
  const type = vm.objects.classOf(object);
  const visitFields = (owner: JavaClass, statics: boolean): void => {
    const { fields, removedFields } = vm.classes.shapeOf(owner);
    for (const field of [...fields, ...removedFields]) {
      const exists = statics || field.offset < vm.classes.instanceBytes(type);
      if (field.isStatic === statics && field.descriptor.length > 1 && exists) visit(object + field.offset, field);
    }
  };
  for (let owner: JavaClass | undefined = type; owner; owner = owner.superclass) visitFields(owner, false);
  if (type === vm.classes.core.Class) visitFields(vm.classes.ofMirror(object), true);
  if (type.component === undefined || type.component.isPrimitive) return;
  for (let index = 0, length = vm.arrays.length(object); index < length; index++) {
    visit(object + ObjectLayout.elements + index * 4, index);
  }
}
