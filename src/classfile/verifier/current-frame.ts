import { Item, isWide } from "../stack-maps.ts";
import type { DeclaredFrame } from "./declared-frames.ts";
import { isAssignable } from "./hierarchy.ts";
import { notAssignable, type Subject } from "./subject.ts";
import { describeType, HALF, isObject, isUninitialized, type Type } from "./value-types.ts";

export const BAD_OPERAND = "Bad type on operand stack";

/** The types before one instruction, as the type checker follows them down a method. */
export class CurrentFrame {
  bci = 0;
  /** Popping leaves the types in place, so that an instruction can start again from `heightBefore`. */
  height = 0;
  heightBefore = 0;
  isThisRaw: boolean;
  /** Counts the changes to the locals and to `isThisRaw`. */
  edition = 0;
  /** Those past its end are `top`. */
  private locals: Type[];
  private stack: Type[] = [];
  private readonly subject: Subject;

  constructor(subject: Subject) {
    this.subject = subject;
    this.locals = subject.entryLocals();
    this.isThisRaw = this.locals[0] === Item.uninitializedThis;
  }

  fail(headline: string, reason?: string): never {
    const frame = { locals: this.locals, stack: this.stack.slice(0, this.heightBefore) };
    throw this.subject.fault(headline, { bci: this.bci, reason, frame });
  }

  /** For the operand that was popped last. */
  require(type: Type, expected: Type, headline: string): void {
    if (type === expected || isAssignable(this.subject.hierarchy, type, expected)) return;
    this.fail(headline, notAssignable(type, expected, `current frame, stack[${this.height}]`));
  }

  push(type: Type): void {
    if (this.height + (isWide(type) ? 2 : 1) > this.subject.code.maxStack) this.overflow();
    this.stack[this.height++] = type;
    if (isWide(type)) this.stack[this.height++] = HALF;
  }

  overflow(): never {
    this.fail("Operand stack overflow", `The method declares a stack of ${this.subject.code.maxStack}.`);
  }

  underflow(): never {
    this.fail("Operand stack underflow", "Attempt to pop empty stack.");
  }

  popSlot(): Type {
    if (this.height === 0) this.underflow();
    return this.stack[--this.height];
  }

  pop(expected: Type): Type {
    let type = this.popSlot();
    if (isWide(expected) && type === HALF) type = this.popSlot();
    this.require(type, expected, BAD_OPERAND);
    return type;
  }

  /** It need not be initialized. */
  popReference(): Type {
    const type = this.popSlot();
    if (!isObject(type) && !isUninitialized(type)) this.fail(BAD_OPERAND, `${describeType(type)} is no reference.`);
    return type;
  }

  /** Pushes again slots that were popped, numbered from the deepest. */
  restack(order: readonly number[]): void {
    if (this.height + order.length > this.subject.code.maxStack) this.overflow();
    for (const type of order.map((index) => this.stack[this.height + index])) this.stack[this.height++] = type;
  }

  /** Without `expected`, of any reference. */
  load(slot: number, expected: number | undefined): Type {
    const { locals } = this;
    if (isWide(expected) && slot + 1 >= locals.length)
      this.fail("get long/double overflows locals", `Local index ${slot} is invalid`);
    if (slot >= this.subject.code.maxLocals)
      this.fail("Local variable table overflow", `Local index ${slot} is invalid`);
    const type = locals[slot] ?? Item.top;
    if (expected === undefined ? isObject(type) || isUninitialized(type) : type === expected) return type;
    const wanted = expected === undefined ? "reference type" : describeType(expected);
    const reason = `Type ${describeType(type)} (current frame, locals[${slot}]) is not assignable to ${wanted}`;
    return this.fail("Bad local variable type", reason);
  }

  store(slot: number, type: Type): void {
    const { locals } = this;
    const end = slot + (isWide(type) ? 2 : 1);
    if (end > this.subject.code.maxLocals) this.fail("Local variable table overflow", `Local index ${slot} is invalid`);
    if (locals[slot] === type) return;
    while (locals.length < end) locals.push(Item.top);
    if (locals[slot] === HALF) locals[slot - 1] = Item.top;
    if (locals[end] === HALF) locals[end] = Item.top;
    locals[slot] = type;
    if (isWide(type)) locals[slot + 1] = HALF;
    this.edition++;
  }

  initialize(raw: Type, made: string): void {
    const { locals, stack } = this;
    for (let slot = 0; slot < this.height; slot++) if (stack[slot] === raw) stack[slot] = made;
    for (let slot = locals.indexOf(raw); slot >= 0; slot = locals.indexOf(raw, slot)) locals[slot] = made;
    if (raw === Item.uninitializedThis) this.isThisRaw = false;
    this.edition++;
  }

  become({ locals, stack, isThisRaw }: DeclaredFrame): void {
    this.locals = locals.slice();
    this.stack = stack.slice();
    this.height = this.heightBefore = stack.length;
    this.isThisRaw = isThisRaw;
    this.edition++;
  }

  /** Why control may not pass to that frame, if it may not. For a handler, `thrown` stands in for the stack. */
  mismatch(target: DeclaredFrame, thrown?: string, isThisRaw = this.isThisRaw): string | undefined {
    const height = thrown ? 1 : this.height;
    if (height !== target.stack.length) return "Current frame's stack size doesn't match stackmap.";
    return (
      this.firstMisfit("locals", this.locals, target.locals) ??
      this.firstMisfit("stack", thrown ? [thrown] : this.stack, target.stack) ??
      (isThisRaw && !target.isThisRaw ? "Current frame's flags are not assignable to stack map frame's." : undefined)
    );
  }

  private firstMisfit(part: string, types: readonly Type[], declared: readonly Type[]): string | undefined {
    for (let slot = 0; slot < declared.length; slot++) {
      const type = types[slot] ?? Item.top;
      if (type === declared[slot] || isAssignable(this.subject.hierarchy, type, declared[slot])) continue;
      return `${notAssignable(type, declared[slot], `current frame, ${part}[${slot}]`)} (stack map, ${part}[${slot}])`;
    }
    return undefined;
  }
}
