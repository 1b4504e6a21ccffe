import { isReference } from "../../classfile/descriptors.ts";
import { SlotKind } from "../../classfile/frame-types.ts";
import { monitorDepthAt } from "../../classfile/monitor-depth.ts";
import { invokeBasic, linkToSelected, linkToSpecial, linkToStatic } from "../interpreter/calls.ts";
import { Variant } from "../interpreter/code-writer.ts";
import { Instruction, PATCHED } from "../interpreter/instruction.ts";
import type { Handle } from "../memory/cells.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { type JavaFrame, popFrame, topFrame } from "./frames.ts";
import type { Method } from "./method.ts";
import { defineRoutine } from "./routine.ts";
import { type JavaThread, ThreadState } from "./threads.ts";

/** A reference is a `Ref`, and a boolean a number. */
type Value = number | bigint;

export type CallOutcome = { readonly result: Value | undefined } | { readonly exception: Ref };

interface Call {
  readonly method: Method;
  readonly isVirtual: boolean;
  readonly args: readonly (Value | Handle)[];
  readonly onDone: (outcome: CallOutcome) => void;
}

/** Their arguments are not what the callee has: a frame above one cannot be popped. */
const LINKER_OPS = [invokeBasic, linkToStatic, linkToSpecial, linkToSelected];

/** Leaves every monitor that the top frame has entered. */
function releaseMonitors(vm: Vm, frame: JavaFrame): void {
  const { thread, method } = frame;
  const inBlocks = method.code ? monitorDepthAt(method.code, Math.max(0, frame.stateBci)) : 0;
  for (
    let count = inBlocks + Number(frame.monitor !== undefined);
    count > 0 && thread.lockTop > thread.lockStart;
    count--
  ) {
    vm.monitors.exit((vm.memory.word(thread.lockTop - 4) & ~1) as Ref, thread);
  }
}

/** Words: a primitive result. Reference: another. It stands on the frame that is to return. */
const returnEarly = defineRoutine({
  steps: [
    (routine, vm) => {
      const { thread, memory } = vm;
      const top = topFrame(vm, thread);
      const frame = top.caller as JavaFrame;
      if (isReference(frame.method.type.returnType)) routine.setWord(0, routine.reference(0));
      const result = routine.wordAddress(0);
      if (vm.probes.watchesExit(frame.method)) vm.hooks.methodExit?.(thread, frame.method, NULL, result);
      if (vm.code.variantAt(frame.pc) === Variant.watched) vm.hooks.framePop?.(frame, NULL, result);
      releaseMonitors(vm, frame);
      popFrame(vm, top);
      popFrame(vm, frame);
      memory.u8.copyWithin(frame.fp, result, result + 8);
      thread.pc += Instruction.size;
      thread.announced = 0;
    },
  ],
});

/** A thread makes one call for an agent at a time. A restored VM has no agent to tell, and just goes on. */
const callForAgent = defineRoutine({
  steps: [
    (frame, vm) => {
      const call = vm.control.calls.get(vm.thread);
      if (call === undefined) return;
      const args = call.args.map((each) => (typeof each === "object" ? each.reference : each));
      if (call.isVirtual) frame.callVirtual(call.method, args[0] as Ref, ...args.slice(1));
      else frame.call(call.method, ...args);
    },
    (frame, vm) => {
      const letter = vm.control.calls.get(vm.thread)?.method.type.returnType[0] ?? "V";
      vm.control.endCall({ result: letter === "V" ? undefined : frame.resultAs(letter) });
    },
  ],
  recover: [(frame, vm) => vm.control.endCall({ exception: frame.exception })],
});

/** What an agent may do to one thread. */
export class ThreadControl {
  readonly calls = new Map<JavaThread, Call>();
  private readonly vm: Vm;
  private readonly begun = new Set<JavaThread>();

  constructor(vm: Vm) {
    this.vm = vm;
  }

  /** Takes hold when the thread next stands between two instructions. Suspensions count. */
  suspend(thread: JavaThread): void {
    thread.suspensions++;
    this.updateHold(thread);
  }

  resume(thread: JavaThread): void {
    thread.suspensions--;
    this.updateHold(thread);
  }

