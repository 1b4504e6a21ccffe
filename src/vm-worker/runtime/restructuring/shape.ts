import { Access } from "../../../classfile/types.ts";
import type { ClassVersion } from "../class-version.ts";
import type { Field } from "../java-class.ts";
import type { Method } from "../method.ts";

/**
 * What `canRedefineStructure` can change about a class. A `JavaClass` is its own first shape, and `ClassTable.shapeOf`
 * gives the present one. A shape never changes, so checkpoints share it.
 */
export interface Shape {
  /** The version that the members are from, and that reflection describes. Absent without a class file. */
  readonly described: ClassVersion | undefined;
  /** In the class file's order. */
  readonly fields: readonly Field[];
  readonly methods: readonly Method[];
  /** Those of earlier shapes. They keep their storage and code for obsolete frames and for live lambdas. */
  readonly removedFields: readonly Field[];
  readonly removedMethods: readonly Method[];
  /** The names of all that any version has listed. */
  readonly nestMembers: readonly string[];
  /** Where a subclass's fields may start. */
  readonly fieldsEnd: number;
  /** Without a `Reference`'s referent. */
  readonly referenceOffsets: readonly number[];
  readonly staticReferenceOffsets: readonly number[];
  declaredMethod(name: string, descriptor: string): Method | undefined;
}

export function changedShape(before: Shape, changes: Partial<Omit<Shape, "declaredMethod">>): Shape {
  const { described, fields, methods, removedFields, removedMethods, nestMembers } = before;
  const { fieldsEnd, referenceOffsets, staticReferenceOffsets } = before;
  const members = { described, fields, methods, removedFields, removedMethods, nestMembers };
  const shape = { ...members, fieldsEnd, referenceOffsets, staticReferenceOffsets, ...changes };
  const bySignature = new Map(shape.methods.map((method) => [method.name + method.descriptor, method]));
  return { ...shape, declaredMethod: (name, descriptor) => bySignature.get(name + descriptor) };
}

interface Declaration {
  readonly name: string;
  readonly descriptor: string;
  readonly accessFlags: number;
}

/** Members with one key are versions of one member. Code that names a static one cannot use any other. */
export function memberKey({ name, descriptor, accessFlags }: Declaration): string {
  return `${accessFlags & Access.STATIC} ${name} ${descriptor}`;
}

export function byKey<Member extends Declaration>(...lists: (readonly Member[])[]): Map<string, Member> {
  return new Map(lists.flat().map((member) => [memberKey(member), member]));
}
