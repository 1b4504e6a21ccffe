// What the engine leaves to TypeScript. Each path finishes the instruction, or removes the obstacle so that the engine
// can try again, or throws.

import { u2At } from "../../classfile/cursor.ts";
import { MOST_ROOM } from "../compiler/convention.ts";
import { arrayBytes } from "../memory/arrays.ts";
import { type Ref, Register } from "../memory/layout.ts";
import { rememberPair, Subtype } from "../memory/pair-table.ts";
import { serveProbe } from "../profiling/recorder.ts";
import { raise } from "../runtime/construction.ts";
import { registerFinalizer } from "../runtime/finalization.ts";
import { popFrame, topFrame } from "../runtime/frames.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import { abstractMethodError, resolveMethod, selectMethod } from "../runtime/members.ts";
import type { Method } from "../runtime/method.ts";
import { type JavaError, langError, VmFailure } from "../runtime/requests.ts";
import { RoutineFrame } from "../runtime/routines.ts";
import type { JavaThread } from "../runtime/threads.ts";
import { bareThrowable } from "../runtime/throwables.ts";
import { throwException } from "../runtime/unwinding.ts";
import type { Vm } from "../vm.ts";
import { Variant } from "./code-writer.ts";
import { Exit, Instruction } from "./instruction.ts";
import { quicken } from "./quickening.ts";

function slotAddress(vm: Vm, thread: JavaThread, field: "a" | "b" | "c"): number {
  return thread.fp + vm.code.field(thread.pc, field) * 4;
}

function finish(thread: JavaThread): true {
  thread.pc += Instruction.size;
  return true;
}

function runHostCode(vm: Vm, thread: JavaThread, exit: number): void {
  if (exit === Exit.native) vm.nativeCalls.call(thread);
  else new RoutineFrame(vm, thread, thread.fp).advance();
}

function reportAllocations(vm: Vm, thread: JavaThread, exit: number): void {
  const log: Ref[] = [];
  vm.heap.log = log;
  try {
    runHostCode(vm, thread, exit);
  } finally {
    vm.heap.log = undefined;
  }
  if (vm.scheduler.current === thread) for (const object of log) vm.hooks.vmObjectAlloc?.(thread, object);
}

function prepareCall(vm: Vm, thread: JavaThread, callee: Method): void {
  const arguments_ = slotAddress(vm, thread, "a");
  if (callee.isAbstract) {
    const { code, version } = vm.code.methodAt(thread.pc);
    const index = code ? u2At(code.bytecode, vm.code.bciAt(thread.pc) + 1) : 0;
    const named = index !== 0 && version.constantPool.member(index).name === callee.name;
    const resolved = named ? resolveMethod(vm, vm.constants.memberQuery(version, index), false) : callee;
    throw abstractMethodError(vm.objects.classOf(vm.memory.reference(arguments_)), resolved, callee);
  }
  if (vm.code.existingEntry(callee, Variant.fused) === 0) {
    vm.code.entry(callee);
    vm.compiler.beforeFirstCall(callee);
  }
  if (!vm.threads.ensureStack(thread, arguments_ - thread.fp + callee.frameBytes, false)) {
    throwException(vm, bareThrowable(vm, "StackOverflowError"));
  }
}

function allocate(vm: Vm, thread: JavaThread, type: JavaClass, length: number): true {
  vm.collector.requireRoom(type.component ? arrayBytes(type, length) : type.instanceBytes);
  vm.memory.setWord(
    slotAddress(vm, thread, "a"),
    type.component ? vm.arrays.create(type, length) : vm.objects.newInstance(type),
  );
  return finish(thread);
}

function allocateNested(vm: Vm, thread: JavaThread, type: JavaClass): true {
  const first = slotAddress(vm, thread, "a");
  const lengths = Array.from(vm.memory.i32.subarray(first >> 2, (first >> 2) + vm.code.field(thread.pc, "b")));
  vm.memory.setWord(first, vm.arrays.createNested(type, lengths));
  return finish(thread);
}

