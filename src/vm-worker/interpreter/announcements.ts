// Sends the events that are due before a bytecode, each once, however often the bytecode is retried.

import { u2At } from "../../classfile/cursor.ts";
import { Opcode } from "../../classfile/opcodes.ts";
import { NULL } from "../memory/layout.ts";
import { Frame, type JavaFrame } from "../runtime/frames.ts";
import { resolveField } from "../runtime/members.ts";
import type { Method } from "../runtime/method.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import { NATIVE_RETURN, PROLOGUE, Variant } from "./code-writer.ts";
import { PATCHED } from "./instruction.ts";
import { unresolved } from "./moves.ts";
import { fieldUseOf, isReturn } from "./probes.ts";

/** The events of one instruction, in order. `JavaThread.announced` is the last that was sent. */
const Stage = { singleStep: 1, breakpoint: 2, field: 3, methodExit: 4, framePop: 5 } as const;

function reaches(vm: Vm, thread: JavaThread, stage: number): boolean {
  if (thread.announced >= stage || vm.isHeld(thread)) return false;
  thread.announced = stage;
  return true;
}

function top(vm: Vm, thread: JavaThread): JavaFrame {
  return new Frame(vm, thread) as JavaFrame;
}

function announceField(vm: Vm, thread: JavaThread, method: Method, bytecode: Uint8Array, bci: number): void {
  const { code, probes, hooks } = vm;
  const use = fieldUseOf(bytecode[bci]);
  // An unresolved instruction comes back here once it is resolved.
  if (use === undefined || (code.field(thread.pc, "op") & ~PATCHED) === unresolved) return;
  const query = vm.constants.memberQuery(method.version, u2At(bytecode, bci + 1));
  if (!probes.watchesFieldNamed(query.name) || !reaches(vm, thread, Stage.field)) return;
  const field = resolveField(vm, { ...query, from: undefined });
  const operand = (name: "b" | "c"): number => thread.fp + code.field(thread.pc, name) * 4;
  const object = field.isStatic ? NULL : vm.memory.reference(operand("b"));
  if (!probes.watchesField(field, use) || (object === NULL && !field.isStatic)) return;
  if (use === "access") hooks.fieldAccess?.(top(vm, thread), field, object);
  else hooks.fieldModification?.(top(vm, thread), field, object, operand(field.isStatic ? "b" : "c"));
}

function announceReturn(vm: Vm, thread: JavaThread, method: Method): void {
  const outcome = { resultAddress: thread.fp + vm.code.field(thread.pc, "b") * 4 };
  if (vm.probes.watchesExit(method) && reaches(vm, thread, Stage.methodExit))
    vm.hooks.methodExit?.(top(vm, thread), outcome);
  if (vm.code.variantAt(thread.pc) === Variant.watched && reaches(vm, thread, Stage.framePop)) {
    vm.hooks.framePop?.(top(vm, thread), outcome);
  }
}

/** The thread must stand in code that has an instruction for each bytecode. A hook may move it to other such code. */
export function announce(vm: Vm, thread: JavaThread): void {
  const { code, probes, hooks } = vm;
  const { pc } = thread;
  if (!thread.singleStep && (code.field(pc, "op") & PATCHED) === 0) return;
  const method = code.methodAt(pc);
  const bci = code.bciAt(pc);
  const bytecode = method.code?.bytecode;
  if (bytecode === undefined || bci === PROLOGUE) {
    if (bci === NATIVE_RETURN) announceReturn(vm, thread, method);
    return;
  }
  if (reaches(vm, thread, Stage.singleStep) && thread.singleStep) hooks.singleStep?.(top(vm, thread));
  if (probes.hasBreakpoint(method, bci) && reaches(vm, thread, Stage.breakpoint)) hooks.breakpoint?.(top(vm, thread));
  const opcode = bytecode[bci];
  if (isReturn(opcode)) announceReturn(vm, thread, method);
  else if (opcode >= Opcode.getstatic && opcode <= Opcode.putfield && probes.watchesFields) {
    announceField(vm, thread, method, bytecode, bci);
  }
}
