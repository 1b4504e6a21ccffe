import { isReference } from "../../classfile/descriptors.ts";
import { Instruction } from "../interpreter/instruction.ts";
import { FrameLayout, type Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { popFrame, topFrame } from "./frames.ts";
import { abstractMethodError, selectMethod } from "./members.ts";
import type { Method } from "./method.ts";
import { type Argument, Retry, Throw } from "./requests.ts";
import { ROUTINE_PC, ROUTINES, type Routine, RoutineLayout } from "./routine.ts";
import type { JavaThread } from "./threads.ts";
import { bareThrowable } from "./throwables.ts";

/** Puts a frame on top of the thread's stack, `distance` bytes above the current one. */
function pushFrame(vm: Vm, thread: JavaThread, distance: number, bytes: number, header: number, pc: number): number {
  if (!vm.threads.ensureStack(thread, distance + bytes, true)) throw new Throw(bareThrowable(vm, "StackOverflowError"));
  const fp = thread.fp + distance;
  vm.memory.setWord(fp + header + FrameLayout.callerPc, thread.pc);
  vm.memory.setWord(fp + header + FrameLayout.callerSlots, distance / 4);
  thread.fp = fp;
  thread.pc = pc;
  return fp;
}

/** A view of a routine's frame. It stays good when the stack moves. */
export class RoutineFrame {
  private readonly vm: Vm;
  private readonly thread: JavaThread;
  private readonly offset: number;

  constructor(vm: Vm, thread: JavaThread, fp: number) {
    this.vm = vm;
    this.thread = thread;
    this.offset = fp - thread.stackStart;
  }

  get fp(): number {
    return this.thread.stackStart + this.offset;
  }

  get routine(): Routine {
    return ROUTINES[this.get(RoutineLayout.routine)];
  }

  /** What the last call returned. */
  get result(): Ref {
    return this.get(RoutineLayout.result) as Ref;
  }

  /** Null until the routine recovers. */
  get exception(): Ref {
    return this.get(RoutineLayout.exception) as Ref;
  }

  resultAs(letter: string): number | bigint {
    return this.vm.memory.readSlot(letter, this.fp + RoutineLayout.result);
  }

  setResult(reference: Ref): void {
    this.set(RoutineLayout.result, reference);
    this.set(RoutineLayout.resultIsReference, 1);
  }

  word(index: number): number {
    return this.get(RoutineLayout.words + index * 4);
  }

  setWord(index: number, value: number): void {
    this.set(RoutineLayout.words + index * 4, value);
  }

  wordAddress(index: number): number {
    return this.fp + RoutineLayout.words + index * 4;
  }

  reference(index: number): Ref {
    return this.get(RoutineLayout.references + index * 4) as Ref;
  }

  setReference(index: number, value: Ref): void {
    this.set(RoutineLayout.references + index * 4, value);
  }

  /** Calls this method, without selection. The receiver, if it has one, is the first argument. */
  call(callee: Method, ...args: readonly Argument[]): void {
    const { vm, thread } = this;
    const method = vm.classes.current(callee);
    if (method.isStatic) vm.initialization.initialize(method.owner);
    const entry = vm.code.callEntry(method);
    const values = args.map((argument) => (typeof argument === "string" ? vm.strings.create(argument) : argument));
    thread.pc = ROUTINE_PC;
    let address = pushFrame(vm, thread, RoutineLayout.result, method.frameBytes, method.headerSlot * 4, entry);
    this.set(RoutineLayout.resultIsReference, Number(isReference(method.type.returnType)));
    const letters = method.argumentLetters;
    for (let index = 0; index < letters.length; index++) {
      vm.memory.writeSlot(letters[index], address, values[index]);
      address += letters[index] === "J" || letters[index] === "D" ? 8 : 4;
    }
    vm.scheduler.state.ticks++;
  }

  callVirtual(method: Method, receiver: Ref, ...args: readonly Argument[]): void {
    const selected = selectMethod(this.vm, this.vm.objects.classOf(receiver), method);
    if (selected.isAbstract) throw abstractMethodError(this.vm.objects.classOf(receiver), method, selected);
    this.call(selected, receiver, ...args);
  }

  /** Forgets the exception, and goes on at this step once what was called has returned. */
  resumeAt(step: number): void {
    this.set(RoutineLayout.exception, 0);
    this.set(RoutineLayout.step, step);
  }

  /** Ends the routine, and with it the native method that asked for it. */
  returnFromNative(value: Ref): void {
    const { vm, thread } = this;
    popFrame(vm, topFrame(vm, thread));
    vm.memory.setWord(thread.fp + vm.code.methodAt(thread.pc).stackSlot * 4, value);
    thread.pc += Instruction.size;
  }

  /** Takes an exception that has reached the frame, unless the routine does not recover or is recovering already. */
  catch(exception: Ref): boolean {
    if (this.routine.recover.length === 0 || this.exception !== 0) return false;
    this.set(RoutineLayout.exception, exception);
    this.set(RoutineLayout.resultIsReference, 0);
    this.set(RoutineLayout.step, this.routine.steps.length + 1);
    return true;
  }

  /** Runs the next step of the top frame. After the last, the instruction below is retried. */
  advance(): void {
    const { vm, thread, routine } = this;
    const index = this.get(RoutineLayout.step);
    const step =
      index <= routine.steps.length ? routine.steps[index] : routine.recover[index - routine.steps.length - 1];
    if (step === undefined) {
      popFrame(vm, topFrame(vm, thread));
      return;
    }
    this.set(RoutineLayout.step, index + 1);
    try {
      step(this, vm);
    } catch (request) {
      this.set(RoutineLayout.step, index);
      throw request;
    }
  }

  private get(offset: number): number {
    return this.vm.memory.word(this.fp + offset);
  }

  private set(offset: number, value: number): void {
    this.vm.memory.setWord(this.fp + offset, value);
  }
}

export class Routines {
  private readonly vm: Vm;

  constructor(vm: Vm) {
    this.vm = vm;
  }

  /** Pushes a routine onto the running thread. When it ends, the current instruction or step runs again. */
  request(routine: Routine, words: readonly number[] = [], references: readonly Ref[] = []): never {
    this.push(routine, words, references);
    throw new Retry();
  }

  push(routine: Routine, words: readonly number[] = [], references: readonly Ref[] = []): RoutineFrame {
    const { thread, code } = this.vm;
    const distance = code.isRoutine(thread.pc) ? RoutineLayout.size : code.methodAt(thread.pc).frameBytes;
    return this.pushAt(thread, distance, routine, words, references);
  }

  /** `distance` is 0 for a thread's first frame. All of the current frame from there on is lost. */
  pushAt(
    thread: JavaThread,
    distance: number,
    routine: Routine,
    words: readonly number[],
    references: readonly Ref[],
  ): RoutineFrame {
    const { memory } = this.vm;
    const fp = pushFrame(this.vm, thread, distance, RoutineLayout.size, RoutineLayout.header, ROUTINE_PC);
    memory.u8.fill(0, fp, fp + RoutineLayout.header);
    memory.setWord(fp + RoutineLayout.routine, routine.id);
    memory.setWord(fp + RoutineLayout.announced, thread.announced);
    memory.i32.set(words, (fp + RoutineLayout.words) >> 2);
    memory.i32.set(references, (fp + RoutineLayout.references) >> 2);
    thread.announced = 0;
    return new RoutineFrame(this.vm, thread, fp);
  }
}
