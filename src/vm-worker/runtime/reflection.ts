// The objects of `java.lang.reflect`. A member's `slot` is its index in its class file.

import { attributeBytes, classIndices, textAttribute } from "../../classfile/attributes.ts";
import type { HasAttributes, RecordComponentInfo } from "../../classfile/types.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import type { Field, JavaClass } from "./java-class.ts";
import { FIELD_MODIFIERS, isTrustedFinal, METHOD_MODIFIERS } from "./member-names.ts";
import type { Method } from "./method.ts";

export const ANNOTATIONS = "RuntimeVisibleAnnotations";
export const TYPE_ANNOTATIONS = "RuntimeVisibleTypeAnnotations";

/** A `byte[]`, or null where there is no such attribute. */
export function rawAttribute(vm: Vm, type: JavaClass, owner: HasAttributes, name: string): Ref {
  const bytes = attributeBytes(type.classFile, owner, name);
  return bytes ? vm.arrays.ofBytes(bytes) : NULL;
}

export function genericSignature(vm: Vm, type: JavaClass, owner: HasAttributes): Ref {
  return vm.strings.createOrNull(textAttribute(type.classFile, owner, "Signature"));
}

function commonFields(vm: Vm, type: JavaClass, info: HasAttributes): Record<string, Ref> {
  return {
    clazz: type.mirror,
    signature: genericSignature(vm, type, info),
    annotations: rawAttribute(vm, type, info, ANNOTATIONS),
  };
}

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
      ...commonFields(vm, owner, field.info),
      slot: owner.fields.indexOf(field),
      name: vm.strings.intern(field.name),
      type: type.mirror,
      modifiers: field.accessFlags & FIELD_MODIFIERS,
      trustedFinal: isTrustedFinal(field),
    });
}

export function prepareExecutable(vm: Vm, method: Method): () => Ref {
  const { owner, info } = method;
  const reflected = vm.bootClass(`java/lang/reflect/${method.isConstructor ? "Constructor" : "Method"}`);
  const { parameters, returnType } = vm.constants.typesOf(owner, method.descriptor);
  const thrown = classIndices(owner.classFile, info, "Exceptions") ?? [];
  const exceptions = thrown.map((index) => vm.loading.load(owner.loader, owner.constantPool.className(index)));
  return () =>
    vm.objects.create(reflected, {
      ...commonFields(vm, owner, info),
      slot: method.id - owner.methods[0].id,
      parameterTypes: vm.arrays.ofClasses(parameters),
      exceptionTypes: vm.arrays.ofClasses(exceptions),
      modifiers: method.accessFlags & METHOD_MODIFIERS,
      parameterAnnotations: rawAttribute(vm, owner, info, "RuntimeVisibleParameterAnnotations"),
      ...(!method.isConstructor && {
        name: vm.strings.intern(method.name),
        returnType: returnType.mirror,
        annotationDefault: rawAttribute(vm, owner, info, "AnnotationDefault"),
      }),
    });
}

export function prepareRecordComponent(vm: Vm, record: JavaClass, component: RecordComponentInfo): () => Ref {
  const reflected = vm.bootClass("java/lang/reflect/RecordComponent");
  const type = vm.loading.ofDescriptor(record.loader, component.descriptor);
  const accessor = record.declaredMethod(component.name, `()${component.descriptor}`);
  const makeAccessor = accessor && prepareExecutable(vm, accessor);
  return () =>
    vm.objects.create(reflected, {
      ...commonFields(vm, record, component),
      name: vm.strings.intern(component.name),
      type: type.mirror,
      accessor: makeAccessor?.() ?? NULL,
      typeAnnotations: rawAttribute(vm, record, component, TYPE_ANNOTATIONS),
    });
}

function declaringClass(vm: Vm, reflected: Ref): JavaClass {
  return vm.classes.ofMirror(vm.objects.getReference(reflected, "clazz"));
}

export function fieldOfReflected(vm: Vm, reflected: Ref): Field {
  return declaringClass(vm, reflected).fields[vm.objects.getInt(reflected, "slot")];
}

/** For a `Method` or a `Constructor`. */
export function methodOfReflected(vm: Vm, reflected: Ref): Method {
  return declaringClass(vm, reflected).methods[vm.objects.getInt(reflected, "slot")];
}
