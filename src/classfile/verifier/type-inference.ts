import { instructionLength, Opcode } from "../opcodes.ts";
import { branchTarget, fallsThrough, jumpTargets, localSlot, opcodeAt } from "../stack-effects.ts";
import { Item } from "../stack-maps.ts";
import { isLooselyAssignable } from "./hierarchy.ts";
import { join, pushed, replaced, type State, typesOn } from "./inferred-state.ts";
import { type Fail, InferredStep } from "./inferred-step.ts";
import { staticFault } from "./static-constraints.ts";
import { notAssignable, type Subject, VerifyFault } from "./subject.ts";
import { hasItem, THROWABLE } from "./value-types.ts";

/** No new object may pass into or out of a subroutine uninitialized. */
function withoutNewObjects(state: State): State {
  return replaced(state, (type) => hasItem(type, Item.uninitialized), Item.top);
}

/** Verification by type inference (JVMS 4.10.2), for code without stack maps: sweeps it until no state changes. */
export class TypeInference {
  private readonly subject: Subject;
  /** By bci. */
  private readonly states: (State | undefined)[];
  private readonly isDue: Uint8Array;
  /** The `jsr`s of each subroutine, the last first. */
  private readonly callers = new Map<number, number[]>();
  /** For each `jsr`, the one `ret` that may return to it. */
  private readonly returns = new Map<number, number>();
  private soundHandlers = 0;
  private bci = 0;

  constructor(subject: Subject) {
    const { bytecode, damage } = subject;
    this.subject = subject;
    this.states = new Array(bytecode.length);
    this.isDue = new Uint8Array(bytecode.length);
    if (damage) {
      const fault = damage.isCutOff ? "Code stops in the middle of instruction  starting" : "Illegal instruction found";
      this.bci = damage.bci;
      this.fail(`${fault} at offset ${damage.bci}`);
    }
    for (; this.bci < bytecode.length; this.bci += instructionLength(bytecode, this.bci)) {
      const { bci } = this;
      const fault = staticFault(subject, bci);
      if (fault) this.fail(fault);
      if (bytecode[bci] !== Opcode.jsr && bytecode[bci] !== Opcode.jsr_w) continue;
      const entry = branchTarget(bytecode, bci);
      this.callers.set(entry, [bci, ...(this.callers.get(entry) ?? [])]);
    }
    this.bci = 0;
    const locals = subject.entryLocals();
    const isThisRaw = locals[0] === Item.uninitializedThis;
    this.reach(0, { locals, stack: undefined, subroutines: [], isThisRaw, isThisBroken: false });
  }

  /** If the hierarchy throws, the next call goes on at the same instruction. */
  run(): void {
    const { isDue } = this;
    while (this.soundHandlers < this.subject.code.handlers.length) this.checkNextHandler();
    for (let bci = this.bci; bci >= 0; bci = this.nextDue()) {
      this.bci = bci;
      isDue[bci] = 0;
      this.follow(bci, this.states[bci] as State);
    }
  }

  private nextDue(): number {
    const later = this.isDue.indexOf(1, this.bci + 1);
    return later >= 0 ? later : this.isDue.indexOf(1);
  }

  private headline(fault: string): string {
    const { classFile, method } = this.subject;
    return `(class: ${classFile.name}, method: ${method.name} signature: ${method.descriptor}) ${fault}`;
  }

  private readonly fail: Fail = (fault, reason) => {
    const { bci } = this;
    const state = this.states[bci];
    const frame = state && { locals: state.locals, stack: typesOn(state.stack) };
    throw this.subject.fault(this.headline(fault), { bci, reason, frame });
  };

  private checkNextHandler(): void {
    const { subject } = this;
    const handler = subject.code.handlers[this.soundHandlers];
    if (subject.code.maxStack === 0) this.fail("Stack size too large");
    if (!subject.starts[handler.startBci] || !subject.isBoundary(handler.endBci))
      throw new VerifyFault(this.headline("Illegal exception table range"), "ClassFormatError");
    if (handler.handlerBci === 0 || !subject.starts[handler.handlerBci])
      throw new VerifyFault(this.headline("Illegal exception table handler"), "ClassFormatError");
    const type = subject.catchType(handler);
    if (!isLooselyAssignable(subject.hierarchy, type, THROWABLE))
      this.fail("catch_type not a subclass of Throwable", notAssignable(type, THROWABLE));
    this.soundHandlers++;
  }

  private follow(bci: number, before: State): void {
    const { subject } = this;
    const { bytecode } = subject;
    const opcode = opcodeAt(bytecode, bci);
    const after = new InferredStep(subject, bci, before, this.fail).run();
    const isJsr = opcode === Opcode.jsr || opcode === Opcode.jsr_w;
    this.reachHandlers(bci, isJsr || opcode === Opcode.ret ? withoutNewObjects(before) : before, after);
    if (opcode === Opcode.ret) this.returnFrom(bci, withoutNewObjects(after));
    else if (fallsThrough(opcode)) this.reach(bci + instructionLength(bytecode, bci), after);
    for (const target of jumpTargets(bytecode, bci)) this.reach(target, isJsr ? withoutNewObjects(after) : after);
    // What follows a `jsr` has some of its locals from before it.
    const ret = isJsr ? this.returns.get(bci) : undefined;
    if (ret !== undefined) this.isDue[ret] = 1;
  }

  private reachHandlers(bci: number, before: State, after: State): void {
    const { subject } = this;
    for (const handler of subject.code.handlers) {
      if (bci < handler.startBci || bci >= handler.endBci) continue;
      const stack = pushed(undefined, subject.catchType(handler));
      this.reach(handler.handlerBci, { ...before, stack });
      // A constructor may throw before or after its object counts as initialized.
      if (subject.bytecode[bci] !== Opcode.invokespecial) continue;
      const isThisBroken = after.isThisBroken || before.isThisRaw !== after.isThisRaw;
      this.reach(handler.handlerBci, { ...after, stack, isThisBroken });
    }
  }

  private returnFrom(ret: number, state: State): void {
    const { bytecode } = this.subject;
    const entry = (state.locals[localSlot(bytecode, ret)] as number) >> 8;
    const depth = state.subroutines.findLastIndex((each) => each.entry === entry);
    for (const jsr of this.callers.get(entry) ?? []) {
      const next = jsr + instructionLength(bytecode, jsr);
      if (next === bytecode.length) this.fail("Falling off the end of the code");
      if ((this.returns.get(jsr) ?? ret) !== ret) this.fail("Multiple returns to single jsr");
      this.returns.set(jsr, ret);
      const caller = this.states[jsr];
      if (caller === undefined) continue;
      if (depth < 0) this.fail("Illegal return from subroutine");
      const { used } = state.subroutines[depth];
      const locals = Array.from(
        { length: Math.max(caller.locals.length, state.locals.length) },
        (_, slot) => ((used >> BigInt(slot)) & 1n ? state : caller).locals[slot] ?? Item.top,
      );
      this.reach(next, { ...state, locals, subroutines: state.subroutines.slice(0, depth) });
    }
  }

  private reach(bci: number, state: State): void {
    if (bci === this.isDue.length) this.fail("Falling off the end of the code");
    const known = this.states[bci];
    const joined = known ? join(this.subject.hierarchy, known, state) : state;
    if (typeof joined === "string") throw this.fail(joined, `Another path reaches ${bci} with a different stack.`);
    if (joined === known) return;
    this.states[bci] = joined;
    this.isDue[bci] = 1;
  }
}
