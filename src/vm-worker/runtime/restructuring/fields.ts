// Where added fields go. No field ever moves: decoded code, var handles and users of `Unsafe` hold their offsets.

import { Access, type ClassFile } from "../../../classfile/types.ts";
import { forEachObject } from "../../memory/heap-walk.ts";
import { alignObject, METASPACE, ObjectLayout } from "../../memory/layout.ts";
import { LARGEST_SMALL_OBJECT } from "../../memory/regions.ts";
import type { Vm } from "../../vm.ts";
import { makeField, placeFields, referenceOffsetsOf, sizeShift } from "../class-layout.ts";
import type { JavaClass } from "../java-class.ts";
import { RedefinitionError } from "../redefinition-checks.ts";
import { byKey, changedShape, memberKey } from "./shape.ts";

/** Gives the class the fields of a class file. Instances, its subclasses' too, grow in the next collection. */
export function restructureFields(vm: Vm, type: JavaClass, classFile: ClassFile): void {
  const { classes, collector } = vm;
  const before = classes.shapeOf(type);
  const known = byKey(before.removedFields, before.fields);
  const added: ReturnType<typeof makeField>[] = [];
  const fields = classFile.fields.map((info) => {
    const old = known.get(memberKey(info));
    known.delete(memberKey(info));
    if (old?.accessFlags === info.accessFlags) return old;
    const field = { ...makeField(type, info), offset: old?.offset ?? 0 };
    if (!old) added.push(field);
    return field;
  });

  const statics = added.filter(({ isStatic }) => isStatic);
  for (const field of statics) field.offset = vm.versionMemory.take(type, METASPACE, 8) - type.mirror;
  const staticReferenceOffsets = [...before.staticReferenceOffsets, ...referenceOffsetsOf(statics)];
  classes.setShape(type, changedShape(before, { fields, removedFields: [...known.values()], staticReferenceOffsets }));

  const instanceFields = added.filter(({ isStatic }) => !isStatic);
  if (instanceFields.length === 0) return;
  // A field has one offset in all subclasses, so it goes after the largest.
  const family = classes.subtypesOf(type);
  const end = family.reduce((most, each) => Math.max(most, classes.shapeOf(each).fieldsEnd), 0);
  const fieldsEnd = placeFields(instanceFields, end);
  for (const each of family) {
    const shape = classes.shapeOf(each);
    const referenceOffsets = [...shape.referenceOffsets, ...referenceOffsetsOf(instanceFields)];
    classes.setShape(each, changedShape(shape, { fieldsEnd, referenceOffsets }));
    collector.requestGrowth(each);
  }
}

/** Refuses added fields that the heap has no room for. */
export function checkRoomForFields(vm: Vm, changes: readonly { type: JavaClass; classFile: ClassFile }[]): void {
  const { classes, heap, memory } = vm;
  const ends = new Map<JavaClass, number>();
  const endOf = (type: JavaClass): number => ends.get(type) ?? classes.shapeOf(type).fieldsEnd;
  for (const { type, classFile } of changes) {
    const { fields, removedFields } = classes.shapeOf(type);
    const known = byKey(fields, removedFields);
    const added = classFile.fields.filter((info) => !(info.accessFlags & Access.STATIC) && !known.has(memberKey(info)));
    if (added.length === 0) continue;
    const family = classes.subtypesOf(type);
    const start = alignObject(family.reduce((most, each) => Math.max(most, endOf(each)), 0));
    const end = added.reduce((sum, { descriptor }) => sum + (1 << sizeShift(descriptor)), start);
    if (end > LARGEST_SMALL_OBJECT)
      throw new RedefinitionError(
        "OUT_OF_MEMORY",
        type,
        `its fields would take more than ${LARGEST_SMALL_OBJECT} bytes`,
      );
    for (const each of family) ends.set(each, end);
  }
  if (ends.size === 0) return;
  const growth = new Map([...ends].map(([type, end]) => [type.mirror, alignObject(end) - classes.instanceBytes(type)]));
  let needed = heap.usedBytes;
  forEachObject(vm, (object) => {
    needed += growth.get(memory.reference(object + ObjectLayout.class)) ?? 0;
  });
  if (needed > Math.min(heap.reserveBytes, Math.max(heap.maxBytes, heap.usedBytes)))
    throw new RedefinitionError(
      "OUT_OF_MEMORY",
      [...ends.keys()][0],
      "the heap has no room for its objects' new fields",
    );
}
