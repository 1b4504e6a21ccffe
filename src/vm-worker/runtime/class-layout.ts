// Where a class's fields lie, and which method each vtable entry holds.

import { isReference } from "../../classfile/descriptors.ts";
import { Access, type FieldInfo } from "../../classfile/types.ts";
import type { Field, JavaClass } from "./java-class.ts";
import type { Method } from "./method.ts";

const SIZE_SHIFTS: Record<string, number | undefined> = { Z: 0, B: 0, C: 1, S: 1, J: 3, D: 3 };

/** The base-2 logarithm of a value's bytes. */
export function sizeShift(descriptor: string): number {
  return SIZE_SHIFTS[descriptor[0]] ?? 2;
}

/** Places fields from `start` on, largest first, after filling up to the alignment of the largest. Gives the end. */
export function placeFields(fields: readonly { descriptor: string; offset: number }[], start: number): number {
  const waiting = fields.toSorted((left, right) => sizeShift(right.descriptor) - sizeShift(left.descriptor));
  let end = start;
  while (waiting.length > 0) {
    const aligned = waiting.findIndex((field) => end % (1 << sizeShift(field.descriptor)) === 0);
    if (aligned < 0) {
      end++;
      continue;
    }
    const [field] = waiting.splice(aligned, 1);
    field.offset = end;
    end += 1 << sizeShift(field.descriptor);
  }
  return end;
}

export function makeField(owner: JavaClass, info: FieldInfo): Field & { offset: number } {
  const { name, descriptor, accessFlags } = info;
  return { owner, info, name, descriptor, accessFlags, isStatic: (accessFlags & Access.STATIC) !== 0, offset: 0 };
}

export function referenceOffsetsOf(fields: readonly Field[]): number[] {
  return fields.filter((field) => isReference(field.descriptor)).map((field) => field.offset);
}

/** JVMS 5.4.5, without the transitive case. */
export function canOverride(type: JavaClass, inherited: Method): boolean {
  if (inherited.isPrivate || inherited.isStatic) return false;
  return (inherited.accessFlags & (Access.PUBLIC | Access.PROTECTED)) !== 0 || type.isInSamePackageAs(inherited.owner);
}

/** Interface methods have no entry, even where a class inherits them: they are selected through the pair table. */
export function buildVtable(type: JavaClass): Method[] {
  const vtable = [...(type.superclass?.vtable ?? [])];
  if (type.isInterface) return vtable;
  for (const method of type.methods) {
    if (method.isStatic || method.isPrivate || method.name[0] === "<") continue;
    for (let ancestor = type.superclass; ancestor; ancestor = ancestor.superclass) {
      const inherited = ancestor.declaredMethod(method.name, method.descriptor);
      if (inherited === undefined || inherited.vtableIndex < 0) continue;
      const index = inherited.vtableIndex;
      if (!canOverride(type, inherited) && !canOverride(type, vtable[index])) continue;
      vtable[index] = method;
      if (method.vtableIndex < 0) method.vtableIndex = index;
    }
    if (method.vtableIndex < 0 && method.canBeOverridden) method.vtableIndex = vtable.push(method) - 1;
  }
  return vtable;
}
