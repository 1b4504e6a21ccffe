import { NULL, type Ref } from "../../../memory/layout.ts";
import { javaFramesOf } from "../../../runtime/frames.ts";
import type { Vm } from "../../../vm.ts";
import { natives, nothingToDo } from "../../native.ts";

const ACCESS_CONTROLLER = "java/security/AccessController";
/** The locals of `executePrivileged(action, context, caller)`. */
const CONTEXT_SLOT = 1;
const CALLER_SLOT = 2;

function protectionDomainOf(vm: Vm, mirror: Ref): Ref {
  return vm.objects.getReference(mirror, "protectionDomain");
}

/** The protection domains on the stack, down to the nearest `doPrivileged`. */
function stackContext(vm: Vm): Ref {
  const contextClass = vm.bootClass("java/security/AccessControlContext");
  const domains = new Set<Ref>();
  let isPrivileged = false;
  let privilegedContext = NULL;
  for (const frame of javaFramesOf(vm, vm.thread)) {
    const { name, owner } = frame.method;
    isPrivileged = name === "executePrivileged" && owner.name === ACCESS_CONTROLLER;
    domains.add(
      protectionDomainOf(vm, isPrivileged ? vm.memory.reference(frame.slotAddress(CALLER_SLOT)) : owner.mirror),
    );
    if (!isPrivileged) continue;
    privilegedContext = vm.memory.reference(frame.slotAddress(CONTEXT_SLOT));
    break;
  }
  // The class library has no domain.
  domains.delete(NULL);
  if (domains.size === 0 && isPrivileged && privilegedContext === NULL) return NULL;
  const context = domains.size === 0 ? NULL : vm.arrays.ofReferences("[Ljava/security/ProtectionDomain;", [...domains]);
  return vm.objects.create(contextClass, { context, isPrivileged, privilegedContext, isAuthorized: true });
}

export const accessControllerNatives = natives(ACCESS_CONTROLLER, {
  "static getProtectionDomain(Ljava/lang/Class;)Ljava/security/ProtectionDomain;": protectionDomainOf,
  "static ensureMaterializedForStackWalk(Ljava/lang/Object;)V": nothingToDo,
  "static getStackAccessControlContext()Ljava/security/AccessControlContext;": stackContext,
  "static getInheritedAccessControlContext()Ljava/security/AccessControlContext;": (vm) =>
    vm.objects.getReference(vm.thread.object, "inheritedAccessControlContext"),
});
