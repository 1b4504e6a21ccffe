import {
  classIndices,
  openAttribute,
  readInnerClasses,
  readRecordComponents,
} from "../../../../classfile/attributes.ts";
import { PRIMITIVE_NAMES } from "../../../../classfile/descriptors.ts";
import { Access, type ClassFile, type InnerClass } from "../../../../classfile/types.ts";
import { NULL, type Ref } from "../../../memory/layout.ts";
import { nestHostOf } from "../../../runtime/access.ts";
import { assertionsEnabled } from "../../../runtime/assertions.ts";
import type { ClassVersion } from "../../../runtime/class-version.ts";
import type { JavaClass } from "../../../runtime/java-class.ts";
import {
  ANNOTATIONS,
  genericSignature,
  prepareExecutable,
  prepareField,
  prepareRecordComponent,
  rawAttribute,
  TYPE_ANNOTATIONS,
} from "../../../runtime/reflection.ts";
import { langError, nonNull } from "../../../runtime/requests.ts";
import type { Shape } from "../../../runtime/restructuring/shape.ts";
import type { Vm } from "../../../vm.ts";
import { natives, nothingToDo } from "../../native.ts";

/** A native that takes the class in place of its mirror. */
function onClass<Args extends unknown[], Result>(
  native: (vm: Vm, type: JavaClass, ...args: Args) => Result,
): (vm: Vm, self: Ref, ...args: Args) => Result {
  return (vm, self, ...args) => native(vm, vm.classes.ofMirror(self), ...args);
}

/** Null for an array class or a primitive type. */
function fromClassFile(native: (vm: Vm, type: JavaClass) => Ref | undefined): (vm: Vm, self: Ref) => Ref {
  return onClass((vm, type) => (type.hasClassFile && native(vm, type)) || NULL);
}

/** Null for an array class or a primitive type. */
function fromDescribed(
  native: (vm: Vm, type: JavaClass, classFile: ClassFile) => Ref | undefined,
): (vm: Vm, self: Ref) => Ref {
  return fromClassFile((vm, type) => native(vm, type, vm.classes.describedVersion(type).classFile));
}

function innerClassesOf(version: ClassVersion | undefined): InnerClass[] {
  return version ? readInnerClasses(version.classFile) : [];
}

function ownInnerEntry(type: JavaClass): InnerClass | undefined {
  // The library's classes are named as javac names them, which saves reading the table.
  if (type.isBoot && !type.name.includes("$")) return undefined;
  return innerClassesOf(type.described).find(
    (entry) => type.constantPool.className(entry.innerClassIndex) === type.name,
  );
}

export function modifiersOf(type: JavaClass): number {
  const visibility = Access.PUBLIC | Access.PROTECTED | Access.PRIVATE;
  if (type.component) return (modifiersOf(type.elementType) & visibility) | Access.FINAL | Access.ABSTRACT;
  return (ownInnerEntry(type) ?? type).accessFlags & ~Access.SUPER & ~Access.MODULE;
}

function declared<Member extends { accessFlags: number }>(
  className: string,
  membersOf: (shape: Shape) => readonly Member[],
  prepare: (vm: Vm, member: Member) => () => Ref,
): (vm: Vm, self: Ref, publicOnly: boolean) => Ref {
  return onClass((vm, type, publicOnly: boolean) => {
    vm.initialization.link(type);
    const members = membersOf(vm.classes.shapeOf(type)).filter(
      (member) => !publicOnly || member.accessFlags & Access.PUBLIC,
    );
    const objects = members.map((member) => prepare(vm, member)).map((make) => make());
    return vm.arrays.ofReferences(`[Ljava/lang/reflect/${className};`, objects);
  });
}