function exitMonitor(vm: Vm, thread: JavaThread, object: Ref, returning: boolean): true {
  if (!vm.monitors.exit(object)) throw langError("IllegalMonitorStateException", "current thread is not owner");
  if (returning) {
    const { fp } = thread;
    const result = slotAddress(vm, thread, "b");
    popFrame(vm, topFrame(vm, thread));
    vm.memory.u8.copyWithin(fp, result, result + 8);
  }
  return finish(thread);
}

export function classCastError(vm: Vm, actual: JavaClass, wanted: JavaClass): JavaError {
  const cast = `class ${actual.binaryName} cannot be cast to class ${wanted.binaryName}`;
  return langError("ClassCastException", `${cast} (${vm.modules.describePlaces(actual, wanted)})`);
}

function faultOf(vm: Vm, exit: number, first: Ref, second: Ref): JavaError {
  const { classes } = vm;
  switch (exit) {
    case Exit.nullPointer:
      return langError("NullPointerException");
    case Exit.outOfBounds:
      return langError("ArrayIndexOutOfBoundsException", `Index ${first} out of bounds for length ${second}`);
    case Exit.divisionByZero:
      return langError("ArithmeticException", "/ by zero");
    case Exit.classCast:
      return classCastError(vm, classes.ofMirror(first), classes.ofMirror(second));
    case Exit.arrayStore:
      return langError("ArrayStoreException", classes.ofMirror(first).binaryName);
    default:
      throw new VmFailure(`The engine returned for an unknown reason, ${exit}.`);
  }
}

/** Says whether a bytecode was finished. */
export function takeSlowPath(vm: Vm, thread: JavaThread, exit: number): boolean {
  const { memory, classes } = vm;
  vm.engine.chargeSlowPath();
  const first = memory.reference(Register.detail);
  const second = memory.reference(Register.secondDetail);
  switch (exit) {
    case Exit.native:
    case Exit.routine:
      if (vm.hooks.vmObjectAlloc) reportAllocations(vm, thread, exit);
      else runHostCode(vm, thread, exit);
      return false;
    case Exit.hot:
      vm.compiler.onHot(thread, first);
      return false;
    case Exit.trap:
      vm.compiler.onTrap();
      return false;
    case Exit.noRoom:
      vm.threads.growStack(thread, MOST_ROOM);
      return false;
    case Exit.stoppedEarly:
      vm.engine.sliceEnd = vm.scheduler.state.ticks;
      vm.engine.lastStop = { ticks: vm.engine.sliceEnd, pc: thread.pc, level: first };
      return false;
    case Exit.none:
      return false;
    case Exit.unresolved:
      return quicken(vm, thread) && finish(thread);
    case Exit.call:
      prepareCall(vm, thread, classes.methodAtAddress(first));
      return false;
    case Exit.subtypeMiss:
      rememberPair(
        memory,
        first,
        second,
        classes.ofMirror(first).isAssignableTo(classes.ofMirror(second)) ? Subtype.yes : Subtype.no,
      );
      return false;
    case Exit.dispatchMiss:
      rememberPair(
        memory,
        first,
        second,
        selectMethod(vm, classes.ofMirror(first), classes.methodAtAddress(second)).address,
      );
      return false;
    case Exit.allocate:
      return allocate(vm, thread, classes.ofMirror(first), second);
    case Exit.allocateNested:
      return allocateNested(vm, thread, classes.ofMirror(first));
    case Exit.monitorEnter:
      return vm.monitors.enter(first) && finish(thread);
    case Exit.monitorExit:
      return exitMonitor(vm, thread, first, second !== 0);
    case Exit.subroutineReturn:
      thread.pc = vm.code.jumpTarget(thread.pc, first);
      return true;
    case Exit.probe:
      serveProbe(vm, thread);
      return false;
    case Exit.finalizable:
      finish(thread);
      thread.announced = 0;
      vm.routines.push(registerFinalizer, [], [first]);
      return true;
    case Exit.throw:
      throwException(vm, first);
      return true;
    default:
      raise(vm, faultOf(vm, exit, first, second));
      return false;
  }
}
