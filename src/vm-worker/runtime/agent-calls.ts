import type { Handle } from "../memory/cells.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { type JavaFrame, popFrame, topFrame } from "./frames.ts";
import type { Method } from "./method.ts";
import { defineRoutine, type Step } from "./routine.ts";
import { RoutineFrame } from "./routines.ts";
import { constructThread } from "./thread-construction.ts";
import { type JavaThread, ThreadState } from "./threads.ts";

/** A reference is a `Ref`, and a boolean a number. */
export type Value = number | bigint;

export type CallOutcome = { readonly result: Value | undefined } | { readonly exception: Ref };

interface Call {
  readonly method: Method;
  readonly args: readonly (Value | Handle)[];
  readonly onDone: (outcome: CallOutcome) => void;
  stage: "asked" | "running" | "aborted";
}

/** A restored VM has no agent to tell, and just goes on. */
const makeCall: Step = (frame, vm) => {
  const call = vm.control.calls.of(vm.thread);
  if (call === undefined) return;
  const args = call.args.map((each) => (typeof each === "object" ? each.reference : each));
  if (call.method.canBeOverridden) frame.callVirtual(call.method, args[0] as Ref, ...args.slice(1));
  else frame.call(call.method, ...args);
};

function endCall(leave: (vm: Vm) => void): Step {
  return (frame, vm) => {
    const { thread, control } = vm;
    const { exception } = frame;
    const letter = control.calls.of(thread)?.method.type.returnType[0] ?? "V";
    const outcome =
      exception !== NULL ? { exception } : { result: letter === "V" ? undefined : frame.resultAs(letter) };
    leave(vm);
    control.calls.end(thread, outcome);
  };
}

const returnToFrame = endCall((vm) => popFrame(vm, topFrame(vm, vm.thread)));
const callOnTop = defineRoutine({ steps: [makeCall, returnToFrame], recover: [returnToFrame] });

const endThread = endCall((vm) => vm.life.endThread());
const callOnNewThread = defineRoutine({
  steps: [constructThread("Agent call"), makeCall, endThread],
  recover: [endThread],
});

/** The Java methods that agents call. A thread makes one such call at a time. */
export class AgentCalls {
  private readonly vm: Vm;
  private readonly calls = new Map<JavaThread, Call>();

  constructor(vm: Vm) {
    this.vm = vm;
  }

  get count(): number {
    return this.calls.size;
  }

  of(thread: JavaThread): Call | undefined {
    return this.calls.get(thread);
  }

  /**
   * Lets a suspended thread run one method, and then holds it again. The receiver is the first argument. Nothing runs
   * while the whole VM is paused. False if the thread waits for something, or is making such a call already.
   */
  callOn(thread: JavaThread, method: Method, args: readonly Value[], onDone: Call["onDone"]): boolean {
    if (thread.suspensions === 0 || !thread.standsFree || this.calls.has(thread)) return false;
    this.calls.set(thread, { method, args: this.kept(method, args), onDone, stage: "asked" });
    this.vm.control.updateHold(thread);
    return true;
  }

  /** Gives the daemon thread, which ends with the call. */
  callOnNewThread(method: Method, args: readonly Value[], onDone: Call["onDone"]): JavaThread {
    const thread = this.vm.life.spawn(callOnNewThread);
    this.vm.threads.makeDaemon(thread);
    this.vm.recorder?.mute(thread, true);
    this.calls.set(thread, { method, args: this.kept(method, args), onDone, stage: "running" });
    return thread;
  }

  /** For the running thread, when it is held. False if it has no call to make. */
  begin(thread: JavaThread): boolean {
    const call = this.calls.get(thread);
    if (call?.stage !== "asked") return false;
    this.vm.routines.push(callOnTop);
    this.vm.recorder?.mute(thread, true);
    call.stage = "running";
    this.vm.control.updateHold(thread);
    return true;
  }

  /**
   * Between slices. Throws `ThreadDeath` in the call, so that its `finally` blocks run. If that was not enough, each
   * further time first drops the frames that could catch it. False if the thread makes no call.
   */
  abort(thread: JavaThread): boolean {
    const { vm } = this;
    const call = this.calls.get(thread);
    if (call === undefined) return false;
    const exception = vm.objects.newInstance(vm.loading.loadBoot("java/lang/ThreadDeath"));
    if (call.stage === "asked") {
      this.end(thread, { exception });
      return true;
    }
    vm.control.throwIn(thread, exception);
    if (call.stage === "aborted" && thread.state !== ThreadState.blocked) {
      thread.set("resuming", 0);
      for (let frame = topFrame(vm, thread); frame.method; frame = topFrame(vm, thread)) {
        vm.control.discard(frame as JavaFrame);
      }
      new RoutineFrame(vm, thread, thread.fp).setResult(NULL);
    }
    call.stage = "aborted";
    return true;
  }

  end(thread: JavaThread, outcome: CallOutcome): void {
    const { vm } = this;
    const call = this.calls.get(thread);
    if (call === undefined) return;
    this.calls.delete(thread);
    vm.recorder?.mute(thread, false);
    for (const each of call.args) if (typeof each === "object") vm.handles.release(each);
    if (vm.threads.at(thread.address) === thread) vm.control.updateHold(thread);
    call.onDone(outcome);
  }

  private kept(method: Method, args: readonly Value[]): Call["args"] {
    const isReference = (index: number): boolean => "L[".includes(method.argumentLetters[index]);
    return args.map((each, index) => (isReference(index) ? this.vm.handles.create(each as Ref) : each));
  }
}
