import { isReference } from "../../classfile/descriptors.ts";
import { SlotKind } from "../../classfile/frame-types.ts";
import { monitorDepthAt } from "../../classfile/monitor-depth.ts";
import { LINKER_OPS } from "../interpreter/calls.ts";
import { Variant } from "../interpreter/code-writer.ts";
import { Instruction, PATCHED } from "../interpreter/instruction.ts";
import { FrameLayout, NULL, type Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { AgentCalls, type Value } from "./agent-calls.ts";
import { type JavaFrame, javaFramesOf, popFrame, topFrame } from "./frames.ts";
import { defineRoutine } from "./routine.ts";
import { RoutineFrame } from "./routines.ts";
import { type JavaThread, ThreadState } from "./threads.ts";
import { resumeUnwinding } from "./unwinding.ts";

/** For a top frame that will not return by itself: leaves its node in the call tree, and every monitor that it has entered. */
function release(vm: Vm, frame: JavaFrame): void {
  const { thread, method } = frame;
  vm.recorder?.abandon(frame);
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
      release(vm, frame);
      popFrame(vm, top);
      popFrame(vm, frame);
      memory.u8.copyWithin(frame.fp, result, result + 8);
      thread.pc += Instruction.size;
      thread.announced = 0;
    },
  ],
});

/** What an agent may do to one thread. */
export class ThreadControl {
  readonly calls: AgentCalls;
  /** Of all threads together. */
  suspensions = 0;
  private readonly vm: Vm;

  constructor(vm: Vm) {
    this.vm = vm;
    this.calls = new AgentCalls(vm);
  }

  /** Takes hold when the thread next stands between two instructions. Suspensions count. */
  suspend(thread: JavaThread): void {
    thread.suspensions++;
    this.suspensions++;
    this.updateHold(thread);
  }

  resume(thread: JavaThread): void {
    thread.suspensions--;
    this.suspensions--;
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
    const variant = vm.code.variantAt(caller.pc) === Variant.watched ? Variant.watched : Variant.plain;
    caller.pc = vm.code.pcAt(caller.method, variant, caller.stateBci);
    this.discard(this.uncover(frame));
    return true;
  }

  /** Starts a held thread's top frame again, in its method's newest code, whoever called it. False as for `popFrame`. */
  restartFrame(thread: JavaThread): boolean {
    const { vm } = this;
    const covered = this.plainTopFrame(thread);
    if (!covered || !this.keepsArguments(covered)) return false;
    const method = vm.classes.current(covered.method);
    if (!method.code) return false;
    const entry = vm.code.callEntry(method);
    if (!vm.threads.ensureStack(thread, method.frameBytes, true)) return false;
    const frame = this.uncover(this.plainTopFrame(thread) as JavaFrame);
    const links = [FrameLayout.callerPc, FrameLayout.callerSlots];
    const words = links.map((link) => vm.memory.word(frame.header + link));
    release(vm, frame);
    for (const [index, link] of links.entries())
      vm.memory.setWord(frame.fp + method.headerSlot * 4 + link, words[index]);
    thread.pc = entry;
    thread.announced = 0;
    vm.scheduler.state.ticks++;
    return true;
  }

  /**
   * Has the top frame return this, with its events, when the thread goes on. False as for `popFrame`. The thread must
   * be held, or this must be the last thing that the hook of an entry, a step or a breakpoint does.
   */
  forceEarlyReturn(thread: JavaThread, value: Value | undefined): boolean {
    const frame = this.plainTopFrame(thread);
    if (frame === undefined) return false;
    const { stackSlot, type } = this.uncover(frame).method;
    const references = isReference(type.returnType) ? [value as Ref] : [];
    const routine = this.vm.routines.pushAt(thread, stackSlot * 4, returnEarly, [], references);
    if (value !== undefined) this.vm.memory.writeSlot(type.returnType[0], routine.wordAddress(0), value);
    return true;
  }

  /** Between slices. As `Thread.stop`, but it also ends a wait for a monitor, a class or input. */
  throwIn(thread: JavaThread, exception: Ref): void {
    const { scheduler, monitors } = this.vm;
    thread.set("asyncException", exception);
    thread.touchStack();
    if (thread === scheduler.current) {
      scheduler.yield();
    } else if (thread.state === ThreadState.awaitingClass || thread.state === ThreadState.awaitingInput) {
      scheduler.wakeAll(thread.state);
    } else if (thread.state === ThreadState.blocked && thread.get("resuming") === 0) {
      monitors.cancelEnter(thread);
      scheduler.wake(thread);
    } else {
      scheduler.rouse(thread);
    }
  }

  /** Pops the top frame without events. */
  discard(frame: JavaFrame): void {
    release(this.vm, frame);
    popFrame(this.vm, frame);
    frame.thread.announced = 0;
  }

  /** For the run loop, when the running thread is held. */
  hold(thread: JavaThread): void {
    if (!this.calls.begin(thread)) this.vm.scheduler.block(ThreadState.suspended);
  }

  updateHold(thread: JavaThread): void {
    const call = this.calls.of(thread);
    thread.isHeld = call ? call.stage === "asked" : thread.suspensions > 0;
    if (thread.state === ThreadState.suspended) this.vm.scheduler.wakeAll(ThreadState.suspended);
  }

  /** It may lie under the routines of an exception that it is throwing. */
  private plainTopFrame(thread: JavaThread): JavaFrame | undefined {
    const { vm } = this;
    const isThrowing =
      vm.code.isRoutine(thread.pc) && new RoutineFrame(vm, thread, thread.fp).routine === resumeUnwinding;
    const [frame] = isThrowing ? javaFramesOf(vm, thread) : [topFrame(vm, thread)];
    return thread.standsFree && frame?.method?.code ? (frame as JavaFrame) : undefined;
  }

  /** Forgets the exception that the frame is throwing, if it is. */
  private uncover({ thread }: JavaFrame): JavaFrame {
    const { vm } = this;
    while (vm.code.isRoutine(thread.pc)) popFrame(vm, topFrame(vm, thread));
    return topFrame(vm, thread) as JavaFrame;
  }

  /** Compilers other than javac may reuse an argument's slot for another type. */
  private keepsArguments(frame: JavaFrame): boolean {
    const now = frame.slotKinds();
    const atEntry = frame.method.frameTypes.slotsAt(0, () => 0).subarray(0, frame.method.argumentSlots);
    return atEntry.every((kind, slot) => kind === SlotKind.unusable || kind === now[slot]);
  }
}
