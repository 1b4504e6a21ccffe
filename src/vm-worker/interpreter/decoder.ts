import { type ConstantPool, Tag } from "../../classfile/constant-pool.ts";
import { s2At, u2At } from "../../classfile/cursor.ts";
import { slotsOf } from "../../classfile/descriptors.ts";
import { instructionLength, MNEMONICS, NEWARRAY_TYPES, Opcode, readSwitch } from "../../classfile/opcodes.ts";
import { PROBE_BYTES } from "../../classfile/probe-calls.ts";
import { branchTarget } from "../../classfile/stack-effects.ts";
import type { Code } from "../../classfile/types.ts";
import { CODE_DATA } from "../memory/layout.ts";
import type { Probe } from "../profiling/instrumentation.ts";
import type { Method } from "../runtime/method.ts";
import { langError } from "../runtime/requests.ts";
import type { Vm } from "../vm.ts";
import { ARITHMETIC } from "./arithmetic.ts";
import * as branches from "./branches.ts";
import { PROBE_OPS } from "./call-tree-probes.ts";
import { RETURNS, returnConstant, returnNarrowed, returnSynchronized } from "./calls.ts";
import { type CodeWriter, Variant } from "./code-writer.ts";
import { Fuser } from "./fuser.ts";
import type { Op, Operation } from "./handlers.ts";
import { BACKWARD, Instruction, PATCHED } from "./instruction.ts";
import { unresolved } from "./moves.ts";
import { FIELD_ACCESS, type FieldMnemonic } from "./object-access.ts";
import { slotsOfCall } from "./signatures.ts";
import { OPERATIONS, SHUFFLE_OF, type StackDepths, stackDepths } from "./stack-depths.ts";
import { throwException } from "./throwing.ts";

/** The high words of `aconst_null` to `dconst_1`, from opcode 1 on. Only `lconst_1` has a low word. */
const CONSTANTS = [0, -1, 0, 1, 2, 3, 4, 5, 0, 0, 0, 0x3f800000, 0x40000000, 0, 0x3ff00000];
/** The widths of the types `i`, `l`, `f`, `d` and `a`, in which order the opcodes of loads and stores come. */
const WIDTHS = [1, 2, 1, 2, 1];
/** The shift and the mask that narrow a returned int. */
const NARROWING: Record<string, [number, number] | undefined> = { Z: [0, 1], B: [24, -1], C: [0, 0xffff], S: [16, -1] };

/** Translates one method's bytecode into one variant of decoded instructions. It loads and resolves nothing. */
export class Decoder {
  private readonly vm: Vm;
  private readonly method: Method;
  private readonly variant: Variant;
  private readonly code: Code;
  private readonly bytecode: Uint8Array;
  private readonly pool: ConstantPool;
  private readonly flow: StackDepths;
  private readonly fuser: Fuser;
  private readonly pcs: Int32Array;
  /** Words that hold twice a target's bci, plus `BACKWARD`, until every pc is known. */
  private readonly targetWords: number[] = [];
  private bci = 0;
  /** The bci after the bytecodes that are being decoded. */
  private end = 0;
  /** The first free slot of the operand stack. */
  private top = 0;

  constructor(vm: Vm, method: Method, code: Code, variant: Variant, writer: CodeWriter) {
    this.vm = vm;
    this.method = method;
    this.variant = variant;
    this.code = code;
    this.bytecode = code.bytecode;
    this.pool = method.version.constantPool;
    this.flow = stackDepths(code, this.pool, () => method.signature);
    this.fuser = new Fuser(writer);
    this.pcs = new Int32Array(code.bytecode.length);
  }

