import { u2At } from "../../classfile/cursor.ts";
import { Opcode } from "../../classfile/opcodes.ts";
import { NULL, ThreadLayout } from "../memory/layout.ts";
import { type JavaFrame, topFrame } from "../runtime/frames.ts";
import type { Field } from "../runtime/java-class.ts";
import { resolveField } from "../runtime/members.ts";
import type { Method } from "../runtime/method.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import { sendCallEvents } from "./call-events.ts";
import { reportEntry } from "./calls.ts";
import { NATIVE_RETURN, PROLOGUE, positionAddress, Variant } from "./code-writer.ts";

import { Announced, Exit, Instruction, PATCHED } from "./instruction.ts";
import { unresolved } from "./moves.ts";
import { fieldUseOf, isReturn } from "./probes.ts";

/**
 * Runs a thread that is watched, or in the last bytecodes of its turn. It sends each event once, however often a
 * bytecode is retried. It goes on by itself for as long as it can.
 */
export class Stepper {
  /** While this is set, the run loop asks it before each bytecode, and all run here. */
  until: (() => boolean) | undefined;
  private readonly vm: Vm;

  constructor(vm: Vm) {
    this.vm = vm;
  }

  /**
   * Takes over where the engine has returned for an event, or without a reason where it may not run at all. Gives the
   * first `Exit` that the run loop must see, or `patched` if there is none.
   */
  run(thread: JavaThread, engineExit: number | undefined): number {
    const { vm } = this;
    const { engine } = vm;
    const { state } = vm.scheduler;
    let exit = engineExit === undefined ? Exit.patched : sendCallEvents(vm, thread, engineExit);
    while (exit === Exit.patched && !vm.isHeld(thread)) {
      exit = this.stepOrdinary(thread);
      if (exit === Exit.outOfTicks ? engine.fuel <= 0 : exit > Exit.patched) return exit;
      if (state.tail > 0 || this.until || vm.isHeld(thread)) return exit;
      if (exit !== Exit.patched) thread.announced = 0;
      exit = Exit.patched;
      if (thread.singleStep || thread.announced !== 0) continue;
      exit = sendCallEvents(vm, thread, engine.run());
    }
    return exit;
  }

  private enter(thread: JavaThread): number {
    const { vm } = this;
    const { pc } = thread;
    thread.pc = vm.memory.word(pc + Instruction.x);
    vm.hooks.methodEntry?.(thread, vm.code.methodAt(pc));
    return Exit.patched;
  }

  /**
   * As `step`, but first runs through the bytecodes whose only event is a step, for as long as they follow one another
   * in plain code. It reads the memory by itself, because the host will not inline that many accessors into one loop.
   */
  private stepOrdinary(thread: JavaThread): number {
    const { vm } = this;
    if (!thread.singleStep || vm.scheduler.state.tail > 0 || this.until) return this.step(thread);
    const { hooks, engine } = vm;
    const { i32, u16 } = vm.memory;
    const pcIndex = (thread.address + ThreadLayout.pc) >> 2;
    let pc = i32[pcIndex];
    if (vm.code.isRoutine(pc) || vm.code.variantAt(pc) === Variant.fused) return this.step(thread);
    const method = vm.code.methodAt(pc);
    if (method.isNative || method.instrumentation || vm.code.bciAt(pc) === PROLOGUE) return this.step(thread);
    for (
      let bciIndex = (positionAddress(pc) >> 1) + 3;
      thread.announced === 0 && u16[pc >> 1] < PATCHED;
      bciIndex += 4
    ) {
      thread.announced = Announced.singleStep;
      hooks.singleStep?.(thread, method, u16[bciIndex] - 1);
      if (vm.isHeld(thread)) return Exit.patched;
      // The hook may have moved the frame, or set a breakpoint here.
      if (i32[pcIndex] !== pc || u16[pc >> 1] >= PATCHED) break;
      const fp = i32[pcIndex + 1];
      const exit = engine.step();
      pc += Instruction.size;
      if (exit !== Exit.stepped || i32[pcIndex] !== pc || i32[pcIndex + 1] !== fp || !thread.singleStep) return exit;
      thread.announced = 0;
    }
    return this.step(thread);
  }