  /**
   * Has a held thread run its caller's invoke again, with the arguments as they now are. It sends no event. False,
   * which is JVMTI's `OPAQUE_FRAME`, if either frame is not plain Java or the thread is in the middle of something.
   */
  popFrame(thread: JavaThread): boolean {
    const { vm } = this;
    const frame = this.plainTopFrame(thread);
    const caller = frame?.caller;
    if (!frame || !caller?.method?.code || LINKER_OPS.includes(vm.code.opAt(caller.pc) & ~PATCHED)) return false;
    if (!this.keepsArguments(frame)) return false;
    releaseMonitors(vm, frame);
    const variant = vm.code.variantAt(caller.pc) === Variant.watched ? Variant.watched : Variant.plain;
    caller.pc = vm.code.pcAt(caller.method, variant, caller.stateBci);
    popFrame(vm, frame);
    thread.announced = 0;
    return true;
  }

  /**
   * Has the top frame return this, with its events, when the thread goes on. False as for `popFrame`. The thread must
   * be held, or this must be the last thing that the hook of an entry, a step or a breakpoint does.
   */
  forceEarlyReturn(thread: JavaThread, value: Value | undefined): boolean {
    const frame = this.plainTopFrame(thread);
    if (frame === undefined) return false;
    const { stackSlot, type } = frame.method;
    const references = isReference(type.returnType) ? [value as Ref] : [];
    const routine = this.vm.routines.pushAt(thread, stackSlot * 4, returnEarly, [], references);
    if (value !== undefined) this.vm.memory.writeSlot(type.returnType[0], routine.wordAddress(0), value);
    return true;
  }

  /**
   * Lets a suspended thread run one method, and then holds it again. The receiver is the first argument. Nothing runs
   * while the whole VM is paused. False if the thread waits for something, or is making such a call already.
   */
  call(
    thread: JavaThread,
    method: Method,
    args: readonly Value[],
    onDone: Call["onDone"],
    isVirtual = !method.isStatic,
  ): boolean {
    if (thread.suspensions === 0 || !this.standsFree(thread) || this.calls.has(thread)) return false;
    const kept = args.map((each, index) =>
      "L[".includes(method.argumentLetters[index]) ? this.vm.handles.create(each as Ref) : each,
    );
    this.calls.set(thread, { method, isVirtual, args: kept, onDone });
    this.updateHold(thread);
    return true;
  }

  /** For the run loop, when the running thread is held. */
  hold(thread: JavaThread): void {
    if (!this.calls.has(thread)) {
      this.vm.scheduler.block(ThreadState.suspended);
      return;
    }
    this.vm.routines.push(callForAgent);
    this.begun.add(thread);
    this.updateHold(thread);
  }

  endCall(outcome: CallOutcome): void {
    const { vm } = this;
    const { thread } = vm;
    const call = this.calls.get(thread);
    popFrame(vm, topFrame(vm, thread));
    if (call === undefined) return;
    this.calls.delete(thread);
    this.begun.delete(thread);
    for (const each of call.args) if (typeof each === "object") vm.handles.release(each);
    this.updateHold(thread);
    call.onDone(outcome);
  }

  private updateHold(thread: JavaThread): void {
    thread.isHeld = !this.begun.has(thread) && (thread.suspensions > 0 || this.calls.has(thread));
    if (thread.state === ThreadState.suspended) this.vm.scheduler.wakeAll(ThreadState.suspended);
  }

  private standsFree(thread: JavaThread): boolean {
    const { state } = thread;
    return (state === ThreadState.runnable || state === ThreadState.suspended) && thread.get("resuming") === 0;
  }

  private plainTopFrame(thread: JavaThread): JavaFrame | undefined {
    const frame = topFrame(this.vm, thread);
    return this.standsFree(thread) && frame.method?.code ? (frame as JavaFrame) : undefined;
  }

  /** Compilers other than javac may reuse an argument's slot for another type. */
  private keepsArguments(frame: JavaFrame): boolean {
    const now = frame.slotKinds();
    const atEntry = frame.method.frameTypes.slotsAt(0, () => 0).subarray(0, frame.method.argumentSlots);
    return atEntry.every((kind, slot) => kind === SlotKind.unusable || kind === now[slot]);
  }
}
