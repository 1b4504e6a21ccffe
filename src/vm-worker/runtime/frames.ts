import { isReference } from "../../classfile/descriptors.ts";
import { SlotKind } from "../../classfile/frame-types.ts";
import { NATIVE_RETURN, PROLOGUE } from "../interpreter/code-writer.ts";
import { FrameLayout, INLINED, NATIVE, type Ref, Register, ThreadLayout } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import type { Method } from "./method.ts";
import { RoutineLayout } from "./routine.ts";
import type { JavaThread } from "./threads.ts";

/** Above every stack. */
const NO_CALLEE = NATIVE.end;

/** A view of one activation. It holds addresses, so it is good only until its thread runs again. */
export class Frame {
  readonly thread: JavaThread;
  readonly fp: number;
  /** Absent in the frame of a routine, which Java code and agents never see. */
  readonly method: Method | undefined;
  private readonly vm: Vm;
  /** Where its pc is kept: in its callee's header, or for the top frame in the thread. */
  private readonly pcAddress: number;
  /** Its callee's frame, which starts at the arguments, and owns all from there on. */
  private readonly end: number;
  private readonly isCallingJava: boolean;

  constructor(
    vm: Vm,
    thread: JavaThread,
    method: Method | undefined,
    fp: number,
    pcAddress: number,
    end: number,
    isCallingJava: boolean,
  ) {
    this.vm = vm;
    this.thread = thread;
    this.method = method;
    this.fp = fp;
    this.pcAddress = pcAddress;
    this.end = end;
    this.isCallingJava = isCallingJava;
  }

  get pc(): number {
    return this.vm.memory.word(this.pcAddress);
  }

  set pc(pc: number) {
    this.vm.memory.setWord(this.pcAddress, pc);
  }

  get header(): number {
    return this.fp + (this.method ? this.method.headerSlot * 4 : RoutineLayout.header);
  }

  get caller(): Frame | undefined {
    const { vm, header, fp } = this;
    const pcAddress = header + FrameLayout.callerPc;
    const pc = vm.memory.word(pcAddress);
    if (pc === 0) return undefined;
    const callerFp = fp - callerDistance(vm, header);
    return new Frame(vm, this.thread, methodAt(vm, pc), callerFp, pcAddress, fp, this.method !== undefined);
  }

  /** For stack traces: the bytecode that is under way, or in a top frame the one that runs next, as if without probes. */
  get bci(): number {
    const { code } = this.vm;
    const bci = Math.max(0, this.end === NO_CALLEE ? code.startBciAt(this.pc) : code.bciAt(this.pc));
    return this.method ? this.method.originalBci(bci) : bci;
  }

  /** The bytecode before which the locals and the operand stack stand. `PROLOGUE` before a method has its monitor. */
  get stateBci(): number {
    return this.isCallingJava ? this.vm.code.bciAt(this.pc) : this.vm.code.startBciAt(this.pc);
  }

  /** The code that it ran in when it last called or stopped, if that was compiled. */
  get tier(): { readonly level: number; readonly isInlined: boolean } | undefined {
    const { memory, engine, scheduler } = this.vm;
    const levelIn = (header: number): number => memory.u16[(header + FrameLayout.callerLevel) >> 1];
    const own = levelIn(this.header);
    const isInlined = (own & INLINED) !== 0;
    const stop = engine.lastStop;
    const stoppedIn = stop?.ticks === scheduler.state.ticks && stop.pc === this.pc ? stop.level : 0;
    const level = (this.end !== NO_CALLEE ? levelIn(this.pcAddress) : isInlined ? own : stoppedIn) & ~INLINED;
    return level === 0 ? undefined : { level, isInlined };
  }

  /** What a synchronized method has locked. */
  get monitor(): Ref | undefined {
    const isLocked = this.method?.isSynchronized && this.stateBci !== PROLOGUE;
    return isLocked ? this.vm.memory.reference(this.header + FrameLayout.monitor) : undefined;
  }

  /** The address of a slot, counting the locals and then the operand stack, as `slotKinds` does. */
  slotAddress(slot: number): number {
    const { headerSlot, stackSlot } = this.method as Method;
    return this.fp + (slot < headerSlot ? slot : slot - headerSlot + stackSlot) * 4;
  }

