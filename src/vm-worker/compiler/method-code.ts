import { u2At } from "../../classfile/cursor.ts";
import { slotsOf } from "../../classfile/descriptors.ts";
import { instructionLength, Opcode } from "../../classfile/opcodes.ts";
import { isLocalStore, localSlot, opcodeAt } from "../../classfile/stack-effects.ts";
import { NATIVE_RETURN, PROLOGUE, type Variant } from "../interpreter/code-writer.ts";
import { Instruction } from "../interpreter/instruction.ts";
import { stackDepths } from "../interpreter/stack-depths.ts";
import type { Field } from "../runtime/java-class.ts";
import { resolveField, resolveMethod } from "../runtime/members.ts";
import type { Method } from "../runtime/method.ts";
import { JavaError } from "../runtime/requests.ts";
import type { Vm } from "../vm.ts";
import type { ValueType } from "../wasm/code.ts";
import { flowFrom, type Item, type Loop } from "./flow.ts";
import { EVERYTHING, elementsOfKind, type Written } from "./state.ts";

/** In the order of the opcodes `istore` to `astore`. */
const STORED_TYPES = ["i32", "i64", "f32", "f64", "i32"] as const;

/** Nothing where Java would get an exception. */
export function unlessItThrows<T>(find: () => T): T | undefined {
  try {
    return find();
  } catch (error) {
    if (error instanceof JavaError) return undefined;
    throw error;
  }
}

export interface LoopEffects {
  /** The locals that it sets, each with one of the types that it gives them. */
  readonly assigned: ReadonlyMap<number, ValueType>;
  readonly writes: ReadonlySet<Written>;
}

/** What the compiler has found out about one variant of a method's decoded code. None of it changes. */
export class MethodCode {
  readonly method: Method;
  readonly entry: number;
  /** In instructions. */
  readonly size: number;
  readonly stackSlot: number;
  private readonly vm: Vm;
  private readonly depths: Int32Array | undefined;
  private readonly flows = new Map<number, readonly Item[]>();

  constructor(vm: Vm, method: Method, variant: Variant) {
    this.vm = vm;
    this.method = method;
    this.entry = vm.code.existingEntry(method, variant);
    this.size = vm.code.count(method, variant);
    this.stackSlot = method.stackSlot;
    this.depths = method.code && stackDepths(method.code, method.version.constantPool, () => method.signature).depths;
  }

  get end(): number {
    return this.entry + this.size * Instruction.size;
  }

  /** Level 4 could do no better than level 1: it neither branches nor calls. */
  get isTrivial(): boolean {
    const opcodes = Array.from({ length: this.size }, (_, index) =>
      this.opcodeAt(this.entry + index * Instruction.size),
    );
    const calls = opcodes.some((opcode) => opcode >= Opcode.invokevirtual && opcode <= Opcode.invokedynamic);
    return !calls && this.flowFrom(this.entry).length === 1 && !("items" in this.flowFrom(this.entry)[0]);
  }

  flowFrom(pc: number): readonly Item[] {
    const flow = this.flows.get(pc) ?? flowFrom(this.vm.memory, pc, this.end);
    this.flows.set(pc, flow);
    return flow;
  }

  /** The first slot above the operand stack, before an instruction. */
  topAt(pc: number): number {
    const bci = this.vm.code.startBciAt(pc);
    if (this.depths) return this.stackSlot + (bci === PROLOGUE ? 0 : this.depths[bci]);
    return this.stackSlot + (bci === NATIVE_RETURN ? slotsOf(this.method.type.returnType) : 0);
  }

  /** Of the one bytecode in an instruction that does more than move values. A native method has none. */
  opcodeAt(pc: number): number {
    const { code } = this.method;
    return (code && opcodeAt(code.bytecode, this.vm.code.bciAt(pc))) ?? Opcode.nop;
  }

  constantIndexAt(pc: number): number {
    const bytecode = this.method.code?.bytecode as Uint8Array;
    const bci = this.vm.code.bciAt(pc);
    return bytecode[bci] === Opcode.ldc ? bytecode[bci + 1] : u2At(bytecode, bci + 1);
  }

  /** The field or the virtual method that a resolved instruction names. */
  memberAt(pc: number): Field | Method | undefined {
    const { vm } = this;
    const [{ version }, index] = [this.method, this.constantIndexAt(pc)];
    // A checkpoint and a change of members forget it. Its class is resolved, so looking again has no effect.
    const lookUp = (): Field | Method => {
      const query = { ...vm.constants.memberQuery(version, index), from: undefined };
      return this.opcodeAt(pc) <= Opcode.putfield ? resolveField(vm, query) : resolveMethod(vm, query, false);
    };
    return vm.constants.knownMembers(version)[index] ?? unlessItThrows(lookUp);
  }

  effectsOf({ blocks }: Loop): LoopEffects {
    const { code } = this.vm;
    const bytecode = this.method.code?.bytecode as Uint8Array;
    const assigned = new Map<number, ValueType>();
    const writes = new Set<Written>();
    for (const { start, end } of blocks) {
      const last = end === this.end ? bytecode.length : code.startBciAt(end);
      for (let bci = code.startBciAt(start); bci < last; bci += instructionLength(bytecode, bci) || 1) {
        const opcode = opcodeAt(bytecode, bci);
        if (opcode >= Opcode.putstatic && opcode <= Opcode.invokedynamic && opcode !== Opcode.getfield)
          writes.add(EVERYTHING);
        if (opcode >= Opcode.iastore && opcode <= Opcode.sastore) writes.add(elementsOfKind(opcode - Opcode.iastore));
        if (opcode !== Opcode.iinc && !isLocalStore(opcode)) continue;
        const form = opcode === Opcode.iinc ? 0 : opcode - Opcode.istore;
        const type = STORED_TYPES[form < 5 ? form : (form - 5) >> 2];
        const slot = localSlot(bytecode, bci);
        assigned.set(slot, type);
        if ((type === "i64" || type === "f64") && !assigned.has(slot + 1)) assigned.set(slot + 1, "i32");
      }
    }
    return { assigned, writes };
  }
}
