import { slotsOf } from "../../classfile/descriptors.ts";
import { CODE, MethodLayout, NO_CODE } from "../memory/layout.ts";
import type { Memory } from "../memory/memory.ts";
import type { Method } from "../runtime/method.ts";
import { linkerInstruction } from "../runtime/method-handles.ts";
import { langError } from "../runtime/requests.ts";
import { ROUTINE_PC } from "../runtime/routine.ts";
import type { Vm } from "../vm.ts";
import { callNative, continueRoutine, RETURNS, reportEntry, returnSynchronized } from "./calls.ts";
import { CodeWriter, NATIVE_RETURN, PROLOGUE, positionAddress, VARIANT_SHIFT, Variant } from "./code-writer.ts";
import { Decoder } from "./decoder.ts";
import type { Op } from "./handlers.ts";
import { Instruction, PATCHED } from "./instruction.ts";
import { enterSynchronized } from "./locking.ts";
import { unresolved } from "./moves.ts";

const MAX_SLOTS = 0xffff;

/** The decoded code of all methods: makes it on demand, and maps between instructions and bytecodes. */
export class DecodedCode {
  private readonly vm: Vm;
  private readonly memory: Memory;

  constructor(vm: Vm) {
    this.vm = vm;
    this.memory = vm.memory;
  }

  /** Must come before any method is decoded. */
  writeRoutineCode(): void {
    const writer = new CodeWriter(this.memory, this.memory.take(CODE, 2 * Instruction.size), 0, Variant.plain);
    writer.write(0, 0, continueRoutine);
    writer.write(0, 0, continueRoutine);
  }

  /** The method's first instruction, or 0 if that variant has not been needed. */
  existingEntry(method: Method, variant: Variant): number {
    return this.memory.word(method.record + MethodLayout.variants + variant * 4);
  }

  /** The instructions of a variant that exists. */
  count(method: Method, variant: Variant): number {
    return this.memory.word(method.record + countField(variant));
  }

  /** Where a call of the current version of a method starts. */
  callEntry(method: Method): number {
    this.entry(method);
    return this.memory.word(method.address + MethodLayout.entry);
  }

  /** Makes calls run this version, which is decoded at the first of them if it is new. */
  makeCurrent(method: Method): void {
    this.vm.compiler.replace(this.vm.classes.current(method));
    this.memory.setWord(method.address + MethodLayout.id, method.id);
    this.memory.setWord(method.address + MethodLayout.frameBytes, NO_CODE);
    if (this.existingEntry(method, Variant.fused) !== 0) this.updateCalls(method);
  }

  /** Tells calls of a decoded method, if it is the current version, where to start. */
  updateCalls(method: Method): void {
    const { memory, vm } = this;
    if (vm.classes.current(method) !== method) return;
    memory.setWord(
      method.address + MethodLayout.entry,
      vm.probes.watchesEntry(method) ? this.entryProbe(method) : this.entry(method),
    );
    memory.setWord(method.address + MethodLayout.frameBytes, method.frameBytes);
    memory.setWord(method.address + MethodLayout.headerOffset, method.headerSlot * 4);
  }

  entry(method: Method, variant: Variant = Variant.fused): number {
    return this.existingEntry(method, variant) || this.decode(method, variant);
  }

  isRoutine(pc: number): boolean {
    return pc <= ROUTINE_PC + Instruction.size;
  }

  /** Not for a routine's instructions. */
  methodAt(pc: number): Method {
    return this.vm.classes.methods[this.memory.word(positionAddress(pc)) & ((1 << VARIANT_SHIFT) - 1)];
  }

  variantAt(pc: number): Variant {
    return (this.memory.word(positionAddress(pc)) >>> VARIANT_SHIFT) as Variant;
  }

  /** The first bytecode that the instruction stands for. A frame that is at the instruction has this one's state. */
  startBciAt(pc: number): number {
    return this.memory.u16[(positionAddress(pc) >> 1) + 2] - 1;
  }

  /** The one of the instruction's bytecodes that can throw, call or need resolving. */
  bciAt(pc: number): number {
    return this.memory.u16[(positionAddress(pc) >> 1) + 3] - 1;
  }

