// The types that both verifiers give to locals and operands.

import { isReference, parseMethodDescriptor, slotsOf } from "../descriptors.ts";
import { Item, isWide, typeOfDescriptor, type VerificationType } from "../stack-maps.ts";

/** A class is always its name here. */
export type Type = VerificationType;

/** The second slot of a `long` or a `double`. */
export const HALF = 9;
/** With the bci of its subroutine above the low byte. */
export const RETURN_ADDRESS = 10;

export const OBJECT = "java/lang/Object";
export const THROWABLE = "java/lang/Throwable";

export function withHalves(types: readonly Type[]): Type[] {
  const slots: Type[] = [];
  for (const type of types) {
    slots.push(type);
    if (isWide(type)) slots.push(HALF);
  }
  return slots;
}

/** Null, or an object whose constructor has been called. */
export function isObject(type: Type): boolean {
  return typeof type === "string" || type === Item.null;
}

export function hasItem(type: Type, item: number): type is number {
  return typeof type === "number" && (type & 0xff) === item;
}

export function isUninitialized(type: Type): boolean {
  return type === Item.uninitializedThis || hasItem(type, Item.uninitialized);
}

export function dimensionsOf(type: Type): number {
  let count = 0;
  while (typeof type === "string" && type[count] === "[") count++;
  return count;
}

/** The class of an array's components. Absent for primitive ones, and for what is no array. */
export function componentOf(name: string): string | undefined {
  const descriptor = name.slice(1);
  return name[0] === "[" && isReference(descriptor) ? (typeOfDescriptor(descriptor) as string) : undefined;
}

/** What an array implements. */
export function isArrayInterface(name: string): boolean {
  return name === "java/lang/Cloneable" || name === "java/io/Serializable";
}

export interface CallType {
  readonly parameters: readonly Type[];
  readonly parameterSlots: number;
  /** Absent for `void`. */
  readonly result: Type | undefined;
}

export function callTypeOf(descriptor: string): CallType {
  const { parameters, parameterSlots, returnType } = parseMethodDescriptor(descriptor);
  const result = slotsOf(returnType) === 0 ? undefined : typeOfDescriptor(returnType);
  return { parameters: parameters.map(typeOfDescriptor), parameterSlots, result };
}

const NAMES = ["top", "integer", "float", "double", "long", "null", "uninitializedThis"];

export function describeType(type: Type): string {
  if (typeof type === "string") return `'${type}'`;
  if (type === HALF) return "second half";
  return NAMES[type] ?? `${hasItem(type, RETURN_ADDRESS) ? "return address from" : "uninitialized"} ${type >> 8}`;
}
