// Links `invokedynamic` and the signature-polymorphic methods through the library's own method handles.

import { ReferenceKind } from "../../classfile/constant-pool.ts";
import { invokeBasic, linkToSelected, linkToSpecial, linkToStatic } from "../interpreter/calls.ts";
import type { Op } from "../interpreter/handlers.ts";
import type { Cell } from "../memory/cells.ts";
import type { Vm } from "../vm.ts";
import { callForMethodType, isRemembered, METHOD_HANDLE_NATIVES, repeatedError } from "./constants.ts";
import type { JavaClass } from "./java-class.ts";
import type { Method } from "./method.ts";
import { Throw } from "./requests.ts";
import { defineRoutine } from "./routine.ts";
import type { RoutineFrame } from "./routines.ts";

/** A call runs the adapter, with the appendix as one more argument. */
export interface LinkedCall {
  /** A method's record. */
  readonly adapter: number;
  readonly appendix: Cell;
}

const LINKERS: Record<string, Op | undefined> = {
  invokeBasic,
  linkToStatic,
  linkToSpecial,
  linkToVirtual: linkToSelected,
  linkToInterface: linkToSelected,
};

/** The instruction for one of the signature-polymorphic methods that the VM implements by itself. */
export function linkerInstruction(
  vm: Vm,
  owner: JavaClass,
  name: string,
): { op: Op; x: number; y: number } | undefined {
  const op = owner.name === "java/lang/invoke/MethodHandle" ? LINKERS[name] : undefined;
  if (op === undefined) return undefined;
  const member = vm.loading.loadBoot("java/lang/invoke/MemberName");
  const y = member.field("vmtarget").offset;
  if (op !== invokeBasic) return { op, x: member.field("vmindex").offset, y };
  const vmentry = vm.loading.loadBoot("java/lang/invoke/LambdaForm").field("vmentry").offset;
  return { op, x: owner.field("form").offset | (vmentry << 16), y };
}

/** The one method for such an intrinsic and a descriptor, which a `MemberName` can point to. */
export function linkerMethod(vm: Vm, declaration: Method, descriptor: string): Method {
  const known = vm.saved("linkerMethods", () => new Map<string, number>());
  const key = declaration.name + descriptor;
  if (!known.has(key)) known.set(key, vm.classes.addLinker(declaration, descriptor).id);
  return vm.classes.methods[known.get(key) as number];
}

function linkedCalls(vm: Vm): Map<string, LinkedCall | { error: Cell }> {
  return vm.saved("linkedCalls", () => new Map());
}

/** Each `invokedynamic` is a site of its own. A polymorphic call is linked once for its constant, with a bci of -1. */
function siteKey(caller: Method, bci: number, index: number): string {
  return bci < 0 ? `${caller.owner.id}#${index}` : `${caller.id}@${bci}`;
}

function siteOf(frame: RoutineFrame, vm: Vm): { owner: JavaClass; isDynamic: boolean; index: number } {
  return { owner: vm.classes.methods[frame.word(0)].owner, isDynamic: frame.word(1) >= 0, index: frame.word(2) };
}

function settle(frame: RoutineFrame, vm: Vm, outcome: LinkedCall | { error: Cell }): void {
  const key = siteKey(vm.classes.methods[frame.word(0)], frame.word(1), frame.word(2));
  if (!linkedCalls(vm).has(key)) linkedCalls(vm).set(key, outcome);
}

/** Words: the calling method, the bci and the constant. Reference: the array in which the library leaves the appendix. */
const linkCall = defineRoutine({
  steps: [
    (frame, vm) => {
      const { owner, index } = siteOf(frame, vm);
      callForMethodType(frame, vm, owner, owner.constantPool.descriptorOf(index));
    },
    (frame, vm) => {
      const { owner, isDynamic, index } = siteOf(frame, vm);
      const natives = vm.bootClass(METHOD_HANDLE_NATIVES);
      const appendix = frame.reference(0);
      if (isDynamic) {
        const { handle, args } = vm.constants.bootstrapOf(owner, index);
        const name = vm.strings.intern(owner.constantPool.dynamic(index).name);
        frame.call(natives.method("linkCallSite"), owner.mirror, index, handle, name, frame.result, args, appendix);
      } else {
        const { referenced, name } = vm.constants.memberQuery(owner, index);
        const args = [
          owner.mirror,
          ReferenceKind.invokeVirtual,
          referenced.mirror,
          vm.strings.intern(name),
          frame.result,
        ];
        frame.call(natives.method("linkMethod"), ...args, appendix);
      }
    },
    (frame, vm) => {
      const appendix = vm.cells.create(vm.arrays.get(frame.reference(0), 0));
      settle(frame, vm, { adapter: vm.objects.getInt(frame.result, "vmtarget"), appendix });
    },
  ],
  recover: [
    (frame, vm) => {
      if (isRemembered(vm, frame.exception)) settle(frame, vm, { error: vm.cells.create(frame.exception) });
      throw new Throw(frame.exception);
    },
  ],
});

/** `bci` is that of an `invokedynamic`, or -1 for a call of `invokeExact` and its kin. */
export function linkedCall(vm: Vm, caller: Method, bci: number, index: number): LinkedCall {
  const known = linkedCalls(vm).get(siteKey(caller, bci, index));
  if (known && "error" in known) throw repeatedError(vm, known.error);
  return known ?? vm.routines.request(linkCall, [caller.id, bci, index], [vm.arrays.create("[Ljava/lang/Object;", 1)]);
}
