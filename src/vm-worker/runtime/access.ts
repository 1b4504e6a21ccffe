// Access control (JVMS 5.4.4).

import { openAttribute } from "../../classfile/attributes.ts";
import { binaryName } from "../../classfile/descriptors.ts";
import { Access } from "../../classfile/types.ts";
import { ClassLayout, NULL } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { BOOT_LOADER, type Field, type JavaClass } from "./java-class.ts";
import type { Method } from "./method.ts";
import { langError } from "./requests.ts";

/** Reflection and serialization generate these, with bytecode that breaks the rules on purpose. */
export function isGeneratedAccessor(vm: Vm, type: JavaClass): boolean {
  const magic = vm.loaders.find(BOOT_LOADER, "jdk/internal/reflect/MagicAccessorImpl");
  return magic !== undefined && type.isSubclassOf(magic);
}

/** The binary names of the classes that an agent has freed from access checks. */
export function unchecked(vm: Vm): Set<string> {
  return vm.saved("access.unchecked", () => new Set());
}

/** A lambda's class shares its host's freedom. */
export function ignoresAccess(vm: Vm, type: JavaClass): boolean {
  return isGeneratedAccessor(vm, type) || unchecked(vm).has(type.binaryName.split("$$Lambda")[0]);
}

export function canAccessClass(vm: Vm, from: JavaClass, to: JavaClass): boolean {
  const target = to.elementType;
  if (target.isPrimitive || from.isInSamePackageAs(target) || (from.isBoot && target.isBoot)) return true;
  return (Boolean(target.accessFlags & Access.PUBLIC) && !vm.modules.obstacle(from, target)) || ignoresAccess(vm, from);
}

export function describeModuleObstacle(vm: Vm, from: JavaClass, to: JavaClass): string | undefined {
  const obstacle = to.accessFlags & Access.PUBLIC ? vm.modules.obstacle(from, to) : undefined;
  if (obstacle === undefined) return undefined;
  const [source, target] = [vm.modules.describe(from), vm.modules.describe(to)];
  const reason =
    obstacle === "unread"
      ? `${source} does not read ${target}`
      : `${target} does not export ${binaryName(to.packageName)} to ${source}`;
  return `class ${from.binaryName} (in ${source}) cannot access class ${to.binaryName} (in ${target}) because ${reason}`;
}

export function checkClassAccess(vm: Vm, from: JavaClass, to: JavaClass): void {
  if (canAccessClass(vm, from, to)) return;
  const target = to.elementType;
  const plain = `failed to access class ${target.binaryName} from class ${from.binaryName}`;
  const message = describeModuleObstacle(vm, from, target) ?? `${plain} (${vm.modules.describePlaces(target, from)})`;
  throw langError("IllegalAccessError", message);
}

function canAccessMember(vm: Vm, from: JavaClass, referenced: JavaClass, member: Field | Method): boolean {
  const { owner, accessFlags } = member;
  if (accessFlags & Access.PUBLIC || from === owner || (from.isBoot && owner.isBoot)) return true;
  if (ignoresAccess(vm, from)) return true;
  if (accessFlags & Access.PRIVATE)
    return from.isInSamePackageAs(owner) && nestHostOf(vm, from) === nestHostOf(vm, owner);
  if (from.isInSamePackageAs(owner)) return true;
  if (!(accessFlags & Access.PROTECTED) || !from.isSubclassOf(owner)) return false;
  // An array's `clone` is `Object`'s, but public.
  return (
    member.isStatic ||
    referenced.component !== undefined ||
    referenced.isSubclassOf(from) ||
    from.isSubclassOf(referenced)
  );
}

export function checkMemberAccess(vm: Vm, from: JavaClass, referenced: JavaClass, member: Field | Method): void {
  if (canAccessMember(vm, from, referenced, member)) return;
  const { owner, accessFlags } = member;
  const modifiers = [
    accessFlags & Access.ABSTRACT && "abstract ",
    accessFlags & Access.PROTECTED && "protected ",
    accessFlags & Access.PRIVATE && "private ",
  ];
  const what = "signature" in member ? `method '${member.signature}'` : `field ${owner.binaryName}.${member.name}`;
  const attempt = `class ${from.binaryName} tried to access ${modifiers.filter(Boolean).join("")}${what}`;
  throw langError("IllegalAccessError", `${attempt} (${vm.modules.describePlaces(from, owner)})`);
}

export function setNestHost(vm: Vm, type: JavaClass, host: JavaClass): JavaClass {
  vm.memory.setWord(type.mirror + ClassLayout.nestHost, host.mirror);
  return host;
}

/** A class whose host cannot be loaded, or disowns it, is a nest of its own. */
export function nestHostOf(vm: Vm, type: JavaClass): JavaClass {
  const known = vm.memory.reference(type.mirror + ClassLayout.nestHost);
  if (known !== NULL) return vm.classes.ofMirror(known);
  const index =
    type.hasClassFile && !type.isHidden ? openAttribute(type.classFile, type.classFile, "NestHost")?.u2() : 0;
  const host = index ? vm.constants.tryResolveClass(type.original, index) : undefined;
  return setNestHost(
    vm,
    type,
    host?.isInSamePackageAs(type) && vm.classes.shapeOf(host).nestMembers.includes(type.name) ? host : type,
  );
}
