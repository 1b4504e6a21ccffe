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
  /** A change to the running thread's frames, which waits until the hook that asked for it has returned. */
  private pendingChange: (() => void) | undefined;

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
   * Has a thread run its caller's invoke again, with the arguments as they now are. It sends no event. False, which is
   * JVMTI's `OPAQUE_FRAME`, if either frame is not plain Java or the thread is in the middle of an instruction.
   */
  popFrame(thread: JavaThread): boolean {
    const { vm } = this;
    const top = this.plainTopFrame(thread);
    const below = top?.caller;
    if (!top || !below?.method?.code || LINKER_OPS.includes(vm.code.opAt(below.pc) & ~PATCHED)) return false;
    if (!this.keepsArguments(top)) return false;
    this.change(thread, () => {
      const frame = topFrame(vm, thread) as JavaFrame;
      const caller = frame.caller as JavaFrame;
      releaseMonitors(vm, frame);
      const variant = vm.code.variantAt(caller.pc) === Variant.watched ? Variant.watched : Variant.plain;
      caller.pc = vm.code.pcAt(caller.method, variant, caller.stateBci);
      popFrame(vm, frame);
      thread.announced = 0;
    });
    return true;
  }

  /** Has a thread's top frame return this, with its events, when the thread goes on. False as for `popFrame`. */
  forceEarlyReturn(thread: JavaThread, value: Value | undefined): boolean {
    const { routines, memory, handles } = this.vm;
    const frame = this.plainTopFrame(thread);
    if (frame === undefined) return false;
    const { stackSlot, type } = frame.method;
    const object = handles.create(isReference(type.returnType) ? (value as Ref) : NULL);
    this.change(thread, () => {
      const routine = routines.pushAt(thread, stackSlot * 4, returnEarly, [], [object.reference]);
      if (value !== undefined) memory.writeSlot(type.returnType[0], routine.wordAddress(0), value);
      handles.release(object);
    });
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

  /** For the run loop, before anything else happens to the running thread. */
  applyPendingChange(): void {
    if (this.pendingChange === undefined) return;
    this.pendingChange();
    this.pendingChange = undefined;
    this.updateHold(this.vm.thread);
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

  private isInHook(thread: JavaThread): boolean {
    return this.vm.isInSlice && thread === this.vm.scheduler.current;
  }

  private change(thread: JavaThread, change: () => void): void {
    if (this.isInHook(thread)) this.pendingChange = change;
    else change();
    this.updateHold(thread);
  }

  private updateHold(thread: JavaThread): void {
    const isChanging = this.pendingChange !== undefined && thread === this.vm.scheduler.current;
    thread.isHeld = isChanging || (!this.begun.has(thread) && (thread.suspensions > 0 || this.calls.has(thread)));
    if (thread.state === ThreadState.suspended) this.vm.scheduler.wakeAll(ThreadState.suspended);
  }

  private standsFree(thread: JavaThread): boolean {
    const { state } = thread;
    return (state === ThreadState.runnable || state === ThreadState.suspended) && thread.get("resuming") === 0;
  }

  private plainTopFrame(thread: JavaThread): JavaFrame | undefined {
    if (this.isInHook(thread) && (!this.vm.stepper.isRunning || this.pendingChange)) return undefined;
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