  /** Runs one bytecode, after its events. Gives `Exit.patched` if one of them holds the thread. */
  private step(thread: JavaThread): number {
    const { vm } = this;
    const { code } = vm;
    let { pc } = thread;
    if (code.isRoutine(pc)) return Exit.routine;
    if (code.opAt(pc) === reportEntry) return this.enter(thread);
    const method = code.methodAt(pc);
    if (code.variantAt(pc) === Variant.fused) {
      pc = code.pcAt(method, Variant.plain, code.startBciAt(pc));
      thread.pc = pc;
    }
    const { steering } = vm;
    const point = steering && code.opAt(pc) >= PATCHED ? steering.pointAt(thread, method) : undefined;
    if (point && !steering?.reach(thread, point)) return Exit.none;
    if (thread.singleStep || code.opAt(pc) >= PATCHED) {
      this.announce(thread, method, code.bciAt(pc));
      if (vm.isHeld(thread)) return Exit.patched;
    }
    const isAdded = method.instrumentation?.isAdded(code.bciAt(pc));
    const exit = steering && point ? steering.pass(thread, point) : vm.engine.step();
    if (!isAdded || exit !== Exit.stepped) return exit;
    // The end of a turn counts the class file's own bytecodes only.
    thread.announced = 0;
    return Exit.patched;
  }

  private reaches(thread: JavaThread, stage: number): boolean {
    if (thread.announced >= stage || this.vm.isHeld(thread)) return false;
    thread.announced = stage;
    return true;
  }

  /** A hook may move the frame to other code that has an instruction for each bytecode. */
  private announce(thread: JavaThread, method: Method, bci: number): void {
    const { vm } = this;
    const { probes, hooks } = vm;
    const bytecode = method.code?.bytecode;
    const frame = topFrame(vm, thread, method) as JavaFrame;
    if (bytecode === undefined || bci === PROLOGUE) {
      if (bci === NATIVE_RETURN) this.announceReturn(frame);
      return;
    }
    // A bytecode's step and breakpoint come before its probes.
    const isStart = method.instrumentation?.isStart(bci) ?? true;
    const originalBci = method.originalBci(bci);
    if (isStart && this.reaches(thread, Announced.singleStep) && thread.singleStep)
      hooks.singleStep?.(thread, method, originalBci);
    if (vm.code.opAt(thread.pc) < PATCHED) return;
    if (isStart && probes.hasBreakpoint(method, originalBci) && this.reaches(thread, Announced.breakpoint))
      hooks.breakpoint?.(frame);
    const opcode = bytecode[bci];
    if (isReturn(opcode)) this.announceReturn(frame);
    else if (opcode >= Opcode.getstatic && probes.watchesFields) this.announceField(frame, bytecode, bci);
  }

  private announceReturn(frame: JavaFrame): void {
    const { code, probes, hooks } = this.vm;
    const { thread } = frame;
    const resultAddress = frame.fp + code.field(thread.pc, "b") * 4;
    if (probes.watchesExit(frame.method) && this.reaches(thread, Announced.methodExit))
      hooks.methodExit?.(thread, frame.method, NULL, resultAddress);
    if (code.variantAt(thread.pc) === Variant.watched && this.reaches(thread, Announced.framePop))
      hooks.framePop?.(frame, NULL, resultAddress);
  }

  private announceField(frame: JavaFrame, bytecode: Uint8Array, bci: number): void {
    const { vm } = this;
    const { code, probes, hooks } = vm;
    const { thread, method } = frame;
    const use = fieldUseOf(bytecode[bci]);
    // An unresolved instruction comes back here once it is resolved.
    if (use === undefined || (code.opAt(thread.pc) & ~PATCHED) === unresolved) return;
    const index = u2At(bytecode, bci + 1);
    const known = vm.constants.knownMembers(method.version);
    // A restored VM has resolved instructions, but knows no members.
    known[index] ??= resolveField(vm, { ...vm.constants.memberQuery(method.version, index), from: undefined });
    const field = known[index] as Field;
    if (!probes.watchesField(field, use) || !this.reaches(thread, Announced.field)) return;
    const operand = (name: "b" | "c"): number => frame.fp + code.field(thread.pc, name) * 4;
    const object = field.isStatic ? NULL : vm.memory.reference(operand("b"));
    if (object === NULL && !field.isStatic) return;
    if (use === "access") hooks.fieldAccess?.(frame, field, object);
    else hooks.fieldModification?.(frame, field, object, operand(field.isStatic ? "b" : "c"));
  }
}
