import { type ConstantPool, Tag } from "./constant-pool.ts";
import { u2At } from "./cursor.ts";
import { descriptorOfClass, parseMethodDescriptor } from "./descriptors.ts";
import { instructionLength, NEWARRAY_TYPES, Opcode } from "./opcodes.ts";
import { isLocalLoad, isLocalStore, localSlot, opcodeAt, SHUFFLES, stackEffect } from "./stack-effects.ts";
import { Item, isWide, type StackMapFrame, typeOfDescriptor, type VerificationType } from "./stack-maps.ts";
import type { ClassFile } from "./types.ts";

const CONSTANT_CLASSES: Readonly<Record<number, string | undefined>> = {
  [Tag.String]: "java/lang/String",
  [Tag.Class]: "java/lang/Class",
  [Tag.MethodType]: "java/lang/invoke/MethodType",
  [Tag.MethodHandle]: "java/lang/invoke/MethodHandle",
};

function toSlots(types: readonly VerificationType[]): VerificationType[] {
  return types.flatMap((type) => (isWide(type) ? [type, Item.top] : [type]));
}

function fromSlots(slots: readonly VerificationType[]): VerificationType[] {
  return Array.from(slots, (type) => type ?? Item.top).filter((_, slot) => !isWide(slots[slot - 1]));
}

/** The reference that an instruction other than a load pushes. `first` is its first operand. */
export function referenceResult(
  pool: ConstantPool,
  bytecode: Uint8Array,
  bci: number,
  first: VerificationType,
): VerificationType {
  const opcode = bytecode[bci];
  const index = opcode === Opcode.ldc ? bytecode[bci + 1] : u2At(bytecode, bci + 1);
  switch (opcode) {
    case Opcode.aconst_null:
      return Item.null;
    case Opcode.aaload:
      if (first === Item.null) return first;
      return typeOfDescriptor((typeof first === "string" ? first : pool.className(first >> 8)).slice(1));
    case Opcode.new:
      return Item.uninitialized | (bci << 8);
    case Opcode.newarray:
      return `[${NEWARRAY_TYPES[bytecode[bci + 1]]}`;
    case Opcode.anewarray:
      return `[${descriptorOfClass(pool.className(index))}`;
    case Opcode.checkcast:
    case Opcode.multianewarray:
      return pool.className(index);
    default: {
      const constantClass = CONSTANT_CLASSES[pool.tag(index)];
      if (constantClass) return constantClass;
      const descriptor = pool.descriptorOf(index);
      return typeOfDescriptor(descriptor[0] === "(" ? parseMethodDescriptor(descriptor).returnType : descriptor);
    }
  }
}

/** The frame at `end`, which control reaches from the `known` one by falling through, as the verifier infers it. */
export function inferFrame(
  classFile: ClassFile,
  bytecode: Uint8Array,
  known: StackMapFrame,
  end: number,
): StackMapFrame {
  const pool = classFile.constantPool;
  let [locals, stack] = [toSlots(known.locals), toSlots(known.stack)];
  for (let bci = known.bci; bci < end; bci += instructionLength(bytecode, bci)) {
    const opcode = opcodeAt(bytecode, bci);
    const shuffle = SHUFFLES[opcode];
    const { pops, pushes } = shuffle ? { pops: shuffle.pops, pushes: "V" } : stackEffect(pool, bytecode, bci);
    const popped = stack.splice(stack.length - pops);
    if (shuffle) stack.push(...shuffle.order.map((index) => popped[index]));
    else if (isLocalStore(opcode)) {
      const slot = localSlot(bytecode, bci);
      if (isWide(locals[slot - 1])) locals[slot - 1] = Item.top;
      for (const [half, type] of popped.entries()) locals[slot + half] = type;
    } else if (opcode === Opcode.invokespecial && pool.member(u2At(bytecode, bci + 1)).name === "<init>") {
      const raw = popped[0] as number;
      const made = raw === Item.uninitializedThis ? classFile.name : pool.className(u2At(bytecode, (raw >> 8) + 1));
      [locals, stack] = [locals, stack].map((types) => types.map((type) => (type === raw ? made : type)));
    } else if (pushes === "A") {
      stack.push(
        isLocalLoad(opcode) ? locals[localSlot(bytecode, bci)] : referenceResult(pool, bytecode, bci, popped[0]),
      );
    } else if (pushes !== "V") stack.push(...toSlots([typeOfDescriptor(pushes)]));
  }
  return { bci: end, locals: fromSlots(locals), stack: fromSlots(stack) };
}
