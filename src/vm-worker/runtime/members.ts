// Finding the field or method that a reference names (JVMS 5.4.3.2 to 5.4.3.4), and selecting one to run (5.4.6).

import { binaryName, methodSignature } from "../../classfile/descriptors.ts";
import { Access } from "../../classfile/types.ts";
import { ClassLayout } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { checkMemberAccess } from "./access.ts";
import { canOverride } from "./class-layout.ts";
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

/** The members to search: those that classes declare, or those that a redefinition has removed from them. */
interface Members {
  field(type: JavaClass, name: string, descriptor: string): Field | undefined;
  method(type: JavaClass, name: string, descriptor: string): Method | undefined;
}

function findIn<Member extends Field | Method>(
  members: readonly Member[],
  name: string,
  descriptor: string,
): Member | undefined {
  return members.find((member) => member.name === name && member.descriptor === descriptor);
}

function declared({ classes }: Vm): Members {
  return {
    field: (type, name, descriptor) => findIn(classes.shapeOf(type).fields, name, descriptor),
    method: (type, name, descriptor) => classes.shapeOf(type).declaredMethod(name, descriptor),
  };
}

/** Old code still finds these, where it would otherwise fail. */
function removed({ classes }: Vm): Members {
  return {
    field: (type, name, descriptor) => findIn(classes.shapeOf(type).removedFields, name, descriptor),
    method: (type, name, descriptor) => findIn(classes.shapeOf(type).removedMethods, name, descriptor),
  };
}

function lookUpField(members: Members, type: JavaClass, name: string, descriptor: string): Field | undefined {
  const own = members.field(type, name, descriptor);
  if (own) return own;
  for (const each of type.interfaces) {
    const inherited = lookUpField(members, each, name, descriptor);
    if (inherited) return inherited;
  }
  return type.superclass && lookUpField(members, type.superclass, name, descriptor);
}

/** What a reference finds among the class and its supertypes, without default methods and without any check. */
export function declaredMember(vm: Vm, type: JavaClass, name: string, descriptor: string): Field | Method | undefined {
  if (descriptor[0] === "(") return lookUpInClasses(declared(vm), type, { name, descriptor });
  return lookUpField(declared(vm), type, name, descriptor);
}

function lookUpInClasses(
  members: Members,
  start: JavaClass,
  { name, descriptor }: Pick<Method, "name" | "descriptor">,
  accepts: (method: Method) => boolean = () => true,
): Method | undefined {
  for (let type: JavaClass | undefined = start; type; type = type.superclass) {
    const method = members.method(type, name, descriptor);
    if (method && accepts(method)) return method;
  }
  return undefined;
}

function maximallySpecific(members: Members, type: JavaClass, name: string, descriptor: string): Method[] {
  const candidates: Method[] = [];
  for (const each of type.allInterfaces) {
    const method = members.method(each, name, descriptor);
    if (method && !method.isPrivate && !method.isStatic) candidates.push(method);
  }
  return candidates.filter((method) => !candidates.some((other) => other.owner.allInterfaces.has(method.owner)));
}

function defaultMethods(members: Members, type: JavaClass, { name, descriptor }: Method): Method[] {
  return maximallySpecific(members, type, name, descriptor).filter((method) => !method.isAbstract);
}

function lookUpMethod(members: Members, query: MemberQuery): Method | undefined {
  const { referenced, name, descriptor } = query;
  const method = lookUpInClasses(members, referenced, query);
  if (method?.owner === referenced) return method;
  const hiddenFromInterface =
    referenced.isInterface && method && (method.isStatic || !(method.accessFlags & Access.PUBLIC));
  if (method && !hiddenFromInterface && !method.isConstructor) return method;
  const candidates = maximallySpecific(members, referenced, name, descriptor);
  return candidates.find((candidate) => !candidate.isAbstract) ?? candidates[0];
}