  decode(): void {
    const { bytecode, fuser, variant } = this;
    const { depths, isTarget } = this.flow;
    const { stackSlot } = this.method;
    const fuses = variant === Variant.fused;
    for (let bci = 0; bci < bytecode.length; bci = this.end) {
      if (depths[bci] < 0) {
        this.end = bci + 1;
        fuser.skipTo(this.end);
        continue;
      }
      if (isTarget[bci] || !fuses) this.pcs[bci] = fuser.boundary(bci);
      this.bci = bci;
      this.end = bci + instructionLength(bytecode, bci);
      this.top = stackSlot + depths[bci];
      this.decodeOne(bytecode[bci]);
    }
    const { memory, code } = this.vm;
    for (const address of this.targetWords) {
      const word = memory.word(address);
      const pc = variant === Variant.plain ? code.pcAt(this.method, Variant.fused, word >> 1) : this.pcs[word >> 1];
      memory.setWord(address, pc + (word & BACKWARD));
    }
  }

  private decodeOne(opcode: number): void {
    const { fuser, bytecode, bci, end, top } = this;
    const operation = OPERATIONS[opcode];
    const shuffle = SHUFFLE_OF[opcode];
    const probe = opcode === Opcode.nop ? this.method.instrumentation?.probes.get(bci) : undefined;
    if (operation) this.decodeOperation(opcode, operation);
    else if (probe) this.decodeProbe(probe);
    else if (shuffle) this.alone(shuffle.op, top - shuffle.taken);
    else if (opcode === Opcode.nop || opcode === Opcode.pop || opcode === Opcode.pop2) fuser.flush();
    else if (opcode <= Opcode.ldc2_w) this.decodeConstant(opcode);
    else if (opcode === Opcode.dup) fuser.duplicate(end, top);
    else if (opcode === Opcode.wide)
      this.decodeLocal(bytecode[bci + 1], u2At(bytecode, bci + 2), s2At(bytecode, bci + 4));
    else if (opcode <= Opcode.iinc || opcode === Opcode.ret) {
      this.decodeLocal(opcode, bytecode[bci + 1], (bytecode[bci + 2] << 24) >> 24);
    } else if (opcode <= Opcode.jsr || opcode >= Opcode.ifnull) this.decodeBranch(opcode);
    else if (opcode <= Opcode.lookupswitch) this.decodeSwitch(opcode);
    else if (opcode <= Opcode.return) this.decodeReturn(opcode === Opcode.return ? 0 : WIDTHS[opcode - Opcode.ireturn]);
    else if (opcode <= Opcode.putfield) {
      const access = FIELD_ACCESS[this.pool.descriptorOf(u2At(bytecode, bci + 1))[0]];
      this.vm.code.unresolve(this.operate(access[MNEMONICS[opcode] as FieldMnemonic]));
    } else if (opcode <= Opcode.invokedynamic) {
      const { parameters } = slotsOfCall(this.pool.descriptorOf(u2At(bytecode, bci + 1)));
      const receiver = opcode === Opcode.invokestatic || opcode === Opcode.invokedynamic ? 0 : 1;
      this.alone(unresolved, top - parameters - receiver);
    } else if (opcode === Opcode.athrow) this.operate(throwException);
    else this.alone(unresolved, top - bytecode[bci + 3], bytecode[bci + 3]);
  }

  private decodeProbe({ name, key }: Probe): void {
    this.end = this.bci + PROBE_BYTES;
    this.alone(PROBE_OPS[name], 0, 0, 0, key);
  }

  /** Writes an instruction that takes its operands from the stack. */
  private alone(op: Op, a = 0, b = 0, x = 0, y = 0): number {
    this.fuser.flush();
    return this.fuser.write(this.bci, this.end, op, a, b, 0, x, y);
  }

  /** The opcode of the next bytecode if it may join this instruction, else -1. */
  private get following(): number {
    return this.variant === Variant.fused && this.flow.isTarget[this.end] === 0 ? this.bytecode[this.end] : -1;
  }