  /** The `SlotKind` of each local, and of each slot of the operand stack that no callee has taken. Not for natives. */
  slotKinds(): Uint8Array {
    const { frameTypes, headerSlot, stackSlot } = this.method as Method;
    const kinds = frameTypes.slotsAt(Math.max(0, this.stateBci), (slot) => this.vm.memory.word(this.slotAddress(slot)));
    return kinds.subarray(0, Math.min(kinds.length, (this.end - this.fp) / 4 - stackSlot + headerSlot));
  }

  /** Gives `visit` the address of each slot that holds a reference. */
  forEachReference(visit: (slot: number) => void): void {
    const { method, fp } = this;
    if (method === undefined) {
      for (let at = RoutineLayout.references; at <= RoutineLayout.exception; at += 4) visit(fp + at);
      const hasResult = this.vm.memory.word(fp + RoutineLayout.resultIsReference) !== 0 && !this.isCallingJava;
      if (hasResult) visit(fp + RoutineLayout.result);
      return;
    }
    if (this.monitor !== undefined) visit(this.header + FrameLayout.monitor);
    if (method.isNative) this.forEachOfNative(method, visit);
    else {
      const kinds = this.slotKinds();
      for (let slot = 0; slot < kinds.length; slot++)
        if (kinds[slot] === SlotKind.reference) visit(this.slotAddress(slot));
    }
  }

  private forEachOfNative(method: Method, visit: (slot: number) => void): void {
    let address = this.fp;
    for (const letter of method.argumentLetters) {
      if (letter === "L" || letter === "[") visit(address);
      address += letter === "J" || letter === "D" ? 8 : 4;
    }
    const result = this.fp + method.stackSlot * 4;
    if (this.stateBci === NATIVE_RETURN && isReference(method.type.returnType) && result < this.end) visit(result);
  }
}

export type JavaFrame = Frame & { readonly method: Method };

export function callerDistance({ memory }: Vm, header: number): number {
  return memory.u16[(header + FrameLayout.callerSlots) >> 1] * 4;
}

function methodAt({ code }: Vm, pc: number): Method | undefined {
  return code.isRoutine(pc) ? undefined : code.methodAt(pc);
}

/** An event passes the method, which it knows already. */
export function topFrame(vm: Vm, thread: JavaThread, method = methodAt(vm, thread.pc)): Frame {
  return new Frame(vm, thread, method, thread.fp, thread.address + ThreadLayout.pc, NO_CALLEE, false);
}

/** The top frame once an exception has reached it, and its operand stack is lost. */
export function throwingFrame(vm: Vm, thread: JavaThread): Frame {
  const { fp, pc, address } = thread;
  const method = methodAt(vm, pc);
  return new Frame(
    vm,
    thread,
    method,
    fp,
    address + ThreadLayout.pc,
    method ? fp + method.stackSlot * 4 : NO_CALLEE,
    false,
  );
}

/** Top first, routines too. */
export function* framesOf(vm: Vm, thread: JavaThread): Generator<Frame> {
  for (let frame: Frame | undefined = topFrame(vm, thread); frame; frame = frame.caller) yield frame;
}

/** Top first, hidden and native methods too. */
export function* javaFramesOf(vm: Vm, thread: JavaThread): Generator<JavaFrame> {
  for (let frame: Frame | undefined = topFrame(vm, thread); frame; frame = frame.caller) {
    if (frame.method) yield frame as JavaFrame;
  }
}

/** Makes the caller of the top frame the top one. It stays at the instruction that called. */
export function popFrame(vm: Vm, top: Frame): void {
  const { thread, header } = top;
  if (top.method === undefined) thread.announced = vm.memory.word(top.fp + RoutineLayout.announced);
  thread.pc = vm.memory.word(header + FrameLayout.callerPc);
  thread.fp = top.fp - callerDistance(vm, header);
  if (top.fp < vm.memory.word(Register.lowestPopped)) vm.memory.setWord(Register.lowestPopped, top.fp);
}
