import { ReferenceKind } from "../../../../../classfile/constant-pool.ts";
import { NULL, type Ref } from "../../../../memory/layout.ts";
import { checkClassAccess } from "../../../../runtime/access.ts";
import { box } from "../../../../runtime/boxes.ts";
import {
  initField,
  initMethod,
  MemberFlag,
  methodOfMember,
  REFERENCE_KIND_SHIFT,
} from "../../../../runtime/member-names.ts";
import {
  incompatibleChange,
  type MemberQuery,
  polymorphicMethod,
  resolveField,
  resolveMethod,
} from "../../../../runtime/members.ts";
import { linkerInstruction, linkerMethod } from "../../../../runtime/method-handles.ts";
import { fieldOfReflected, methodOfReflected } from "../../../../runtime/reflection.ts";
import { JavaError, langError } from "../../../../runtime/requests.ts";
import type { Vm } from "../../../../vm.ts";
import { natives, nothingToDo } from "../../../native.ts";

/** `Lookup.UNCONDITIONAL`: the public lookup, whose class has no say. */
const UNCONDITIONAL = 0x20;

/** A member's type is a `MethodType`, a `Class` or a descriptor. */
function descriptorOf(vm: Vm, type: Ref): string {
  const { objects, classes, arrays } = vm;
  if (objects.classOf(type) === classes.core.String) return vm.strings.read(type);
  if (objects.classOf(type) === classes.core.Class) return classes.ofMirror(type).descriptor;
  const parameters = arrays.references(objects.getReference(type, "ptypes")).map((each) => descriptorOf(vm, each));
  return `(${parameters.join("")})${descriptorOf(vm, objects.getReference(type, "rtype"))}`;
}

function resolveMethodMember(vm: Vm, member: Ref, query: MemberQuery, kind: number): void {
  const { referenced, name, descriptor } = query;
  const polymorphic = polymorphicMethod(referenced, name);
  if (polymorphic) {
    // The library links `invokeExact` and its kin by itself.
    if (!linkerInstruction(vm, polymorphic.owner, name))
      throw langError("NoSuchMethodError", "method resolution failed");
    initMethod(vm, member, linkerMethod(vm, polymorphic, descriptor));
    return;
  }
  if (kind === (referenced.isInterface ? ReferenceKind.invokeVirtual : ReferenceKind.invokeInterface)) {
    const [found, expected] = referenced.isInterface ? ["interface", "class"] : ["class", "interface"];
    throw incompatibleChange(`Found ${found} ${referenced.binaryName}, but ${expected} was expected`);
  }
  const method = resolveMethod(vm, query, kind === ReferenceKind.invokeStatic);
  initMethod(vm, member, method, referenced, kind === ReferenceKind.invokeSpecial);
}

function resolve(vm: Vm, member: Ref, caller: Ref, lookupMode: number): Ref {
  const { objects, classes } = vm;
  if (objects.getInt(member, "vmtarget") !== 0) return member;
  const referenced = classes.ofMirror(objects.getReference(member, "clazz"));
  const from =
    caller === NULL || (lookupMode & UNCONDITIONAL && lookupMode !== -1) ? undefined : classes.ofMirror(caller);
  if (from) checkClassAccess(vm, from, referenced);
  vm.initialization.link(referenced);
  const flags = objects.getInt(member, "flags");
  const kind = (flags >> REFERENCE_KIND_SHIFT) & 0xf;
  const name = vm.strings.read(objects.getReference(member, "name"));
  const query = { from, referenced, name, descriptor: descriptorOf(vm, objects.getReference(member, "type")) };
  // The library checks a field's access by itself.
  if (flags & MemberFlag.isField)
    initField(vm, member, resolveField(vm, { ...query, from: undefined }), kind > ReferenceKind.getStatic);
  else resolveMethodMember(vm, member, query, kind);
  return member;
}

