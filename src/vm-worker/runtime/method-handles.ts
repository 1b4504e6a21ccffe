// Links `invokedynamic` and the signature-polymorphic methods through the library's own method handles.

import { ReferenceKind, Tag } from "../../classfile/constant-pool.ts";
import { invokeBasic, linkToSelected, linkToSpecial, linkToStatic } from "../interpreter/calls.ts";
import type { Op } from "../interpreter/handlers.ts";
import type { Cell } from "../memory/cells.ts";
import type { Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import type { ClassVersion } from "./class-version.ts";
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
  /** It keeps the adapter's class alive. */
  readonly member: Cell;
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

type Outcome = LinkedCall | { readonly error: Cell };

/** By the caller's lineage, then by bci: a method that a redefinition leaves as it is keeps its call sites. */
function linkedCalls(vm: Vm): Map<number, Map<number, Outcome>> {
  return vm.saved("linkedCalls", () => new Map());
}

export function forgetLinkedCalls(vm: Vm, { lineage }: Method): void {
  for (const outcome of linkedCalls(vm).get(lineage)?.values() ?? []) {
    for (const cell of "error" in outcome ? [outcome.error] : [outcome.appendix, outcome.member])
      vm.cells.release(cell);
  }
  linkedCalls(vm).delete(lineage);
}

function siteOf(frame: RoutineFrame, vm: Vm): { version: ClassVersion; isDynamic: boolean; index: number } {
  const { version } = vm.classes.methods[frame.word(0)];
  const index = frame.word(2);
  return { version, isDynamic: version.constantPool.tag(index) === Tag.InvokeDynamic, index };
}

function hold(frame: RoutineFrame, vm: Vm, object: Ref): Cell {
  return vm.cells.create(object, siteOf(frame, vm).version.owner.mirror);
}

/** If two threads link one site, the first to finish wins. */
function settle(frame: RoutineFrame, vm: Vm, outcome: Outcome): void {
  const { lineage } = vm.classes.methods[frame.word(0)];
  const sites = linkedCalls(vm).get(lineage) ?? new Map<number, Outcome>();
  linkedCalls(vm).set(lineage, sites);
  if (!sites.has(frame.word(1))) sites.set(frame.word(1), outcome);
}

/** Words: the calling method, the bci and the constant. Reference: the array in which the library leaves the appendix. */
const linkCall = defineRoutine({
  steps: [
    (frame, vm) => {
      const { version, index } = siteOf(frame, vm);
      callForMethodType(frame, vm, version.owner, version.constantPool.descriptorOf(index));
    },
    (frame, vm) => {
      const { version, isDynamic, index } = siteOf(frame, vm);
      const { owner } = version;
      const natives = vm.bootClass(METHOD_HANDLE_NATIVES);
      const appendix = frame.reference(0);
      if (isDynamic) {
        const { handle, args } = vm.constants.bootstrapOf(version, index);
        const name = vm.strings.intern(version.constantPool.dynamic(index).name);
        frame.call(
          natives.method("linkCallSite"),
          ...vm.release.linkingPlace(owner, index),
          handle,
          name,
          frame.result,
          args,
          appendix,
        );
      } else {
        const { referenced, name } = vm.constants.memberQuery(version, index);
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
      const [appendix, member] = [vm.arrays.get(frame.reference(0), 0), frame.result].map((each) =>
        hold(frame, vm, each),
      );
      settle(frame, vm, { adapter: vm.objects.getInt(frame.result, "vmtarget"), appendix, member });
    },
  ],
  recover: [
    (frame, vm) => {
      if (isRemembered(vm, frame.exception)) settle(frame, vm, { error: hold(frame, vm, frame.exception) });
      throw new Throw(frame.exception);
    },
  ],
});

/** For an `invokedynamic`, or a call of `invokeExact` and its kin. */
export function linkedCall(vm: Vm, caller: Method, site: number, index: number): LinkedCall {
  const bci = caller.originalBci(site);
  const known = linkedCalls(vm).get(caller.lineage)?.get(bci);
  if (known && "error" in known) throw repeatedError(vm, known.error);
  return known ?? vm.routines.request(linkCall, [caller.id, bci, index], [vm.arrays.create("[Ljava/lang/Object;", 1)]);
}
