import type { ExceptionHandler } from "../../classfile/types.ts";
import { PROLOGUE, Variant } from "../interpreter/code-writer.ts";
import type { Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { Frame, type JavaFrame, popFrame } from "./frames.ts";
import type { JavaClass } from "./java-class.ts";
import { VmFailure } from "./requests.ts";
import { defineRoutine } from "./routine.ts";
import { RoutineFrame } from "./routines.ts";
import { describeThrowable } from "./throwables.ts";

/** Words: a class, and the constant of a handler's type. Reference: the exception, which waits while that is resolved. */
const resolveCatchType = defineRoutine({
  steps: [
    (frame, vm) => {
      vm.constants.resolveClass(vm.classes.all[frame.word(0)], frame.word(1));
    },
    (frame, vm) => unwind(vm, frame.reference(0)),
  ],
});

function hasAncestorNamed(type: JavaClass | undefined, name: string): boolean {
  return type !== undefined && (type.name === name || hasAncestorNamed(type.superclass, name));
}

/** The first handler that catches, or that may once its type is resolved. Names rule most out without loading. */
function findHandler(vm: Vm, { method, pc }: JavaFrame, thrown: JavaClass): ExceptionHandler | undefined {
  const { owner } = method;
  const bci = vm.code.bciAt(pc);
  if (bci === PROLOGUE) return undefined;
  return method.code?.handlers.find(({ startBci, endBci, catchTypeIndex }) => {
    if (bci < startBci || bci >= endBci) return false;
    if (catchTypeIndex === 0) return true;
    if (!hasAncestorNamed(thrown, owner.constantPool.className(catchTypeIndex))) return false;
    const caught = vm.constants.classAtHand(owner, catchTypeIndex);
    return caught ? thrown.isSubclassOf(caught) : !vm.constants.hasFailed(owner, catchTypeIndex);
  });
}

/** Says whether the frame takes the exception. */
function offer(vm: Vm, frame: JavaFrame, exception: Ref): boolean {
  const { thread, method } = frame;
  const handler = findHandler(vm, frame, vm.objects.classOf(exception));
  if (handler === undefined) return false;
  const { catchTypeIndex, handlerBci } = handler;
  thread.announced = 0;
  if (catchTypeIndex !== 0 && !vm.constants.classAtHand(method.owner, catchTypeIndex)) {
    // The routine takes the place of the operand stack, which a callee may have left in any state.
    vm.routines.pushAt(thread, method.stackSlot * 4, resolveCatchType, [method.owner.id, catchTypeIndex], [exception]);
    return true;
  }
  vm.memory.setWord(frame.fp + method.stackSlot * 4, exception);
  thread.pc = vm.code.jumpTarget(thread.pc, handlerBci);
  vm.hooks.exceptionCatch?.(thread, exception);
  return true;
}

/** Pops the running thread's frames until one takes the exception (JVMS 2.10). */
function unwind(vm: Vm, exception: Ref): void {
  const { thread } = vm;
  for (;;) {
    const frame = new Frame(vm, thread);
    if (frame.method === undefined) {
      thread.announced = 0;
      if (new RoutineFrame(vm, thread, frame.fp).catch(exception)) return;
    } else {
      if (offer(vm, frame as JavaFrame, exception)) return;
      if (vm.code.variantAt(frame.pc) === Variant.watched) vm.hooks.framePop?.(frame as JavaFrame, { exception });
      if (frame.monitor !== undefined) vm.monitors.exit(frame.monitor);
    }
    if (frame.fp === thread.stackStart) throw new VmFailure(`The VM failed with ${describeThrowable(vm, exception)}`);
    popFrame(vm, frame);
  }
}

export function throwException(vm: Vm, exception: Ref): void {
  vm.hooks.exception?.(vm.thread, exception);
  unwind(vm, exception);
}