/** Only the library's assertions ask: a field's offset and class, or whether a method is selected, and the method. */
function memberInfo(vm: Vm, member: Ref): Ref {
  const { objects } = vm;
  const flags = objects.getInt(member, "flags");
  const kind = (flags >> REFERENCE_KIND_SHIFT) & 0xf;
  const isField = (flags & MemberFlag.isField) !== 0;
  const hasIndex = isField || kind === ReferenceKind.invokeVirtual || kind === ReferenceKind.invokeInterface;
  const index = box(vm, "J", hasIndex ? objects.getInt(member, "vmindex") : -1);
  return vm.arrays.ofReferences("[Ljava/lang/Object;", [
    index,
    isField ? objects.getReference(member, "clazz") : member,
  ]);
}

function setTarget({ objects }: Vm, site: Ref, target: Ref): void {
  objects.setReference(site, "target", target);
}

export const methodHandleNatives = natives("java/lang/invoke/MethodHandleNatives", {
  "static registerNatives()V": nothingToDo,
  "static init(Ljava/lang/invoke/MemberName;Ljava/lang/Object;)V": (vm, member, reflected) => {
    if (vm.objects.classOf(reflected).name === "java/lang/reflect/Field") {
      initField(vm, member, fieldOfReflected(vm, reflected), false);
      return;
    }
    const method = methodOfReflected(vm, reflected);
    if (!polymorphicMethod(method.owner, method.name)) initMethod(vm, member, method);
  },
  "static expand(Ljava/lang/invoke/MemberName;)V": (vm, member) => {
    const { objects, strings } = vm;
    if (objects.getInt(member, "vmtarget") === 0) throw langError("InternalError", "nothing to expand");
    const { name, descriptor } = methodOfMember(vm, member);
    if (objects.getReference(member, "name") === NULL) objects.setReference(member, "name", strings.intern(name));
    if (objects.getReference(member, "type") === NULL) objects.setReference(member, "type", strings.create(descriptor));
  },
  "static resolve(Ljava/lang/invoke/MemberName;Ljava/lang/Class;IZ)Ljava/lang/invoke/MemberName;": (
    vm,
    member,
    caller,
    lookupMode,
    isSpeculative,
  ) => {
    try {
      return resolve(vm, member, caller, lookupMode);
    } catch (error) {
      if (isSpeculative && error instanceof JavaError) return NULL;
      throw error;
    }
  },
  "static objectFieldOffset(Ljava/lang/invoke/MemberName;)J": ({ objects }, member) =>
    objects.getInt(member, "vmindex"),
  "static staticFieldOffset(Ljava/lang/invoke/MemberName;)J": ({ objects }, member) =>
    objects.getInt(member, "vmindex"),
  "static staticFieldBase(Ljava/lang/invoke/MemberName;)Ljava/lang/Object;": ({ objects }, member) =>
    objects.getReference(member, "clazz"),
  "static setCallSiteTargetNormal(Ljava/lang/invoke/CallSite;Ljava/lang/invoke/MethodHandle;)V": setTarget,
  "static setCallSiteTargetVolatile(Ljava/lang/invoke/CallSite;Ljava/lang/invoke/MethodHandle;)V": setTarget,
  "static getMemberVMInfo(Ljava/lang/invoke/MemberName;)Ljava/lang/Object;": memberInfo,
  // No code depends on a call site's target.
  "static clearCallSiteContext(Ljava/lang/invoke/MethodHandleNatives$CallSiteContext;)V": nothingToDo,
  // Lists the constants that the library should compare with its own when assertions are on. Like HotSpot's product
  // build, this VM offers none.
  "static getNamedCon(I[Ljava/lang/Object;)I": () => 0,
});

function reflectiveCall(name: string): () => never {
  return () => {
    throw langError("UnsupportedOperationException", `MethodHandle.${name} cannot be invoked reflectively`);
  };
}

export const polymorphicNatives = natives("java/lang/invoke/MethodHandle", {
  "invoke([Ljava/lang/Object;)Ljava/lang/Object;": reflectiveCall("invoke"),
  "invokeExact([Ljava/lang/Object;)Ljava/lang/Object;": reflectiveCall("invokeExact"),
});