  private operate(operation: Operation, x = 0): number {
    let result = -1;
    const next = operation.resultWidth > 0 ? this.following : -1;
    if (next >= Opcode.istore && next <= Opcode.astore_3) {
      const slot = next <= Opcode.astore ? this.bytecode[this.end + 1] : (next - Opcode.istore_0) & 3;
      result = this.local(slot, operation.resultWidth);
      this.end += instructionLength(this.bytecode, this.end);
    }
    return this.fuser.operate(this.bci, this.end, operation, this.top, result, x);
  }

  private local(slot: number, width: number): number {
    if (slot + width <= this.code.maxLocals) return slot;
    throw langError("VerifyError", `Illegal local variable number in ${this.method.signature}`);
  }

  private decodeOperation(opcode: number, operation: Operation): void {
    const { loading, classes } = this.vm;
    if (opcode >= Opcode.lcmp && opcode <= Opcode.dcmpg) {
      const condition = this.following - Opcode.ifeq;
      const target = condition >= 0 && condition < 6 ? branchTarget(this.bytecode, this.end) : -1;
      if (target <= this.end) this.operate(operation);
      else {
        this.end += 3;
        this.aimAt(this.operate(branches.COMPARE_AND_BRANCH[opcode - Opcode.lcmp][condition]), target);
      }
    } else if (opcode === Opcode.aastore) this.operate(operation, classes.core.Object.mirror);
    else if (opcode === Opcode.bastore) this.operate(operation, loading.loadBoot("[Z").mirror);
    else if (opcode === Opcode.newarray) {
      this.operate(operation, loading.loadBoot(`[${NEWARRAY_TYPES[this.bytecode[this.bci + 1]]}`).mirror);
    } else if (opcode >= Opcode.new && this.end === this.bci + 3) this.vm.code.unresolve(this.operate(operation));
    else this.operate(operation);
  }

  private decodeConstant(opcode: number): void {
    const { fuser, bytecode, pool, bci, end, top } = this;
    if (opcode < Opcode.bipush) {
      const isWide = opcode === Opcode.lconst_0 || opcode === Opcode.lconst_1 || opcode >= Opcode.dconst_0;
      fuser.pushConstant(end, top, isWide ? 2 : 1, Number(opcode === Opcode.lconst_1), CONSTANTS[opcode - 1]);
    } else if (opcode <= Opcode.sipush) {
      const value = opcode === Opcode.bipush ? (bytecode[bci + 1] << 24) >> 24 : s2At(bytecode, bci + 1);
      fuser.pushConstant(end, top, 1, 0, value);
    } else {
      const index = opcode === Opcode.ldc ? bytecode[bci + 1] : u2At(bytecode, bci + 1);
      const tag = pool.tag(index);
      if (tag === Tag.Integer || tag === Tag.Float) fuser.pushConstant(end, top, 1, 0, pool.bits(index));
      else if (tag === Tag.Long || tag === Tag.Double)
        fuser.pushConstant(end, top, 2, pool.bits(index, 1), pool.bits(index));
      // A resolved constant is read from where it lies, just as a static field is.
      else
        this.vm.code.unresolve(
          this.operate(FIELD_ACCESS[tag === Tag.Dynamic ? pool.descriptorOf(index)[0] : "L"].getstatic),
        );
    }
  }

  private decodeLocal(opcode: number, operand: number, increment: number): void {
    if (opcode === Opcode.ret) this.alone(branches.returnFromSubroutine, 0, this.local(operand, 1));
    else if (opcode === Opcode.iinc) this.decodeIncrement(this.local(operand, 1), increment);
    else {
      const isStore = opcode >= Opcode.istore;
      const form = opcode - (isStore ? Opcode.istore : Opcode.iload);
      const width = WIDTHS[form < 5 ? form : (form - 5) >> 2];
      const slot = this.local(form < 5 ? operand : (form - 5) & 3, width);
      if (isStore) this.fuser.store(this.end, slot, width, this.top);
      else this.fuser.pushSlot(this.end, this.top, width, slot);
    }
  }