function forName(vm: Vm, nameObject: Ref, initialize: boolean, loader: Ref): Ref {
  const name = vm.strings.read(nonNull(nameObject));
  if (name.includes("/")) throw langError("ClassNotFoundException", name);
  const internalName = name.replaceAll(".", "/");
  if (!/^(\[.+|[^/;[]+(\/[^/;[]+)*)$/.test(internalName)) throw langError("ClassNotFoundException", internalName);
  const type = vm.loading.load(vm.loaders.idOf(loader), internalName, "forName");
  if (initialize) vm.initialization.initialize(type);
  return type.mirror;
}

/** The classes of such a table that can be loaded. */
function listedClasses(vm: Vm, type: JavaClass, attribute: string): JavaClass[] | undefined {
  const version = vm.classes.shapeOf(type).described;
  return (
    version &&
    classIndices(version.classFile, version.classFile, attribute)?.flatMap(
      (index) => vm.constants.tryResolveClass(version, index) ?? [],
    )
  );
}

export const classNatives = natives("java/lang/Class", {
  "static registerNatives()V": nothingToDo,
  "static forName0(Ljava/lang/String;ZLjava/lang/ClassLoader;Ljava/lang/Class;)Ljava/lang/Class;": forName,
  "static getPrimitiveClass(Ljava/lang/String;)Ljava/lang/Class;": ({ strings, loading }, name) => {
    const letter = Object.keys(PRIMITIVE_NAMES).find((each) => PRIMITIVE_NAMES[each] === strings.read(name));
    if (letter === undefined) throw langError("ClassNotFoundException", strings.read(name));
    return loading.primitive(letter).mirror;
  },
  "static desiredAssertionStatus0(Ljava/lang/Class;)Z": onClass((vm, type) => assertionsEnabled(vm.options, type)),
  "isAssignableFrom(Ljava/lang/Class;)Z": onClass(({ classes }, type, other: Ref) =>
    classes.ofMirror(nonNull(other)).isAssignableTo(type),
  ),
  "isHidden()Z": onClass((_, type) => type.isHidden),
  "isRecord0()Z": onClass((_, type) => type.isRecord),
  "getModifiers()I": onClass((_, type) => modifiersOf(type)),
  "initClassName()Ljava/lang/String;": onClass(({ strings, objects }, type) => {
    const name = strings.intern(type.binaryName);
    objects.setReference(type.mirror, "name", name);
    return name;
  }),
  "getInterfaces0()[Ljava/lang/Class;": onClass(({ arrays }, type) => arrays.ofClasses(type.interfaces)),
  "getSigners()[Ljava/lang/Object;": ({ objects }, self) => {
    const signers = objects.getReference(self, "signers");
    return signers === NULL ? NULL : objects.clone(signers);
  },
  "setSigners([Ljava/lang/Object;)V": ({ objects }, self, signers) => objects.setReference(self, "signers", signers),
  "getProtectionDomain0()Ljava/security/ProtectionDomain;": onClass(({ objects }, type) =>
    objects.getReference(type.elementType.mirror, "protectionDomain"),
  ),
  "getEnclosingMethod0()[Ljava/lang/Object;": fromClassFile((vm, type) => {
    const attribute = openAttribute(type.classFile, type.classFile, "EnclosingMethod");
    if (attribute === undefined) return undefined;
    const enclosing = vm.constants.resolveClass(type.original, attribute.u2());
    const index = attribute.u2();
    const method = index === 0 ? undefined : type.constantPool.nameAndType(index);
    const texts = [method?.name, method?.descriptor].map((text) => vm.strings.createOrNull(text));
    return vm.arrays.ofReferences("[Ljava/lang/Object;", [enclosing.mirror, ...texts]);
  }),
  "getDeclaringClass0()Ljava/lang/Class;": fromClassFile((vm, type) => {
    const index = ownInnerEntry(type)?.outerClassIndex;
    return index ? vm.constants.resolveClass(type.original, index).mirror : undefined;
  }),
  "getSimpleBinaryName0()Ljava/lang/String;": fromClassFile(({ strings }, type) =>
    strings.createOrNull(ownInnerEntry(type)?.simpleName),
  ),
  "getGenericSignature0()Ljava/lang/String;": fromDescribed(genericSignature),
  "getRawAnnotations()[B": fromDescribed((...described) => rawAttribute(...described, ANNOTATIONS)),
  "getRawTypeAnnotations()[B": fromDescribed((...described) => rawAttribute(...described, TYPE_ANNOTATIONS)),
  "getConstantPool()Ljdk/internal/reflect/ConstantPool;": fromClassFile((vm, type) =>
    vm.objects.create(vm.bootClass("jdk/internal/reflect/ConstantPool"), { constantPoolOop: type.mirror }),
  ),
  "getDeclaredFields0(Z)[Ljava/lang/reflect/Field;": declared("Field", ({ fields }) => fields, prepareField),
  "getDeclaredMethods0(Z)[Ljava/lang/reflect/Method;": declared(
    "Method",
    ({ methods }) => methods.filter((method) => method.name[0] !== "<"),
    prepareExecutable,
  ),
  "getDeclaredConstructors0(Z)[Ljava/lang/reflect/Constructor;": declared(
    "Constructor",
    ({ methods }) => methods.filter((method) => method.isConstructor),
    prepareExecutable,
  ),
  "getDeclaredClasses0()[Ljava/lang/Class;": onClass((vm, type) => {
    if (!type.hasClassFile) return vm.arrays.ofClasses([]);
    const version = vm.classes.describedVersion(type);
    const members = innerClassesOf(version).filter(
      ({ outerClassIndex }) => outerClassIndex !== 0 && version.constantPool.className(outerClassIndex) === type.name,
    );
    return vm.arrays.ofClasses(members.map((member) => vm.constants.resolveClass(version, member.innerClassIndex)));
  }),
  "getRecordComponents0()[Ljava/lang/reflect/RecordComponent;": fromDescribed((vm, type, classFile) => {
    const prepared = readRecordComponents(classFile)?.map((component) => prepareRecordComponent(vm, type, component));
    const components = prepared?.map((make) => make());
    return components && vm.arrays.ofReferences("[Ljava/lang/reflect/RecordComponent;", components);
  }),
  "getNestHost0()Ljava/lang/Class;": onClass((vm, type) => nestHostOf(vm, type).mirror),
  "getNestMembers0()[Ljava/lang/Class;": onClass((vm, type) => {
    const host = nestHostOf(vm, type);
    const members = listedClasses(vm, host, "NestMembers")?.filter((member) => nestHostOf(vm, member) === host);
    return vm.arrays.ofClasses([host, ...(members ?? [])]);
  }),
  "getPermittedSubclasses0()[Ljava/lang/Class;": fromClassFile((vm, type) => {
    const permitted = listedClasses(vm, type, "PermittedSubclasses");
    return permitted && vm.arrays.ofClasses(permitted);
  }),
});
