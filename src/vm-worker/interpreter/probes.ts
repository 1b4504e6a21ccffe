import { Opcode } from "../../classfile/opcodes.ts";
import { Frame, type JavaFrame } from "../runtime/frames.ts";
import type { Method } from "../runtime/method.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import { PROLOGUE, Variant } from "./code-writer.ts";
import { PATCHED } from "./instruction.ts";

/** The events of one instruction, in order. `JavaThread.announced` is the last that was sent. */
const Stage = { singleStep: 1, breakpoint: 2, framePop: 3 } as const;

function isReturn(method: Method, bci: number): boolean {
  const opcode = method.code?.bytecode[bci] ?? -1;
  return opcode >= Opcode.ireturn && opcode <= Opcode.return;
}

/** Breakpoints, steps and frame-pop watches. They patch or move what they watch, so that nothing else pays for them. */
export class Probes {
  private readonly vm: Vm;
  private readonly breakpoints = new Map<Method, Set<number>>();

  constructor(vm: Vm) {
    this.vm = vm;
  }

  /** `bci` must start a bytecode. Setting one twice sets it once. */
  setBreakpoint(method: Method, bci: number): void {
    this.breakpoints.set(method, (this.breakpoints.get(method) ?? new Set<number>()).add(bci));
    this.applyTo(method);
  }

  clearBreakpoint(method: Method, bci: number): void {
    this.patch(method, false);
    const bcis = this.breakpoints.get(method);
    if (bcis?.delete(bci) && bcis.size === 0) this.breakpoints.delete(method);
    this.applyTo(method);
  }

  /** Has `Hooks.framePop` report this one activation, which must not be a native's. */
  watchFrame(frame: JavaFrame): void {
    frame.pc = this.vm.code.pcAt(frame.method, Variant.watched, frame.stateBci);
  }

  unwatchFrame(frame: JavaFrame): void {
    frame.pc = this.vm.code.pcAt(frame.method, Variant.plain, frame.stateBci);
  }

  /** Patches whatever code the method has by now. */
  applyTo(method: Method): void {
    this.patch(method, true);
  }

  /** Runs `action` on code that has no breakpoints. */
  unpatched<T>(action: () => T): T {
    for (const method of this.breakpoints.keys()) this.patch(method, false);
    const result = action();
    for (const method of this.breakpoints.keys()) this.patch(method, true);
    return result;
  }

  /** Sends the events that are due before the thread's next bytecode. False if one of them paused the VM. */
  announce(thread: JavaThread): boolean {
    const { vm } = this;
    const { code, hooks } = vm;
    if (!thread.singleStep && (code.field(thread.pc, "op") & PATCHED) === 0) return true;
    const top = (): JavaFrame => new Frame(vm, thread) as JavaFrame;
    const method = code.methodAt(thread.pc);
    const bci = code.bciAt(thread.pc);
    if (method.isNative || bci === PROLOGUE) return true;
    const isDue = (stage: number): boolean => {
      if (vm.paused || thread.announced >= stage) return false;
      thread.announced = stage;
      return true;
    };
    if (isDue(Stage.singleStep) && thread.singleStep) hooks.singleStep?.(top());
    if (isDue(Stage.breakpoint) && this.breakpoints.get(method)?.has(bci)) hooks.breakpoint?.(top());
    if (isDue(Stage.framePop) && code.variantAt(thread.pc) === Variant.watched && isReturn(method, bci)) {
      hooks.framePop?.(top(), { resultAddress: thread.fp + code.field(thread.pc, "b") * 4 });
    }
    return !vm.paused;
  }

  private patch(method: Method, on: boolean): void {
    const { code } = this.vm;
    for (const bci of this.breakpoints.get(method) ?? []) {
      for (const variant of Object.values(Variant)) {
        if (code.existingEntry(method, variant) === 0 || (variant === Variant.watched && isReturn(method, bci)))
          continue;
        const pc = code.pcAt(method, variant, bci);
        code.setField(pc, "op", (code.field(pc, "op") & ~PATCHED) | (on ? PATCHED : 0));
      }
    }
  }
}