  private decodeIncrement(slot: number, increment: number): void {
    const target = this.following === Opcode.goto ? branchTarget(this.bytecode, this.end) : this.end;
    if (target >= this.end) this.alone(ARITHMETIC.iadd.constantOp as Op, slot, slot, 0, increment);
    else {
      this.end += 3;
      this.aimAt(this.alone(branches.incrementAndGoBack, slot, 0, 0, increment), target);
    }
  }

  private decodeBranch(opcode: number): void {
    const { fuser, bci, end, top } = this;
    const target = branchTarget(this.bytecode, bci);
    const conditions = target <= bci ? branches.BACKWARD_BRANCHES : branches.FORWARD_BRANCHES;
    if (opcode === Opcode.goto || opcode === Opcode.goto_w) {
      this.aimAt(this.alone(target <= bci ? branches.goBack : branches.goForward), target);
    } else if (opcode === Opcode.jsr || opcode === Opcode.jsr_w) {
      this.writeMarkedTarget(this.alone(branches.jumpToSubroutine, top, 0, 0, end) + Instruction.x, target);
    } else if (opcode >= Opcode.if_icmpeq && opcode <= Opcode.if_acmpne) {
      this.aimAt(this.operate(conditions[(opcode - Opcode.if_icmpeq) % 6]), target);
    } else {
      const withZero = conditions[opcode - (opcode >= Opcode.ifnull ? Opcode.ifnull : Opcode.ifeq)].constantOp as Op;
      const slot = fuser.takeOne(top, 1, false);
      this.aimAt(fuser.write(bci, end, withZero, 0, slot), target);
    }
  }

  private aimAt(pc: number, target: number): void {
    this.vm.memory.setWord(pc + Instruction.x, target << 1);
    this.targetWords.push(pc + Instruction.x);
  }

  private writeMarkedTarget(address: number, target: number): void {
    this.vm.memory.setWord(address, (target << 1) + (target <= this.bci ? BACKWARD : 0));
    this.targetWords.push(address);
  }

  private decodeSwitch(opcode: number): void {
    const { memory } = this.vm;
    const { keys, targets, defaultTarget } = readSwitch(this.bytecode, this.bci);
    const isTable = opcode === Opcode.tableswitch;
    const table = this.vm.versionMemory.take(this.method.version, CODE_DATA, 12 + keys.length * (isTable ? 4 : 8));
    memory.setWord(table, keys.length);
    if (isTable) memory.setWord(table + 4, keys[0]);
    this.writeMarkedTarget(isTable ? table + 8 + keys.length * 4 : table + 4, defaultTarget);
    keys.forEach((key, index) => {
      if (!isTable) memory.setWord(table + 8 + index * 8, key);
      this.writeMarkedTarget(isTable ? table + 8 + index * 4 : table + 12 + index * 8, targets[index]);
    });
    this.operate(isTable ? branches.tableSwitch : branches.lookupSwitch, table);
  }

  private decodeReturn(width: number): void {
    const { fuser, method, bci, end } = this;
    const returnType = method.descriptor.slice(method.descriptor.lastIndexOf(")") + 1);
    if (width !== slotsOf(returnType)) throw langError("VerifyError", `Wrong return type in ${method.signature}`);
    const narrowing = NARROWING[returnType];
    const constant = method.isSynchronized ? undefined : fuser.pendingConstant;
    const isConstant = width === 1 && constant !== undefined && (narrowing === undefined || constant >>> 1 === 0);
    if (width === 0) fuser.flush();
    const slot = fuser.takeOne(this.top, width, isConstant);
    const plain = isConstant ? returnConstant : narrowing ? returnNarrowed : RETURNS[width];
    const op = (method.isSynchronized ? returnSynchronized : plain) | (this.variant === Variant.watched ? PATCHED : 0);
    fuser.write(bci, end, op, 0, slot, method.headerSlot, narrowing?.[0], isConstant ? constant : narrowing?.[1]);
  }
}
