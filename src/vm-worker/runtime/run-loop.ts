import { dumpHeapOnOutOfMemory } from "../diagnostics/heap-dump.ts";
import { Exit } from "../interpreter/instruction.ts";
import { takeSlowPath } from "../interpreter/slow-paths.ts";
import type { Vm } from "../vm.ts";
import { raise } from "./construction.ts";
import { JavaError, NeedsCollection, Retry, Throw, VmFailure, WaitForInput } from "./requests.ts";
import { type JavaThread, ThreadState } from "./threads.ts";
import { bareThrowable, captureBacktrace } from "./throwables.ts";
import { throwException } from "./unwinding.ts";

export type RunStatus =
  | { readonly kind: "running" }
  /** It has booted, and waits for `launch`. */
  | { readonly kind: "ready" }
  /** An agent has paused it. */
  | { readonly kind: "suspended" }
  /** Every thread waits. Without a time or a wish for input, only a signal can help. */
  | { readonly kind: "idle"; readonly wakeInMs: number | undefined; readonly wantsInput: boolean }
  | { readonly kind: "exited"; readonly status: number };

/** Runs threads in turn. Where a slice ends has no effect on what the program does. */
export class RunLoop {
  private readonly vm: Vm;

  constructor(vm: Vm) {
    this.vm = vm;
  }

  run(maxTicks: number): RunStatus {
    const { vm } = this;
    const { scheduler, life } = vm;
    vm.engine.sliceEnd = scheduler.state.ticks + maxTicks;
    for (;;) {
      if (life.exitStatus !== undefined) return { kind: "exited", status: life.exitStatus };
      if (vm.paused) return { kind: "suspended" };
      if (scheduler.state.ticks >= vm.engine.sliceEnd) return { kind: "running" };
      if (vm.stepper.until?.()) return { kind: "running" };
      try {
        const thread = scheduler.current ?? this.beginTurn();
        if (thread === undefined) {
          if (life.exitStatus === undefined && !vm.paused) return this.idleStatus();
        } else if (thread.isHeld) vm.control.hold(thread);
        else this.runThread(thread);
      } catch (request) {
        this.serve(request);
      }
    }
  }

  private beginTurn(): JavaThread | undefined {
    const { scheduler, threads, life } = this.vm;
    const thread = scheduler.pickNext() ?? (life.launchIfReady() ? scheduler.pickNext() : undefined);
    // A thread in the middle of a wait must first take its monitor back; the wait then throws.
    if (thread?.get("resuming") === 0) threads.throwIfStopped(thread);
    return thread;
  }

  private idleStatus(): RunStatus {
    const { scheduler } = this.vm;
    if (scheduler.hasWaiters(ThreadState.awaitingLaunch)) return { kind: "ready" };
    return { kind: "idle", wakeInMs: scheduler.msUntilNextTimer(), wantsInput: this.vm.wantsInput };
  }

  private runThread(thread: JavaThread): void {
    const { vm } = this;
    const { scheduler, collector, engine, stepper } = vm;
    const { state } = scheduler;
    do {
      let exit =
        state.tail === 0 && !stepper.until && !thread.singleStep && thread.announced === 0 ? engine.run() : undefined;
      if (exit === undefined || exit === Exit.patched || exit === Exit.methodEntry) exit = stepper.run(thread, exit);
      if (exit === Exit.patched) continue;
      const finished = exit <= Exit.outOfTicks || takeSlowPath(vm, thread, exit);
      if (finished) thread.announced = 0;
      const inTail = state.tail > 0;
      if (exit === Exit.outOfTicks && state.ticks >= collector.dueTick) collector.work();
      if (finished && inTail) scheduler.countBytecode();
      else if (exit === Exit.outOfTicks && state.ticks >= state.quantumEnd) scheduler.endQuantum();
    } while (scheduler.current === thread && state.ticks < engine.sliceEnd && !vm.isHeld(thread) && !stepper.until);
  }

  /** Carries out what was thrown. That may throw in turn, as when the stack has no room to construct an exception. */
  private serve(request: unknown): void {
    const { vm } = this;
    try {
      if (request instanceof Retry) return;
      if (request instanceof JavaError) raise(vm, request);
      else if (request instanceof Throw) throwException(vm, request.exception);
      else if (request instanceof WaitForInput) vm.scheduler.block(ThreadState.awaitingInput);
      else if (!(request instanceof NeedsCollection)) throw this.failure(request);
      else if (!vm.collector.makeRoom(request)) {
        dumpHeapOnOutOfMemory(vm);
        throw new Throw(bareThrowable(vm, "OutOfMemoryError", "Java heap space"));
      }
    } catch (next) {
      if (next instanceof VmFailure) throw next;
      this.serve(next);
    }
  }

  private failure(cause: unknown): VmFailure {
    const thread = this.vm.scheduler.current;
    let place = "";
    try {
      const locations = thread ? captureBacktrace(this.vm, thread) : [];
      place = locations
        .slice(0, 12)
        .reduce((text, { method, bci }) => `${text}\n\tat ${method.signature} @ ${bci}`, "");
    } catch {
      place = "\nIts stack cannot be read.";
    }
    return new VmFailure(`${cause instanceof Error ? cause.message : String(cause)}${place}`, { cause });
  }
}
