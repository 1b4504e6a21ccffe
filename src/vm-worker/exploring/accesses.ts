// What a thread that stands at a switch point is about to touch.

import { Access } from "../../classfile/types.ts";
import { PROLOGUE } from "../interpreter/code-writer.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Point } from "../steering/points.ts";
import type { Vm } from "../vm.ts";

/** Where one of the instruction's operands lies. */
export function operandAt({ code }: Vm, { fp, pc }: JavaThread, slot: "a" | "b" | "c"): number {
  return fp + code.field(pc, slot) * 4;
}

/** The monitor's object, the array, or the holder of the field. */
export function objectAt(vm: Vm, thread: JavaThread, { method, bci, field }: Point): Ref {
  if (field?.isStatic) return field.owner.mirror;
  if (bci !== PROLOGUE) return vm.memory.reference(operandAt(vm, thread, "b"));
  return method.isStatic ? method.owner.mirror : vm.memory.reference(thread.fp);
}

/** Of a field or an element. Absent where the bytecode is about to throw. */
export function addressAt(vm: Vm, thread: JavaThread, point: Point): number | undefined {
  const object = objectAt(vm, thread, point);
  if (object === NULL) return undefined;
  if (point.field) return object + point.field.offset;
  const index = vm.memory.word(operandAt(vm, thread, "c"));
  return index >= 0 && index < vm.arrays.length(object) ? vm.arrays.elementAddress(object, index) : undefined;
}

function isPlainAccess({ kind, field }: Point): boolean {
  return kind === "element" || (field !== undefined && (field.accessFlags & Access.VOLATILE) === 0);
}

/**
 * Finds a data race: a thread touches a variable while another stands just before it, and one of them writes. No
 * synchronization can lie between two such accesses, so there is no false report.
 */
export class RaceWatch {
  /** The first variable that had one. */
  variable: string | undefined;
  private readonly vm: Vm;
  private readonly poised = new Map<JavaThread, Point>();

  constructor(vm: Vm) {
    this.vm = vm;
  }

  preempted(thread: JavaThread, point: Point): void {
    if (isPlainAccess(point)) this.poised.set(thread, point);
  }

  step(thread: JavaThread, point: Point): void {
    const { vm, poised } = this;
    if (poised.size === 0 || this.variable !== undefined) return;
    poised.delete(thread);
    const address = isPlainAccess(point) ? addressAt(vm, thread, point) : undefined;
    if (address === undefined) return;
    for (const [other, its] of poised) {
      if (!(point.writes || its.writes) || addressAt(vm, other, its) !== address) continue;
      const { field } = point;
      const type = vm.objects.classOf(objectAt(vm, thread, point));
      this.variable = field ? `${field.owner.binaryName}.${field.name}` : `an element of a ${type.typeName}`;
    }
  }
}
