import type { MemberRef } from "../constant-pool.ts";
import { Opcode } from "../opcodes.ts";
import { branchTarget, isLocalLoad, isLocalStore, localSlot, opcodeAt, SHUFFLES } from "../stack-effects.ts";
import { Item, isWide, typeOfDescriptor } from "../stack-maps.ts";
import { isLooselyAssignable } from "./hierarchy.ts";
import { pushed, replaced, type State, typesOn, withUse } from "./inferred-state.ts";
import { isArrayOf, localLetter, operandLetters, PRIMITIVES, SLOT_GROUPS } from "./operands.ts";
import { localWidth, usesLocal } from "./static-constraints.ts";
import { notAssignable, type Subject } from "./subject.ts";
import {
  describeType,
  dimensionsOf,
  HALF,
  hasItem,
  isObject,
  isUninitialized,
  OBJECT,
  RETURN_ADDRESS,
  THROWABLE,
  type Type,
} from "./value-types.ts";

export type Fail = (fault: string, reason?: string) => never;

const ELEMENTS: Readonly<Record<string, string>> = {
  i: "ints",
  l: "longs",
  f: "floats",
  d: "doubles",
  a: "objects or arrays",
  b: "bytes or Booleans",
  c: "chars",
  s: "shorts",
};

/** What one instruction makes of a state, under type inference. */
export class InferredStep {
  private state: State;
  private stack: State["stack"];
  private readonly subject: Subject;
  private readonly bci: number;
  private readonly opcode: number;
  private readonly fail: Fail;

  constructor(subject: Subject, bci: number, state: State, fail: Fail) {
    this.subject = subject;
    this.bci = bci;
    this.opcode = opcodeAt(subject.bytecode, bci);
    this.state = state;
    this.stack = state.stack;
    this.fail = fail;
  }

  run(): State {
    const { subject, bci, opcode } = this;
    if (usesLocal(opcode)) this.useLocal(localSlot(subject.bytecode, bci));
    else if (opcode >= Opcode.pop && opcode <= Opcode.swap) this.shuffle();
    else if (opcode >= Opcode.ireturn && opcode <= Opcode.return) this.leave();
    else if (opcode >= Opcode.getstatic && opcode <= Opcode.invokeinterface) {
      const member = subject.pool.member(subject.constantIndex(bci));
      if (opcode <= Opcode.putfield) this.accessField(member);
      else this.call(member);
    } else if (opcode === Opcode.jsr || opcode === Opcode.jsr_w) this.enter(branchTarget(subject.bytecode, bci));
    else if (opcode === Opcode.athrow) {
      const thrown = this.popIf("object", (type) => isObject(type) && dimensionsOf(type) === 0);
      this.require(thrown, THROWABLE, "Can only throw Throwable objects");
    } else {
      if (opcode === Opcode.new) this.forgetEarlier(Item.uninitialized | (bci << 8));
      this.push(subject.result(bci, this.popOperands()));
    }
    if ((this.stack?.height ?? 0) > subject.code.maxStack) this.fail("Stack size too large");
    return { ...this.state, stack: this.stack };
  }

  private push(type: Type | undefined): void {
    if (type !== undefined) this.stack = pushed(this.stack, type);
  }

  private popAny(): Type {
    const { type, below } = this.stack ?? this.fail("Unable to pop operand off an empty stack");
    this.stack = below;
    return type;
  }

  private popIf(what: string, fits: (type: Type) => boolean): Type {
    const type = this.popAny();
    return fits(type) ? type : this.fail(`Expecting to find ${what} on stack`, `Found ${describeType(type)}.`);
  }

  /** Of a reference, it checks only that it is one. */
  private popLike(expected: Type): Type {
    if (typeof expected === "string") return this.popIf("object/array", isObject);
    return this.popIf(describeType(expected), (type) => type === expected);
  }

  private popOperands(): Type {
    const { opcode, subject, bci } = this;
    const letters = opcode === Opcode.multianewarray ? "I".repeat(subject.bytecode[bci + 3]) : operandLetters(opcode);
    const isStore = isLocalStore(opcode);
    const takesRaw = isStore || opcode === Opcode.ifnull || opcode === Opcode.ifnonnull;
    const isReference = (type: Type): boolean =>
      isObject(type) || (takesRaw && isUninitialized(type)) || (isStore && hasItem(type, RETURN_ADDRESS));
    let deepest: Type = Item.top;
    for (let at = letters.length - 1; at >= 0; at--) {
      const letter = letters[at];
      const primitive = PRIMITIVES[letter];
      if (primitive !== undefined) deepest = this.popLike(primitive);
      else if (letter === "O" || letter === "R") deepest = this.popIf("object/array", isReference);
      else
        deepest = this.popIf(letter === "?" ? "array" : `array of ${ELEMENTS[letter]}`, (it) => isArrayOf(letter, it));
    }
    return deepest;
  }

  private require(type: Type, expected: Type, fault: string): void {
    if (!isLooselyAssignable(this.subject.hierarchy, type, expected)) this.fail(fault, notAssignable(type, expected));
  }

  private useLocal(slot: number): void {
    const { opcode } = this;
    const width = localWidth(opcode);
    if (isLocalStore(opcode)) this.store(slot, this.popOperands());
    else {
      const type = this.load(slot, width);
      if (isLocalLoad(opcode)) this.push(type);
    }
    if (this.state.subroutines.length > 0) this.state = withUse(this.state, (width === 2 ? 3n : 1n) << BigInt(slot));
  }

