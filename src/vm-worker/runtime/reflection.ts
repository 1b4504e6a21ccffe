// The objects of `java.lang.reflect`. A method's `slot` is its id, and a field's its offset, negated if it is static.

import { attributeBytes, classIndices, textAttribute } from "../../classfile/attributes.ts";
import type { HasAttributes, RecordComponentInfo } from "../../classfile/types.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import type { Field, JavaClass } from "./java-class.ts";
import { FIELD_MODIFIERS, isTrustedFinal, METHOD_MODIFIERS } from "./member-names.ts";
import type { Method } from "./method.ts";

export const ANNOTATIONS = "RuntimeVisibleAnnotations";
export const TYPE_ANNOTATIONS = "RuntimeVisibleTypeAnnotations";

/** Where a member's attributes lie in the class file that reflection describes. A removed member has none. */
export function describedInfo(vm: Vm, member: Field | Method): HasAttributes | undefined {
  const { described, fields } = vm.classes.shapeOf(member.owner);
  if ("version" in member) return member.version === described ? member.info : undefined;
  return described?.classFile.fields[fields.indexOf(member)];
}

/** A `byte[]`, or null where there is no such attribute. */
export function rawAttribute(vm: Vm, type: JavaClass, owner: HasAttributes | undefined, name: string): Ref {
  const bytes = owner && attributeBytes(vm.classes.describedVersion(type).classFile, owner, name);
  return bytes ? vm.arrays.ofBytes(bytes) : NULL;
}

export function genericSignature(vm: Vm, type: JavaClass, owner: HasAttributes | undefined): Ref {
  return vm.strings.createOrNull(
    owner && textAttribute(vm.classes.describedVersion(type).classFile, owner, "Signature"),
  );
}

/** The fields of a member's object that name constants of its class. */
export function annotationFields(vm: Vm, member: Field | Method): Record<string, Ref> {
  const info = describedInfo(vm, member);
  const raw = (name: string): Ref => rawAttribute(vm, member.owner, info, name);
  return {
    annotations: raw(ANNOTATIONS),
    ...("version" in member && { parameterAnnotations: raw("RuntimeVisibleParameterAnnotations") }),
    ...("version" in member && !member.isConstructor && { annotationDefault: raw("AnnotationDefault") }),
  };
}

function commonFields(vm: Vm, member: Field | Method): Record<string, Ref> {
  const { owner } = member;
  const signature = genericSignature(vm, owner, describedInfo(vm, member));
  return { clazz: owner.mirror, signature, ...annotationFields(vm, member) };
}

const slotOf = ({ offset, isStatic }: Field): number => (isStatic ? -offset : offset);

/**
 * Each of the next three loads what it needs and gives a function that allocates. A caller can so load for all its
 * members first, and a retry repeats little.
 */
export function prepareField(vm: Vm, field: Field): () => Ref {
  const { owner } = field;
  const reflected = vm.bootClass("java/lang/reflect/Field");
  const type = vm.loading.ofDescriptor(owner.loader, field.descriptor);
  return () =>
    vm.objects.create(reflected, {
      ...commonFields(vm, field),
      slot: slotOf(field),
      name: vm.strings.intern(field.name),
      type: type.mirror,
      modifiers: field.accessFlags & FIELD_MODIFIERS,
      trustedFinal: isTrustedFinal(field),
    });
}

export function prepareExecutable(vm: Vm, method: Method): () => Ref {
  const { owner, version, info } = method;
  const reflected = vm.bootClass(`java/lang/reflect/${method.isConstructor ? "Constructor" : "Method"}`);
  const { parameters, returnType } = vm.constants.typesOf(owner, method.descriptor);
  const thrown = classIndices(version.classFile, info, "Exceptions") ?? [];
  const exceptions = thrown.map((index) => vm.loading.load(owner.loader, version.constantPool.className(index)));
  return () =>
    vm.objects.create(reflected, {
      ...commonFields(vm, method),
      slot: method.identity.id,
      parameterTypes: vm.arrays.ofClasses(parameters),
      exceptionTypes: vm.arrays.ofClasses(exceptions),
      modifiers: method.accessFlags & METHOD_MODIFIERS,
      ...(!method.isConstructor && {
        name: vm.strings.intern(method.name),
        returnType: returnType.mirror,
      }),
    });
}

export function prepareRecordComponent(vm: Vm, record: JavaClass, component: RecordComponentInfo): () => Ref {
  const reflected = vm.bootClass("java/lang/reflect/RecordComponent");
  const type = vm.loading.ofDescriptor(record.loader, component.descriptor);
  const accessor = vm.classes.shapeOf(record).declaredMethod(component.name, `()${component.descriptor}`);
  const makeAccessor = accessor && prepareExecutable(vm, accessor);
  return () =>
    vm.objects.create(reflected, {
      clazz: record.mirror,
      signature: genericSignature(vm, record, component),
      annotations: rawAttribute(vm, record, component, ANNOTATIONS),
      name: vm.strings.intern(component.name),
      type: type.mirror,
      accessor: makeAccessor?.() ?? NULL,
      typeAnnotations: rawAttribute(vm, record, component, TYPE_ANNOTATIONS),
    });
}

export function fieldOfReflected(vm: Vm, reflected: Ref): Field {
  const { fields, removedFields } = vm.classes.shapeOf(
    vm.classes.ofMirror(vm.objects.getReference(reflected, "clazz")),
  );
  const slot = vm.objects.getInt(reflected, "slot");
  return [...fields, ...removedFields].find((field) => slotOf(field) === slot) as Field;
}

/** For a `Method` or a `Constructor`. */
export function methodOfReflected({ classes, objects }: Vm, reflected: Ref): Method {
  const identity = classes.methods[objects.getInt(reflected, "slot")];
  const declared = classes.shapeOf(identity.owner).declaredMethod(identity.name, identity.descriptor);
  return declared?.identity === identity ? declared : classes.current(identity);
}