  /** The instruction that stands for a bytecode, alone or with others. */
  pcAt(method: Method, variant: Variant, bci: number): number {
    const entry = this.entry(method, variant);
    const { u16 } = this.memory;
    const startOfFirst = (positionAddress(entry) >> 1) + 2;
    let low = 0;
    let high = this.count(method, variant) - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (u16[startOfFirst + middle * 4] - 1 <= bci) low = middle;
      else high = middle - 1;
    }
    return entry + low * Instruction.size;
  }

  /** Where a frame that is at `pc` goes on when it jumps to a handler or returns from a subroutine. */
  jumpTarget(pc: number, bci: number): number {
    return this.pcAt(this.methodAt(pc), this.variantAt(pc) === Variant.watched ? Variant.watched : Variant.fused, bci);
  }

  /** With `PATCHED`, if it is. */
  opAt(pc: number): Op {
    return this.memory.u16[pc >> 1];
  }

  field(pc: number, name: "a" | "b" | "c"): number {
    return this.memory.u16[(pc + (name === "a" ? Instruction.a : name === "b" ? Instruction.b : Instruction.c)) >> 1];
  }

  setField(pc: number, name: "op" | "a" | "b" | "c", value: number): void {
    this.memory.u16[(pc + Instruction[name]) >> 1] = value;
  }

  /** Gives an instruction another handler. A patch stays. */
  rewrite(pc: number, op: Op, x: number): void {
    this.setField(pc, "op", op | (this.opAt(pc) & PATCHED));
    this.memory.setWord(pc + Instruction.x, x);
  }

  /** Makes the instruction ask the runtime for its `x` when it next runs. */
  unresolve(pc: number): void {
    this.rewrite(pc, unresolved, this.opAt(pc) & ~PATCHED);
  }

  /** Undoes `unresolve`. */
  resolve(pc: number, x: number): void {
    this.rewrite(pc, this.memory.word(pc + Instruction.x), x);
  }

  private decode(method: Method, variant: Variant): number {
    const { memory, vm } = this;
    if (method.frameBytes > MAX_SLOTS * 4)
      throw langError("VerifyError", `The frame of ${method.signature} is too large`);
    if (variant !== Variant.fused) this.entry(method);
    // Its size is known only once it is written, so it is written again where a freed block turns out to fit.
    const top = memory.word(CODE.topAddress);
    const bytes = this.write(method, variant, top) - top;
    const entry = vm.versionMemory.take(method.version, CODE, bytes);
    if (entry !== top) this.write(method, variant, entry);
    memory.setWord(method.record + MethodLayout.variants + variant * 4, entry);
    memory.setWord(method.record + countField(variant), bytes / Instruction.size);
    vm.compiler.prepare(method, variant, entry, entry + bytes);
    this.updateCalls(method);
    vm.probes.applyTo(method);
    return entry;
  }

  /** Gives the end. */
  private write(method: Method, variant: Variant, entry: number): number {
    const writer = new CodeWriter(this.memory, entry, method.id, variant);
    if (method.isSynchronized) {
      const lockedClass = method.isStatic ? method.owner.mirror : 0;
      writer.write(PROLOGUE, PROLOGUE, enterSynchronized, method.stackSlot - 1, 0, 0, lockedClass);
    }
    if (method.code === undefined) this.writeNative(method, writer);
    else new Decoder(this.vm, method, method.code, variant, writer).decode();
    return writer.nextPc;
  }

  /** Not a patch of the first instruction, because a loop may branch back to that. */
  private entryProbe(method: Method): number {
    const { memory } = this;
    const address = method.record + MethodLayout.entryProbe;
    if (memory.word(address) === 0) {
      const pc = this.vm.versionMemory.take(method.version, CODE, Instruction.size);
      new CodeWriter(memory, pc, method.id, Variant.fused).write(
        PROLOGUE,
        PROLOGUE,
        reportEntry,
        0,
        0,
        0,
        this.entry(method),
      );
      memory.setWord(address, pc);
    }
    return memory.word(address);
  }

  /** A native has a frame like any method's. Its result waits at the bottom of its operand stack. */
  private writeNative(method: Method, writer: CodeWriter): void {
    const { stackSlot, argumentSlots } = method;
    const linker = linkerInstruction(this.vm, method.owner, method.name);
    if (linker === undefined) writer.write(0, 0, method.intrinsic ?? callNative, stackSlot);
    else writer.write(0, 0, linker.op, stackSlot, stackSlot + argumentSlots - 1, argumentSlots, linker.x, linker.y);
    const op = method.isSynchronized ? returnSynchronized : RETURNS[slotsOf(method.type.returnType)];
    writer.write(NATIVE_RETURN, NATIVE_RETURN, op, 0, stackSlot, method.headerSlot);
  }
}

function countField(variant: Variant): number {
  return variant === Variant.fused ? MethodLayout.fusedCount : MethodLayout.plainCount;
}
