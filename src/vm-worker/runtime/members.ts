// Finding the field or method that a reference names (JVMS 5.4.3.2 to 5.4.3.4), and selecting one to run (5.4.6).

import { binaryName, methodSignature } from "../../classfile/descriptors.ts";
import { Access } from "../../classfile/types.ts";
import type { Vm } from "../vm.ts";
import { checkMemberAccess } from "./access.ts";
import type { Field, JavaClass } from "./java-class.ts";
import type { Method } from "./method.ts";
import { type JavaError, langError } from "./requests.ts";

export interface MemberQuery {
  /** The class that holds the reference. Without one, nothing is checked. */
  readonly from: JavaClass | undefined;
  readonly referenced: JavaClass;
  readonly name: string;
  readonly descriptor: string;
}

export function incompatibleChange(message: string): JavaError {
  return langError("IncompatibleClassChangeError", message);
}

function lookUpField(type: JavaClass, name: string, descriptor: string): Field | undefined {
  const own = type.fields.find((field) => field.name === name && field.descriptor === descriptor);
  if (own) return own;
  for (const each of type.interfaces) {
    const inherited = lookUpField(each, name, descriptor);
    if (inherited) return inherited;
  }
  return type.superclass && lookUpField(type.superclass, name, descriptor);
}

function lookUpInClasses(start: JavaClass, name: string, descriptor: string): Method | undefined {
  for (let type: JavaClass | undefined = start; type; type = type.superclass) {
    const method = type.declaredMethod(name, descriptor);
    if (method) return method;
  }
  return undefined;
}

function maximallySpecific(type: JavaClass, name: string, descriptor: string): Method[] {
  const candidates: Method[] = [];
  for (const each of type.allInterfaces) {
    const method = each.declaredMethod(name, descriptor);
    if (method && !method.isPrivate && !method.isStatic) candidates.push(method);
  }
  return candidates.filter((method) => !candidates.some((other) => other.owner.allInterfaces.has(method.owner)));
}

/** JVMS 2.9.3. */
export function polymorphicMethod(type: JavaClass, name: string): Method | undefined {
  if (!type.isBoot || type.packageName !== "java/lang/invoke") return undefined;
  const [method] = type.declaredMethods(name);
  if (method === undefined) return type.superclass && polymorphicMethod(type.superclass, name);
  return method.isNative && method.accessFlags & Access.VARARGS ? method : undefined;
}

function check(vm: Vm, { from, referenced }: MemberQuery, member: Field | Method): void {
  if (from === undefined) return;
  checkMemberAccess(vm, from, referenced, member);
  const { owner } = member;
  const name = vm.loaders.constrain(member.descriptor, from.loader, owner.loader);
  if (name === undefined) return;
  const [fromLoader, ownerLoader] = [vm.loaders.describe(from.loader), vm.loaders.describe(owner.loader)];
  const clash =
    "signature" in member
      ? `method '${member.signature}' the class loader ${fromLoader} of the current class, ${from.name}, and the class ` +
        `loader ${ownerLoader} for the method's defining class, ${owner.name}, have different Class objects for the ` +
        `type ${name} used in the signature`
      : `field "${member.name}" of type ${binaryName(name)}, the class loader ${fromLoader} of the current class, ` +
        `${from.binaryName}, and the class loader ${ownerLoader} for the field's defining class, ${owner.binaryName}, ` +
        `have different Class objects for type ${binaryName(name)}`;
  const places = `${vm.modules.describePlace(from, true)}; ${vm.modules.describePlace(owner, true)}`;
  throw langError("LinkageError", `loader constraint violation: when resolving ${clash} (${places})`);
}

/** `isStatic` is what the reference expects, if it says. */
export function resolveField(vm: Vm, query: MemberQuery, isStatic?: boolean): Field {
  const field = lookUpField(query.referenced, query.name, query.descriptor);
  if (field === undefined) throw langError("NoSuchFieldError", query.name);
  check(vm, query, field);
  if (field.isStatic === isStatic || isStatic === undefined) return field;
  throw incompatibleChange(
    `Expected ${isStatic ? "" : "non-"}static field ${query.referenced.binaryName}.${field.name}`,
  );
}

