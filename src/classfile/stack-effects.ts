import { type ConstantPool, Tag } from "./constant-pool.ts";
import { s2At, s4At, u2At } from "./cursor.ts";
import { parseMethodDescriptor, slotsOf } from "./descriptors.ts";
import { MNEMONICS, type Mnemonic, Opcode, readSwitch } from "./opcodes.ts";

// What an instruction does to its frame and where it goes next, for the analyses that walk a method's code.

/** A value as the operand stack knows it: `A` is any reference, `R` a return address, and `V` no value. */
export type ValueType = "I" | "J" | "F" | "D" | "A" | "R" | "V";

export interface StackEffect {
  /** In slots. */
  readonly pops: number;
  readonly pushes: ValueType;
}

export interface Shuffle {
  readonly pops: number;
  /** The popped slots that are pushed again, numbered from the deepest. */
  readonly order: readonly number[];
}

export const SHUFFLES: Readonly<Record<number, Shuffle | undefined>> = {
  [Opcode.dup]: { pops: 1, order: [0, 0] },
  [Opcode.dup_x1]: { pops: 2, order: [1, 0, 1] },
  [Opcode.dup_x2]: { pops: 3, order: [2, 0, 1, 2] },
  [Opcode.dup2]: { pops: 2, order: [0, 1, 0, 1] },
  [Opcode.dup2_x1]: { pops: 3, order: [1, 2, 0, 1, 2] },
  [Opcode.dup2_x2]: { pops: 4, order: [2, 3, 0, 1, 2, 3] },
  [Opcode.swap]: { pops: 2, order: [1, 0] },
};

export function valueType(descriptor: string): ValueType {
  if (descriptor.length > 1) return "A";
  return "JFDV".includes(descriptor) ? (descriptor as ValueType) : "I";
}

/** Nearly every mnemonic spells its types: `l2f`, `daload`, `ishl`. */
function effectByName(name: Mnemonic): StackEffect {
  const typeOf = (letter: string): ValueType =>
    letter === "a" ? "A" : valueType(letter.replace("l", "j").toUpperCase());
  const type = typeOf(name[0]);
  const size = slotsOf(type);
  if (/^.(const_.+|load(_.)?|ipush)$/.test(name)) return { pops: 0, pushes: type };
  if (/^.(store(_.)?|return)$/.test(name)) return { pops: size, pushes: "V" };
  if (/^.aload$/.test(name)) return { pops: 2, pushes: type };
  if (/^.astore$/.test(name)) return { pops: 2 + size, pushes: "V" };
  if (/^.(add|sub|mul|div|rem|and|or|xor)$/.test(name)) return { pops: 2 * size, pushes: type };
  if (/^.u?sh[lr]$/.test(name)) return { pops: size + 1, pushes: type };
  if (/^.neg$/.test(name)) return { pops: size, pushes: type };
  if (/^.2.$/.test(name)) return { pops: size, pushes: typeOf(name[2]) };
  if (/^.cmp/.test(name)) return { pops: 2 * size, pushes: "I" };
  if (/^(if_.+|pop2)$/.test(name)) return { pops: 2, pushes: "V" };
  if (/^(if.+|pop|.+switch|athrow|monitor.+)$/.test(name)) return { pops: 1, pushes: "V" };
  if (/^(a?newarray|checkcast)$/.test(name)) return { pops: 1, pushes: "A" };
  if (/^(arraylength|instanceof)$/.test(name)) return { pops: 1, pushes: "I" };
  return { pops: 0, pushes: name === "new" ? "A" : name.startsWith("jsr") ? "R" : "V" };
}

const FIXED_EFFECTS = MNEMONICS.map(effectByName);

const CONSTANT_TYPES: Readonly<Record<number, ValueType | undefined>> = {
  [Tag.Integer]: "I",
  [Tag.Float]: "F",
  [Tag.Long]: "J",
  [Tag.Double]: "D",
};

