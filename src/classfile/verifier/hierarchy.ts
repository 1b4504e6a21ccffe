// What the verifiers ask about other classes. Each asks in HotSpot's order, so that the same classes get loaded.

import type { MemberRef } from "../constant-pool.ts";
import { descriptorOfClass } from "../descriptors.ts";
import { Item } from "../stack-maps.ts";
import { componentOf, isArrayInterface, isObject, OBJECT, type Type } from "./value-types.ts";

/** Where the verifiers of HotSpot's releases differ. */
export interface Dialect {
  /** Whether a handler that recovers from `super()` has a rule of its own, ahead of the check of its frame. */
  readonly looksForRecovery: boolean;
  readonly uninitializedObject: string;
}

export interface KnownClass {
  readonly name: string;
  readonly isInterface: boolean;
  readonly superclass: KnownClass | undefined;
}

export interface Hierarchy {
  /** That of the VM whose classes these are. */
  readonly dialect: Dialect;
  /** The class that is being verified. */
  readonly self: KnownClass;
  /**
   * It may throw anything, and the verification can then be resumed. A class that it cannot tell about is given the
   * benefit of the doubt.
   */
  find(name: string): KnownClass | undefined;
  /** Whether the member is named in a superclass, is protected, and is declared in another package (JVMS 4.10.1.8). */
  isGuarded(member: MemberRef): boolean;
}

export function superclassNamed<Class extends { name: string; superclass: Class | undefined }>(
  type: Class,
  name: string,
): Class | undefined {
  let each = type.superclass;
  while (each && each.name !== name) each = each.superclass;
  return each;
}

function isSubclass(type: KnownClass, ancestor: KnownClass): boolean {
  let each: KnownClass | undefined = type;
  while (each && each !== ancestor) each = each.superclass;
  return each !== undefined;
}

/** Any object passes for an interface, which the call checks when it runs. */
function isClassAssignable(hierarchy: Hierarchy, from: string, to: string): boolean {
  const target = hierarchy.find(to);
  if (target === undefined || target.isInterface) return true;
  const source = from === OBJECT ? null : hierarchy.find(from);
  return source !== null && (source === undefined || isSubclass(source, target));
}

/** JVMS 4.10.1.2. */
export function isAssignable(hierarchy: Hierarchy, from: Type, to: Type): boolean {
  if (from === to || to === Item.top) return true;
  if (typeof to !== "string") return false;
  if (typeof from !== "string") return from === Item.null;
  if (to === OBJECT) return true;
  if (to[0] === "[") {
    const [source, target] = [componentOf(from), componentOf(to)];
    return source !== undefined && target !== undefined && isAssignable(hierarchy, source, target);
  }
  if (from[0] !== "[") return isClassAssignable(hierarchy, from, to);
  // HotSpot loads the class even so, and a missing one is then the error.
  hierarchy.find(to);
  return isArrayInterface(to);
}

/**
 * As type inference has it. It is more lenient about arrays: an `int[]` counts as an `Object`, which any interface
 * takes, and `Cloneable` and `Serializable` are never loaded for them.
 */
export function isLooselyAssignable(hierarchy: Hierarchy, from: Type, to: Type): boolean {
  if (typeof from !== "string" || typeof to !== "string" || from === to || to === OBJECT)
    return isAssignable(hierarchy, from, to);
  if (to[0] === "[") {
    const [source, target] = [componentOf(from), componentOf(to)];
    return source !== undefined && target !== undefined && isLooselyAssignable(hierarchy, source, target);
  }
  if (from[0] !== "[") return isClassAssignable(hierarchy, from, to);
  return isArrayInterface(to) || (componentOf(from) === undefined && isClassAssignable(hierarchy, OBJECT, to));
}

/** The type of a slot that holds either (JVMS 4.10.2.2). */
export function commonType(hierarchy: Hierarchy, one: Type, other: Type): Type {
  if (one === other) return one;
  if (!isObject(one) || !isObject(other)) return Item.top;
  if (typeof one !== "string") return other;
  if (typeof other !== "string") return one;
  if (one === OBJECT || other === OBJECT) return OBJECT;
  if (one[0] === "[" || other[0] === "[") {
    const [first, second] = [componentOf(one), componentOf(other)];
    if (first === undefined || second === undefined) return [other, one].find(isArrayInterface) ?? OBJECT;
    return `[${descriptorOfClass(commonType(hierarchy, first, second) as string)}`;
  }
  let ancestor = hierarchy.find(other);
  if (ancestor === undefined) return other;
  if (ancestor.isInterface) return OBJECT;
  const known = hierarchy.find(one);
  if (known === undefined) return one;
  while (ancestor && !isSubclass(known, ancestor)) ancestor = ancestor.superclass;
  return ancestor?.name ?? OBJECT;
}
