// The tables of a method that the type checker takes on trust once they are well formed.

import { readLocalVariables } from "../attributes.ts";
import { Tag } from "../constant-pool.ts";
import { binaryName, methodSignature } from "../descriptors.ts";
import { Opcode } from "../opcodes.ts";
import { entryFrame, Item, readStackMaps, stackMapError, type VerificationType } from "../stack-maps.ts";
import { isAssignable } from "./hierarchy.ts";
import { notAssignable, type Subject, VerifyFault } from "./subject.ts";
import { hasItem, THROWABLE, type Type, withHalves } from "./value-types.ts";

/** By slot. */
export interface DeclaredFrame {
  readonly locals: readonly Type[];
  readonly stack: readonly Type[];
  /** Whether the constructor has yet to call another. */
  readonly isThisRaw: boolean;
}

function malformed({ classFile, method }: Subject, fault: string): VerifyFault {
  const signature = methodSignature(`${binaryName(classFile.name)}.${method.name}`, method.descriptor);
  return new VerifyFault(`${fault} in method '${signature}'`, "ClassFormatError");
}

export function checkHandler(subject: Subject, index: number): void {
  const { starts, hierarchy } = subject;
  const handler = subject.code.handlers[index];
  const { startBci, endBci, handlerBci } = handler;
  if (!starts[startBci]) throw malformed(subject, `Illegal exception table start_pc ${startBci}`);
  if (!subject.isBoundary(endBci)) throw malformed(subject, `Illegal exception table end_pc ${endBci}`);
  if (!starts[handlerBci]) throw malformed(subject, `Illegal exception table handler_pc ${handlerBci}`);
  const type = subject.catchType(handler);
  if (isAssignable(hierarchy, type, THROWABLE)) return;
  const headline = `Catch type is not a subclass of Throwable in exception handler ${handlerBci}`;
  throw subject.fault(headline, { bci: handlerBci, reason: notAssignable(type, THROWABLE) });
}

export function checkVariableRanges(subject: Subject): void {
  for (const { startBci, length } of readLocalVariables(subject.classFile, subject.code)) {
    if (!subject.starts[startBci]) throw malformed(subject, `Illegal local variable table start_pc ${startBci}`);
    if (!subject.isBoundary(startBci + length))
      throw malformed(subject, `Illegal local variable table length ${length}`);
  }
}

/** By bci. */
export function declaredFrames(subject: Subject): Map<number, DeclaredFrame> {
  const { classFile, method, code, pool, starts } = subject;
  const frames = new Map<number, DeclaredFrame>();
  const badSize = (): Error => malformed(subject, "StackMapTable format error: bad type array size");
  const slotsOf = (types: readonly VerificationType[], room: number): Type[] => {
    const slots = withHalves(types.map((type) => (hasItem(type, Item.object) ? pool.className(type >> 8) : type)));
    if (slots.length > room) throw badSize();
    return slots;
  };
  let previous: { source: readonly VerificationType[]; frame: DeclaredFrame } | undefined;
  readStackMaps(classFile, code, entryFrame(classFile, method), {
    badSize,
    type(type) {
      const operand = type >> 8;
      if (hasItem(type, Item.object) && pool.tag(operand) !== Tag.Class) throw stackMapError("bad class index");
      if (hasItem(type, Item.uninitialized) && !(starts[operand] && code.bytecode[operand] === Opcode.new))
        throw malformed(subject, "StackMapTable format error: bad offset for Uninitialized");
    },
    frame({ bci, locals: source, stack: items }) {
      const same = previous?.source === source ? previous.frame : undefined;
      const locals = same?.locals ?? slotsOf(source, code.maxLocals);
      const stack = slotsOf(items, code.maxStack);
      const isThisRaw =
        (same?.isThisRaw ?? locals.includes(Item.uninitializedThis)) || stack.includes(Item.uninitializedThis);
      if (!starts[bci])
        throw subject.fault("StackMapTable error: bad offset", { bci: 0, reason: `No instruction starts at ${bci}.` });
      previous = { source, frame: { locals, stack, isThisRaw } };
      frames.set(bci, previous.frame);
    },
  });
  return frames;
}