/** The opcode at `bci`, or the one that a `wide` there modifies. */
export function opcodeAt(bytecode: Uint8Array, bci: number): number {
  return bytecode[bytecode[bci] === Opcode.wide ? bci + 1 : bci];
}

/** For every instruction but those in `SHUFFLES`. */
export function stackEffect(constantPool: ConstantPool, bytecode: Uint8Array, bci: number): StackEffect {
  const opcode = opcodeAt(bytecode, bci);
  if (opcode >= Opcode.ldc && opcode <= Opcode.ldc2_w) {
    const index = opcode === Opcode.ldc ? bytecode[bci + 1] : u2At(bytecode, bci + 1);
    const tag = constantPool.tag(index);
    const pushes = tag === Tag.Dynamic ? valueType(constantPool.descriptorOf(index)) : CONSTANT_TYPES[tag];
    return { pops: 0, pushes: pushes ?? "A" };
  }
  if (opcode === Opcode.multianewarray) return { pops: bytecode[bci + 3], pushes: "A" };
  if (opcode < Opcode.getstatic || opcode > Opcode.invokedynamic) return FIXED_EFFECTS[opcode];

  const descriptor = constantPool.descriptorOf(u2At(bytecode, bci + 1));
  const receiver =
    opcode >= Opcode.getfield && opcode !== Opcode.invokestatic && opcode !== Opcode.invokedynamic ? 1 : 0;
  if (opcode >= Opcode.invokevirtual) {
    const { parameterSlots, returnType } = parseMethodDescriptor(descriptor);
    return { pops: receiver + parameterSlots, pushes: valueType(returnType) };
  }
  if (opcode === Opcode.getstatic || opcode === Opcode.getfield)
    return { pops: receiver, pushes: valueType(descriptor) };
  return { pops: receiver + slotsOf(descriptor), pushes: "V" };
}

export function isLocalLoad(opcode: number): boolean {
  return opcode >= Opcode.iload && opcode <= Opcode.aload_3;
}

export function isLocalStore(opcode: number): boolean {
  return opcode >= Opcode.istore && opcode <= Opcode.astore_3;
}

/** The local that a load, a store or a `ret` names. */
export function localSlot(bytecode: Uint8Array, bci: number): number {
  const opcode = bytecode[bci];
  if (opcode === Opcode.wide) return u2At(bytecode, bci + 2);
  if (opcode >= Opcode.iload_0 && opcode <= Opcode.aload_3) return (opcode - Opcode.iload_0) & 3;
  if (opcode >= Opcode.istore_0 && opcode <= Opcode.astore_3) return (opcode - Opcode.istore_0) & 3;
  return bytecode[bci + 1];
}

/** The target of a conditional branch, `goto` or `jsr`. */
export function branchTarget(bytecode: Uint8Array, bci: number): number {
  return bci + (bytecode[bci] >= Opcode.goto_w ? s4At(bytecode, bci + 1) : s2At(bytecode, bci + 1));
}

const NO_TARGETS: readonly number[] = [];

/** Where a branch, a switch or a `jsr` may go. The target of a `ret` is not in the code. */
export function jumpTargets(bytecode: Uint8Array, bci: number): readonly number[] {
  const opcode = bytecode[bci];
  if (opcode < Opcode.ifeq) return NO_TARGETS;
  if (opcode <= Opcode.jsr || (opcode >= Opcode.ifnull && opcode <= Opcode.jsr_w)) return [branchTarget(bytecode, bci)];
  if (opcode !== Opcode.tableswitch && opcode !== Opcode.lookupswitch) return NO_TARGETS;
  const { defaultTarget, targets } = readSwitch(bytecode, bci);
  return [defaultTarget, ...targets];
}

/** Whether the next instruction can run directly after this one. */
export function fallsThrough(opcode: number): boolean {
  return !(opcode >= Opcode.goto && opcode <= Opcode.return) && opcode !== Opcode.athrow && opcode < Opcode.goto_w;
}