/** Whether a member that was found could be the one that a reference was compiled against. */
function suits(
  member: Field | Method | undefined,
  { referenced }: MemberQuery,
  isStatic: boolean | undefined,
): boolean {
  if (member === undefined || (member.accessFlags & Access.PRIVATE && member.owner !== referenced)) return false;
  return member.isStatic === isStatic || isStatic === undefined;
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
  const lookUp = (members: Members): Field | undefined =>
    lookUpField(members, query.referenced, query.name, query.descriptor);
  const found = lookUp(declared(vm));
  const field = suits(found, query, isStatic) ? found : (lookUp(removed(vm)) ?? found);
  if (field === undefined) throw langError("NoSuchFieldError", vm.release.words.missingField(query));
  check(vm, query, field);
  if (field.isStatic === isStatic || isStatic === undefined) return field;
  throw incompatibleChange(
    `Expected ${isStatic ? "" : "non-"}static field ${query.referenced.binaryName}.${field.name}`,
  );
}

export function resolveMethod(vm: Vm, query: MemberQuery, isStatic: boolean): Method {
  const { referenced, name, descriptor } = query;
  const found = lookUpMethod(declared(vm), query);
  const method = suits(found, query, isStatic) ? found : (lookUpMethod(removed(vm), query) ?? found);
  if (method === undefined) {
    const plain = methodSignature(`${referenced.binaryName}.${name}`, descriptor);
    const inherited = name === "<init>" && lookUpInClasses(declared(vm), referenced, query);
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
export function selectFrom(vm: Vm, start: JavaClass, resolved: Method): Method {
  const accepts = (method: Method): boolean =>
    !method.isStatic && (!method.isPrivate || method.identity === resolved.identity);
  // A private method that was removed is not found among the declared ones, where another may have its name.
  if (resolved.isPrivate && resolved.owner === start) return resolved;
  for (const members of [declared(vm), removed(vm)]) {
    const method = lookUpInClasses(members, start, resolved, accepts);
    if (method?.isAbstract) throw abstractMethodError(start, resolved, method);
    const found = method ? [method] : defaultMethods(members, start, resolved);
    if (found.length === 1) return found[0];
    if (found.length === 0) continue;
    const names = found.map(({ owner, name }) => `${owner.name}.${name}`);
    throw incompatibleChange(`Conflicting default methods: ${names.join(" ")}`);
  }
  throw abstractMethodError(start, resolved);
}

/** What a vtable would hold for a class's method, by the members that the classes have now. It may be abstract. */
export function selectOverride(vm: Vm, receiver: JavaClass, resolved: Method): Method {
  const overrides = (method: Method): boolean =>
    method.identity === resolved.identity ||
    (!method.isStatic && !method.isPrivate && canOverride(method.owner, resolved));
  return (
    lookUpInClasses(declared(vm), receiver, resolved, overrides) ??
    defaultMethods(declared(vm), receiver, resolved).at(0) ??
    lookUpInClasses(removed(vm), receiver, resolved, overrides) ??
    resolved
  );
}

/** The method that a virtual or interface call runs for a receiver of this class. */
export function selectMethod(vm: Vm, receiver: JavaClass, resolved: Method): Method {
  if (!resolved.canBeOverridden) return resolved;
  if (!resolved.owner.isInterface) {
    if (resolved.vtableIndex < 0) return selectOverride(vm, receiver, resolved);
    return vm.classes.methodAtAddress(vm.memory.word(receiver.mirror + ClassLayout.vtable + resolved.vtableIndex * 4));
  }
  if (!receiver.allInterfaces.has(resolved.owner)) {
    const wanted = resolved.owner.binaryName;
    throw incompatibleChange(`Class ${receiver.binaryName} does not implement the requested interface ${wanted}`);
  }
  const selected = selectFrom(vm, receiver, resolved);
  if (selected.accessFlags & Access.PUBLIC) return selected;
  const signature = methodSignature(`${receiver.binaryName}.${selected.name}`, selected.descriptor);
  throw langError("IllegalAccessError", `'${signature}'`);
}
