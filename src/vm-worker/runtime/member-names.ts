// Fills in `java.lang.invoke.MemberName`, the library's view of a resolved field or method.

import { ReferenceKind } from "../../classfile/constant-pool.ts";
import { Access } from "../../classfile/types.ts";
import { ClassLayout, type Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import type { Field, JavaClass } from "./java-class.ts";
import type { Method } from "./method.ts";

/** `MethodHandleNatives.Constants`. */
export const MemberFlag = {
  isMethod: 0x10000,
  isConstructor: 0x20000,
  isField: 0x40000,
  callerSensitive: 0x100000,
  trustedFinal: 0x200000,
  hidden: 0x400000,
} as const;
export const REFERENCE_KIND_SHIFT = 24;

export const METHOD_MODIFIERS = 0x1dff;
export const FIELD_MODIFIERS = 0x50df;

/** Not even reflection may set it. */
export function isTrustedFinal({ accessFlags, isStatic, owner }: Field): boolean {
  return (accessFlags & Access.FINAL) !== 0 && (isStatic || owner.isHidden || owner.isRecord);
}

function referenceKindOf(method: Method, referenced: JavaClass, isSpecial: boolean): number {
  if (method.isStatic) return ReferenceKind.invokeStatic;
  if (isSpecial || !method.canBeOverridden) return ReferenceKind.invokeSpecial;
  return method.owner.isInterface && referenced.isInterface
    ? ReferenceKind.invokeInterface
    : ReferenceKind.invokeVirtual;
}

/** `referenced` is the class in which it was looked up. */
export function initMethod(vm: Vm, member: Ref, method: Method, referenced = method.owner, isSpecial = false): void {
  const { objects } = vm;
  const kind = referenceKindOf(method, referenced, isSpecial);
  const flags =
    (method.accessFlags & METHOD_MODIFIERS) |
    (method.isConstructor ? MemberFlag.isConstructor : MemberFlag.isMethod) |
    (method.hasVmAnnotation("Ljdk/internal/reflect/CallerSensitive;") ? MemberFlag.callerSensitive : 0) |
    (kind << REFERENCE_KIND_SHIFT);
  const isVirtual = kind === ReferenceKind.invokeVirtual;
  objects.setInt(member, "flags", flags);
  objects.setReference(member, "clazz", (isVirtual && method.owner.isInterface ? referenced : method.owner).mirror);
  objects.setInt(member, "vmtarget", method.address);
  objects.setInt(
    member,
    "vmindex",
    isVirtual && method.vtableIndex >= 0 ? ClassLayout.vtable + method.vtableIndex * 4 : 0,
  );
}

export function initField(vm: Vm, member: Ref, field: Field, isSetter: boolean): void {
  const { objects } = vm;
  const getter = field.isStatic ? ReferenceKind.getStatic : ReferenceKind.getField;
  const kind = getter + (isSetter ? ReferenceKind.putField - ReferenceKind.getField : 0);
  const trusted = isTrustedFinal(field) ? MemberFlag.trustedFinal : 0;
  objects.setInt(
    member,
    "flags",
    (field.accessFlags & FIELD_MODIFIERS) | MemberFlag.isField | trusted | (kind << REFERENCE_KIND_SHIFT),
  );
  objects.setReference(member, "clazz", field.owner.mirror);
  objects.setInt(member, "vmindex", field.offset);
}

/** The method of a resolved `MemberName`. */
export function methodOfMember(vm: Vm, member: Ref): Method {
  return vm.classes.methodAtAddress(vm.objects.getInt(member, "vmtarget"));
}
