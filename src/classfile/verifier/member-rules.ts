// The type checker's rules for the instructions that name a field or a method (JVMS 4.10.1.9).

import { type MemberRef, Tag } from "../constant-pool.ts";
import { binaryName } from "../descriptors.ts";
import { instructionLength, MNEMONICS, Opcode } from "../opcodes.ts";
import { fallsThrough, jumpTargets } from "../stack-effects.ts";
import { Item, typeOfDescriptor } from "../stack-maps.ts";
import { BAD_OPERAND, type CurrentFrame } from "./current-frame.ts";
import { isAssignable } from "./hierarchy.ts";
import { notAssignable, type Subject } from "./subject.ts";
import { dimensionsOf, isUninitialized, OBJECT, type Type } from "./value-types.ts";

function checkProtected(subject: Subject, frame: CurrentFrame, member: MemberRef, receiver: Type): void {
  const { classFile, hierarchy, bytecode } = subject;
  if (receiver === classFile.name || !hierarchy.isGuarded(member)) return;
  // That an interface takes any object does not open Object's protected members to it.
  if (receiver !== OBJECT && isAssignable(hierarchy, receiver, classFile.name)) return;
  if (member.className === OBJECT && member.name === "clone" && dimensionsOf(receiver) > 0) return;
  const what = member.name === "<init>" ? "<init> method" : `data in ${MNEMONICS[bytecode[frame.bci]]}`;
  frame.fail(`Bad access to protected ${what}`, notAssignable(receiver, classFile.name));
}

export function checkFieldAccess(subject: Subject, frame: CurrentFrame, opcode: number): void {
  const index = subject.constantIndex(frame.bci);
  const member = subject.pool.member(index);
  const { className } = member;
  const type = typeOfDescriptor(member.descriptor);
  if (opcode >= Opcode.getfield && className[0] === "[")
    frame.fail(
      `Expecting reference to class in class ${binaryName(subject.classFile.name)} at constant pool index ${index}`,
    );
  if (opcode === Opcode.putstatic || opcode === Opcode.putfield) frame.pop(type);
  if (opcode === Opcode.getfield) checkProtected(subject, frame, member, frame.pop(className));
  else if (opcode === Opcode.putfield) {
    const receiver = frame.popSlot();
    if (receiver === Item.uninitializedThis && subject.isOwnField(member)) return;
    frame.require(receiver, className, `${BAD_OPERAND} in putfield`);
    checkProtected(subject, frame, member, receiver);
  }
  if (opcode === Opcode.getstatic || opcode === Opcode.getfield) frame.push(type);
}

function checkSpecialTarget(subject: Subject, frame: CurrentFrame, className: string): void {
  const { name, superName, interfaceNames } = subject.classFile;
  if (className === name || className === superName || interfaceNames.includes(className)) return;
  if (!isAssignable(subject.hierarchy, name, className))
    frame.fail("Bad invokespecial instruction: current class isn't assignable to reference class.");
  if (subject.pool.tag(subject.constantIndex(frame.bci)) === Tag.InterfaceMethodref)
    frame.fail("Bad invokespecial instruction: interface method reference is in an indirect superinterface.");
}

/** Whether some path from a handler of the instruction at `start` returns. */
function recoversFrom({ bytecode, code, starts }: Subject, start: number): boolean {
  const handlersOf = (bci: number): number[] =>
    code.handlers.flatMap(({ startBci, endBci, handlerBci }) => (bci >= startBci && bci < endBci ? handlerBci : []));
  const reached = new Set(handlersOf(start));
  for (const bci of reached) {
    if (!starts[bci]) continue;
    const opcode = bytecode[bci];
    if (opcode >= Opcode.ireturn && opcode <= Opcode.return) return true;
    for (const target of [...jumpTargets(bytecode, bci), ...handlersOf(bci)]) reached.add(target);
    if (fallsThrough(opcode)) reached.add(bci + instructionLength(bytecode, bci));
  }
  return false;
}

function checkConstruction(subject: Subject, frame: CurrentFrame, member: MemberRef, checkHandlers: () => void): void {
  const { name, superName } = subject.classFile;
  const { className } = member;
  const raw = frame.popReference();
  if (!isUninitialized(raw)) frame.fail("Bad operand type when invoking <init>", "The object is not a new one.");
  if (raw === Item.uninitializedThis) {
    if (className !== name && className !== superName)
      frame.fail("Bad <init> method call", `'${className}' is neither this class nor its superclass.`);
    if (subject.hierarchy.dialect.looksForRecovery && recoversFrom(subject, frame.bci))
      frame.fail("Bad <init> method call from after the start of a try block");
  } else {
    const index = subject.constantIndex((raw as number) >> 8);
    if (subject.pool.tag(index) !== Tag.Class) failForConstant(subject, frame, index);
    const made = subject.constructed(raw);
    if (className !== made) frame.fail("Call to wrong <init> method", notAssignable(className, made));
    checkProtected(subject, frame, member, made);
  }
  checkHandlers();
  frame.initialize(raw, subject.constructed(raw));
}

export function failForConstant({ pool, classFile }: Subject, frame: CurrentFrame, index: number): never {
  const fault = index > 0 && index < pool.count ? "type at constant pool entry" : "constant pool index";
  frame.fail(
    `Illegal ${fault} ${index} in class ${binaryName(classFile.name)}`,
    `Constant pool index ${index} is invalid`,
  );
}

/** A constructor may throw before or after its object counts as initialized: `checkHandlers` is for before. */
export function checkCall(subject: Subject, frame: CurrentFrame, opcode: number, checkHandlers: () => void): void {
  const { pool, bytecode, classFile } = subject;
  const { bci } = frame;
  const index = subject.constantIndex(bci);
  const member = opcode === Opcode.invokedynamic ? undefined : pool.member(index);
  const { name, descriptor } = member ?? pool.dynamic(index);
  const { parameters, parameterSlots, result } = subject.callType(descriptor);
  if (opcode === Opcode.invokeinterface) {
    if (bytecode[bci + 3] !== parameterSlots + 1) frame.fail("Inconsistent args count operand in invokeinterface");
    if (bytecode[bci + 4] !== 0) frame.fail("Fourth operand byte of invokeinterface must be zero");
  } else if (!member && (bytecode[bci + 3] !== 0 || bytecode[bci + 4] !== 0))
    frame.fail("Third and fourth operand bytes of invokedynamic must be zero");
  const isConstructor = opcode === Opcode.invokespecial && name === "<init>";
  if (name[0] === "<" && !isConstructor) frame.fail("Illegal call to internal method");
  if (member && opcode === Opcode.invokespecial && !isConstructor) checkSpecialTarget(subject, frame, member.className);
  for (let at = parameters.length - 1; at >= 0; at--) frame.pop(parameters[at]);
  if (member && opcode !== Opcode.invokestatic) {
    if (isConstructor) checkConstruction(subject, frame, member, checkHandlers);
    else if (opcode === Opcode.invokevirtual) checkProtected(subject, frame, member, frame.pop(member.className));
    else frame.pop(opcode === Opcode.invokespecial ? classFile.name : member.className);
  }
  if (result !== undefined) frame.push(result);
}