  private load(slot: number, width: number): Type {
    const { opcode } = this;
    const { locals } = this.state;
    const place = width === 2 ? `pair ${slot}/${slot + 1}` : slot;
    if (slot + width > locals.length) this.fail(`Accessing value from uninitialized register ${place}`);
    const type = locals[slot];
    if (hasItem(type, RETURN_ADDRESS) && width === 1)
      return opcode === Opcode.ret ? type : this.fail(`Cannot load return address from register ${slot}`);
    const primitive = opcode === Opcode.ret ? RETURN_ADDRESS : PRIMITIVES[localLetter(opcode)];
    const fits = primitive === undefined ? isObject(type) || isUninitialized(type) : type === primitive;
    if (fits && (width === 1 || locals[slot + 1] === HALF)) return type;
    return this.fail(`Register ${place} contains wrong type`, `Found ${describeType(type)}.`);
  }

  private store(slot: number, type: Type): void {
    const before = this.state.locals;
    if (before[slot] === type && (!isWide(type) || before[slot + 1] === HALF)) return;
    const locals = before.slice();
    while (locals.length < slot) locals.push(Item.top);
    locals[slot] = type;
    if (isWide(type)) locals[slot + 1] = HALF;
    this.state = { ...this.state, locals };
  }

  private shuffle(): void {
    const slots: Type[] = [];
    for (const size of SLOT_GROUPS[this.opcode] ?? []) {
      for (const end = slots.length + size; slots.length < end; ) {
        const type = this.popAny();
        slots.unshift(...(isWide(type) ? [type, HALF] : [type]));
        if (slots.length > end) this.fail("Attempt to split long or double on the stack");
      }
    }
    for (const index of SHUFFLES[this.opcode]?.order ?? []) if (slots[index] !== HALF) this.push(slots[index]);
  }

  private leave(): void {
    const { subject, state } = this;
    const isVoid = this.opcode === Opcode.return;
    if (isVoid && state.isThisRaw) this.fail("Constructor must call super() or this()");
    if (state.isThisBroken) this.fail("Cannot return normally");
    const { result } = subject.callType(subject.method.descriptor);
    const type = this.popOperands();
    if (isVoid !== (result === undefined)) this.fail("Wrong return type in function");
    if (result !== undefined) this.require(type, result, "Wrong return type in function");
  }

  private enter(entry: number): void {
    const { subroutines } = this.state;
    if (subroutines.some((each) => each.entry === entry)) this.fail("Recursive call to jsr entry");
    this.state = { ...this.state, subroutines: [...subroutines, { entry, used: 0n }] };
    this.push(RETURN_ADDRESS | (entry << 8));
  }

  /** An object from an earlier pass through the same `new` would be initialized together with this one. */
  private forgetEarlier(raw: Type): void {
    if (typesOn(this.stack).includes(raw)) this.fail("Uninitialized object on stack at creating point");
    this.replace(raw, Item.top);
  }

  private replace(raw: Type, replacement: Type): void {
    let state = { ...this.state, stack: this.stack };
    for (const [slot, type] of state.locals.entries()) if (type === raw) state = withUse(state, 1n << BigInt(slot));
    this.state = replaced(state, (type) => type === raw, replacement);
    this.stack = this.state.stack;
  }

  private checkProtected(member: MemberRef, receiver: Type): void {
    const { hierarchy, classFile } = this.subject;
    const isArrayClone = member.className === OBJECT && member.name === "clone" && dimensionsOf(receiver) > 0;
    if (receiver !== classFile.name && !isArrayClone && hierarchy.isGuarded(member))
      this.require(receiver, classFile.name, "Bad access to protected data");
  }

  private accessField(member: MemberRef): void {
    const { subject, opcode } = this;
    const type = typeOfDescriptor(member.descriptor);
    // HotSpot lets a constructor store even the unfinished `this` in a field of its own.
    if (opcode === Opcode.putfield && this.stack?.type === Item.uninitializedThis && subject.isOwnField(member))
      this.stack = pushed(this.stack.below, subject.classFile.name);
    const value = opcode === Opcode.putstatic || opcode === Opcode.putfield ? this.popLike(type) : undefined;
    if (value !== undefined && this.stack?.type === Item.uninitializedThis && opcode === Opcode.putfield) {
      this.popIf("object/array", () => subject.isOwnField(member));
    } else if (opcode >= Opcode.getfield) {
      const receiver = this.popLike(OBJECT);
      this.require(receiver, member.className, "Incompatible type for getting or setting field");
      this.checkProtected(member, receiver);
    }
    if (value === undefined) this.push(type);
    else this.require(value, type, "Bad type in putfield/putstatic");
  }

  private call(member: MemberRef): void {
    const { subject, opcode } = this;
    const { parameters, result } = subject.callType(member.descriptor);
    const values = parameters.map((_, at) => this.popLike(parameters[parameters.length - 1 - at])).reverse();
    if (member.name === "<init>") this.construct(member);
    else if (opcode !== Opcode.invokestatic) {
      const receiver = this.popLike(OBJECT);
      this.require(receiver, member.className, "Incompatible object argument for function call");
      if (opcode === Opcode.invokespecial)
        this.require(receiver, subject.classFile.name, "Incompatible object argument for invokespecial");
      if (opcode !== Opcode.invokeinterface) this.checkProtected(member, receiver);
    }
    for (const [at, type] of values.entries()) this.require(type, parameters[at], "Incompatible argument to function");
    this.push(result);
  }

  private construct(member: MemberRef): void {
    const { subject } = this;
    const raw = this.popIf(subject.hierarchy.dialect.uninitializedObject, isUninitialized);
    const made = subject.constructed(raw);
    const isThis = raw === Item.uninitializedThis;
    if (member.className !== made && !(isThis && member.className === subject.classFile.superName))
      this.fail("Call to wrong initialization method", notAssignable(member.className, made));
    if (!isThis) this.checkProtected(member, raw);
    this.replace(raw, made);
    if (isThis) this.state = { ...this.state, isThisRaw: false };
  }
}