export function resolveMethod(vm: Vm, query: MemberQuery, isStatic: boolean): Method {
  const { referenced, name, descriptor } = query;
  let method = lookUpInClasses(referenced, name, descriptor);
  if (method && method.owner !== referenced) {
    const hiddenFromInterface = referenced.isInterface && (method.isStatic || !(method.accessFlags & Access.PUBLIC));
    if (hiddenFromInterface || method.isConstructor) method = undefined;
  }
  if (method === undefined) {
    const candidates = maximallySpecific(referenced, name, descriptor);
    method = candidates.find((candidate) => !candidate.isAbstract) ?? candidates[0];
  }
  if (method === undefined) {
    const plain = methodSignature(`${referenced.binaryName}.${name}`, descriptor);
    const inherited = name === "<init>" && lookUpInClasses(referenced, name, descriptor);
    const message = inherited
      ? `${referenced.binaryName}: method '${methodSignature(name, descriptor)}' not found`
      : `'${plain}'`;
    throw langError("NoSuchMethodError", message);
  }
  check(vm, query, method);
  if (method.isStatic === isStatic) return method;
  const expected = isStatic
    ? "Expected static"
    : referenced.isInterface
      ? "Expected instance not static"
      : "Expecting non-static";
  throw incompatibleChange(`${expected} method '${method.signature}'`);
}

function kindOf(type: JavaClass): string {
  return type.isInterface ? "interface" : type.accessFlags & Access.ABSTRACT ? "abstract class" : "class";
}

export function abstractMethodError(receiver: JavaClass, resolved: Method, selected?: Method): JavaError {
  const method = `${resolved.isAbstract ? "abstract " : ""}${methodSignature(resolved.name, resolved.descriptor)}`;
  const message =
    `Receiver class ${receiver.binaryName} does not define or inherit an implementation of the resolved method ` +
    `'${method}' of ${kindOf(resolved.owner)} ${resolved.owner.binaryName}.`;
  const other = selected && selected !== resolved ? ` Selected method is 'abstract ${selected.signature}'.` : "";
  return langError("AbstractMethodError", message + other);
}

/** The method that a class has for a name and descriptor: its own, a superclass's, or the one default. */
export function selectFrom(start: JavaClass, resolved: Method): Method {
  const { name, descriptor } = resolved;
  for (let type: JavaClass | undefined = start; type; type = type.superclass) {
    const method = type.declaredMethod(name, descriptor);
    if (method === undefined || method.isStatic || (method.isPrivate && method !== resolved)) continue;
    if (method.isAbstract) throw abstractMethodError(start, resolved, method);
    return method;
  }
  const defaults = maximallySpecific(start, name, descriptor).filter((method) => !method.isAbstract);
  if (defaults.length === 0) throw abstractMethodError(start, resolved);
  if (defaults.length === 1) return defaults[0];
  throw incompatibleChange(
    `Conflicting default methods: ${defaults.map(({ owner }) => `${owner.name}.${name}`).join(" ")}`,
  );
}

/** The method that a virtual or interface call runs for a receiver of this class. */
export function selectMethod(receiver: JavaClass, resolved: Method): Method {
  if (!resolved.canBeOverridden) return resolved;
  if (!resolved.owner.isInterface) return receiver.vtable[resolved.vtableIndex];
  if (!receiver.allInterfaces.has(resolved.owner)) {
    const wanted = resolved.owner.binaryName;
    throw incompatibleChange(`Class ${receiver.binaryName} does not implement the requested interface ${wanted}`);
  }
  const selected = selectFrom(receiver, resolved);
  if (selected.accessFlags & Access.PUBLIC) return selected;
  const signature = methodSignature(`${receiver.binaryName}.${selected.name}`, selected.descriptor);
  throw langError("IllegalAccessError", `'${signature}'`);
}
