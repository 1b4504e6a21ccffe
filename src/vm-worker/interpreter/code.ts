import { slotsOf } from "../../classfile/descriptors.ts";
import { MethodLayout } from "../memory/layout.ts";
import type { Memory } from "../memory/memory.ts";
import type { Method } from "../runtime/method.ts";
import { linkerInstruction } from "../runtime/method-handles.ts";
import { langError } from "../runtime/requests.ts";
import { ROUTINE_PC } from "../runtime/routine.ts";
import type { Vm } from "../vm.ts";
import { callNative, continueRoutine, RETURNS, returnSynchronized } from "./calls.ts";
import { CodeWriter, NATIVE_RETURN, PROLOGUE, positionAddress, VARIANT_SHIFT, Variant } from "./code-writer.ts";
import { Decoder } from "./decoder.ts";
import type { Op } from "./handlers.ts";
import { Instruction, PATCHED } from "./instruction.ts";
import { enterSynchronized } from "./locking.ts";
import { unresolved } from "./moves.ts";

const ENTRY_FIELDS = [MethodLayout.entry, MethodLayout.plainEntry, MethodLayout.watchedEntry];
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
    const writer = new CodeWriter(this.memory, 0, Variant.plain);
    writer.write(0, 0, continueRoutine);
    writer.write(0, 0, continueRoutine);
    writer.finish();
  }

  /** The method's first instruction, or 0 if that variant has not been needed. */
  existingEntry(method: Method, variant: Variant): number {
    return this.memory.word(method.address + ENTRY_FIELDS[variant]);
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
    let low = 0;
    let high = this.memory.word(method.address + countField(variant)) - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.startBciAt(entry + middle * Instruction.size) <= bci) low = middle;
      else high = middle - 1;
    }
    return entry + low * Instruction.size;
  }

  /** Where a frame that is at `pc` goes on when it jumps to a handler or returns from a subroutine. */
  jumpTarget(pc: number, bci: number): number {
    return this.pcAt(this.methodAt(pc), this.variantAt(pc) === Variant.watched ? Variant.watched : Variant.fused, bci);
  }

  /** The same place in code that has an instruction for each bytecode. */
  unfused(pc: number): number {
    if (this.variantAt(pc) !== Variant.fused) return pc;
    return this.pcAt(this.methodAt(pc), Variant.plain, this.startBciAt(pc));
  }

  field(pc: number, name: "op" | "a" | "b" | "c"): number {
    return this.memory.u16[(pc + Instruction[name]) >> 1];
  }

  setField(pc: number, name: "op" | "a" | "b" | "c", value: number): void {
    this.memory.u16[(pc + Instruction[name]) >> 1] = value;
  }

  /** Gives an instruction another handler. A patch stays. */
  rewrite(pc: number, op: Op, x: number): void {
    this.setField(pc, "op", op | (this.field(pc, "op") & PATCHED));
    this.memory.setWord(pc + Instruction.x, x);
  }

  /** Makes the instruction ask the runtime for its `x` when it next runs. */
  unresolve(pc: number): void {
    this.rewrite(pc, unresolved, this.field(pc, "op") & ~PATCHED);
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
    const writer = new CodeWriter(memory, method.id, variant);
    if (method.isSynchronized) {
      const lockedClass = method.isStatic ? method.owner.mirror : 0;
      writer.write(PROLOGUE, PROLOGUE, enterSynchronized, method.stackSlot - 1, 0, 0, lockedClass);
    }
    if (method.code === undefined) this.writeNative(method, writer);
    else new Decoder(vm, method, method.code, variant, writer).decode();
    memory.setWord(method.address + ENTRY_FIELDS[variant], writer.entry);
    memory.setWord(method.address + countField(variant), writer.finish());
    memory.setWord(method.address + MethodLayout.frameBytes, method.frameBytes);
    memory.setWord(method.address + MethodLayout.headerOffset, method.headerSlot * 4);
    vm.probes.applyTo(method);
    return writer.entry;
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
