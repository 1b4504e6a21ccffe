import type { ExceptionHandler } from "../../classfile/types.ts";
import { PROLOGUE, Variant } from "../interpreter/code-writer.ts";
import { rememberOutcome } from "../interpreter/throwing.ts";
import type { Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import type { ClassVersion } from "./class-version.ts";
import { type Frame, type JavaFrame, javaFramesOf, popFrame, throwingFrame, topFrame } from "./frames.ts";
import type { JavaClass } from "./java-class.ts";
import { VmFailure } from "./requests.ts";
import { defineRoutine, RoutineLayout } from "./routine.ts";
import { RoutineFrame } from "./routines.ts";
import type { JavaThread } from "./threads.ts";
import { describeThrowable, type Location } from "./throwables.ts";

/** How far an exception has come in the top frame. */
const Stage = { arrived: 0, exitSent: 1, popSent: 2 } as const;

/**
 * Keeps an exception while its thread is held, or while a handler's type is resolved. Words: the `Stage`, and the
 * constant of that type, or 0. Reference: the exception.
 */
export const resumeUnwinding = defineRoutine({
  steps: [
    (frame, vm) => {
      const [stage, catchTypeIndex, exception] = [frame.word(0), frame.word(1), frame.reference(0)];
      const top = topFrame(vm, vm.thread);
      if (catchTypeIndex !== 0) vm.constants.resolveClass((top.caller as JavaFrame).method.version, catchTypeIndex);
      popFrame(vm, top);
      unwind(vm, exception, stage);
    },
  ],
});

/** The routine takes the place of the operand stack, which a callee may have left in any state. */
function postpone(vm: Vm, { thread, method }: Frame, exception: Ref, stage: number, catchTypeIndex = 0): void {
  const distance = method ? method.stackSlot * 4 : RoutineLayout.size;
  vm.routines.pushAt(thread, distance, resumeUnwinding, [stage, catchTypeIndex], [exception]);
}

function ancestorNamed(type: JavaClass | undefined, name: string): JavaClass | undefined {
  return type === undefined || type.name === name ? type : ancestorNamed(type.superclass, name);
}

/**
 * Whether a handler's type catches an exception, or nothing if only its loader can tell. Names settle most cases, and
 * must settle `StackOverflowError`'s, because there is no stack left to ask a loader with.
 */
function catches(vm: Vm, version: ClassVersion, catchTypeIndex: number, thrown: JavaClass): boolean | undefined {
  if (catchTypeIndex === 0) return true;
  const resolved = vm.constants.resolvedClass(version, catchTypeIndex);
  if (resolved) return thrown.isSubclassOf(resolved);
  const ancestor = ancestorNamed(thrown, version.constantPool.className(catchTypeIndex));
  if (ancestor === undefined) return false;
  if (ancestor.name.startsWith("java/") || ancestor.loader === version.owner.loader) return true;
  return vm.constants.hasFailed(version, catchTypeIndex) ? false : undefined;
}

/** The first handler that catches, or that may once its type is resolved. It loads nothing. */
function findHandler(vm: Vm, { method, pc }: JavaFrame, thrown: JavaClass): ExceptionHandler | undefined {
  const bci = vm.code.bciAt(pc);
  if (bci === PROLOGUE) return undefined;
  // The probes' handler is not entered, so that agents see the exception pass: `unwind` runs its probes.
  const passedBy = method.instrumentation?.exitHandlerBci;
  return method.code?.handlers.find(
    ({ startBci, endBci, handlerBci, catchTypeIndex }) =>
      bci >= startBci &&
      bci < endBci &&
      handlerBci !== passedBy &&
      catches(vm, method.version, catchTypeIndex, thrown) !== false,
  );
}

/** Where an exception that the thread is throwing will be caught. */
export function findCatch(vm: Vm, thread: JavaThread, exception: Ref): Location | undefined {
  for (const frame of javaFramesOf(vm, thread)) {
    const handler = findHandler(vm, frame, vm.objects.classOf(exception));
    if (handler) return { method: frame.method, bci: frame.method.originalBci(handler.handlerBci) };
  }
  return undefined;
}

/** Says whether the frame takes the exception. */
function offer(vm: Vm, frame: JavaFrame, exception: Ref): boolean {
  const { thread, method } = frame;
  const thrown = vm.objects.classOf(exception);
  const handler = findHandler(vm, frame, thrown);
  const { pc } = thread;
  // Other code may be freed, or has more to do.
  const isPlain = method.version.isOriginal && !method.instrumentation && vm.code.variantAt(pc) === Variant.fused;
  if (handler === undefined) {
    if (isPlain && !method.isSynchronized) rememberOutcome(vm.memory, thrown.mirror, pc, method.headerSlot);
    return false;
  }
  const { catchTypeIndex, handlerBci } = handler;
  if (catches(vm, method.version, catchTypeIndex, thrown) === undefined) {
    postpone(vm, frame, exception, Stage.arrived, catchTypeIndex);
    return true;
  }
  vm.memory.setWord(frame.fp + method.stackSlot * 4, exception);
  thread.pc = vm.code.jumpTarget(pc, handlerBci);
  if (isPlain) rememberOutcome(vm.memory, thrown.mirror, pc, method.stackSlot, thread.pc);
  vm.hooks.exceptionCatch?.(thread, exception);
  return true;
}

/** Sends the events of a frame that the exception leaves. False if one of them has held the thread there. */
function announceLeaving(vm: Vm, frame: JavaFrame, exception: Ref, from: number): boolean {
  for (let stage = from + 1; stage <= Stage.popSent; stage++) {
    if (stage === Stage.exitSent && vm.probes.watchesExit(frame.method))
      vm.hooks.methodExit?.(frame.thread, frame.method, exception, 0);
    else if (stage === Stage.popSent && vm.code.variantAt(frame.pc) === Variant.watched)
      vm.hooks.framePop?.(frame, exception, 0);
    else continue;
    if (!vm.isHeld(frame.thread)) continue;
    postpone(vm, frame, exception, stage);
    return false;
  }
  return true;
}

/** Pops the running thread's frames until one takes the exception (JVMS 2.10). */
function unwind(vm: Vm, exception: Ref, firstStage: number): void {
  const { thread } = vm;
  for (let stage = firstStage; ; stage = Stage.arrived) {
    const frame = throwingFrame(vm, thread);
    thread.announced = 0;
    if (frame.method === undefined) {
      if (new RoutineFrame(vm, thread, frame.fp).catch(exception)) return;
    } else {
      if (offer(vm, frame as JavaFrame, exception) || !announceLeaving(vm, frame as JavaFrame, exception, stage))
        return;
      vm.recorder?.abandon(frame as JavaFrame);
      if (frame.monitor !== undefined) vm.monitors.exit(frame.monitor);
    }
    if (frame.fp === thread.stackStart) throw new VmFailure(`The VM failed with ${describeThrowable(vm, exception)}`);
    popFrame(vm, frame);
  }
}

function announceThrow(vm: Vm, thread: JavaThread, exception: Ref): void {
  // A routine that passes an exception on does not throw it anew.
  if (vm.code.isRoutine(thread.pc) && new RoutineFrame(vm, thread, thread.fp).exception === exception) return;
  const [frame] = javaFramesOf(vm, thread);
  if (frame)
    vm.hooks.exception?.(thread, exception, {
      method: frame.method,
      bci: frame.method.originalBci(Math.max(0, vm.code.bciAt(frame.pc))),
    });
}

export function throwException(vm: Vm, exception: Ref): void {
  const { thread } = vm;
  if (vm.hooks.exception) announceThrow(vm, thread, exception);
  if (vm.isHeld(thread)) postpone(vm, topFrame(vm, thread), exception, Stage.arrived);
  else unwind(vm, exception, Stage.arrived);
}
