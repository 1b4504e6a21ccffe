import { MAX_DIMENSIONS } from "../descriptors.ts";
import { instructionLength, MNEMONICS, NEWARRAY_TYPES, Opcode, readSwitch } from "../opcodes.ts";
import {
  fallsThrough,
  isLocalLoad,
  isLocalStore,
  jumpTargets,
  localSlot,
  opcodeAt,
  SHUFFLES,
} from "../stack-effects.ts";
import { Item, isWide } from "../stack-maps.ts";
import { BAD_OPERAND, CurrentFrame } from "./current-frame.ts";
import { checkHandler, checkVariableRanges, type DeclaredFrame, declaredFrames } from "./declared-frames.ts";
import { checkCall, checkFieldAccess, failForConstant } from "./member-rules.ts";
import { isArrayOf, localLetter, operandLetters, PRIMITIVES, SLOT_GROUPS } from "./operands.ts";
import { isSorted, type Subject } from "./subject.ts";
import { describeType, dimensionsOf, HALF, OBJECT, THROWABLE, type Type } from "./value-types.ts";

/** Verification by type checking (JVMS 4.10.1): one pass down the code, against the frames that the method declares. */
export class TypeChecker {
  private readonly subject: Subject;
  private readonly frame: CurrentFrame;
  private declared: Map<number, DeclaredFrame> | undefined;
  /** For each handler that is well formed, the edition of the locals that it was last seen to take. */
  private readonly handlerEditions: number[] = [];
  private isReachedFromAbove = true;
  private hasExecuted = false;
  private readonly checkOwnHandlers = (): void => this.checkHandlers(this.frame.isThisRaw);

  constructor(subject: Subject) {
    this.subject = subject;
    this.frame = new CurrentFrame(subject);
  }

  /** If the hierarchy throws, the next call goes on at the same instruction. */
  run(): void {
    const { subject, frame } = this;
    const { bytecode } = subject;
    this.declared ??= this.readTables();
    while (frame.bci < bytecode.length) {
      const opcode = opcodeAt(bytecode, frame.bci);
      const wasThisRaw = frame.isThisRaw;
      if (!this.hasExecuted) {
        frame.height = frame.heightBefore;
        this.arrive(this.declared.get(frame.bci));
        if (isLocalStore(opcode)) this.checkOwnHandlers();
        this.execute(opcode);
        this.hasExecuted = true;
      }
      if (!isLocalStore(opcode)) this.checkHandlers(wasThisRaw || frame.isThisRaw);
      this.hasExecuted = false;
      this.isReachedFromAbove = fallsThrough(opcode);
      frame.heightBefore = frame.height;
      frame.bci += instructionLength(bytecode, frame.bci);
    }
    if (this.isReachedFromAbove) frame.fail("Control flow falls through code end");
  }

  private readTables(): Map<number, DeclaredFrame> {
    const { subject, handlerEditions } = this;
    if (subject.damage) throw subject.fault("Bad instruction", { bci: subject.damage.bci, reason: undefined });
    while (handlerEditions.length < subject.code.handlers.length) {
      checkHandler(subject, handlerEditions.length);
      handlerEditions.push(-1);
    }
    checkVariableRanges(subject);
    return declaredFrames(subject);
  }

  private arrive(declared: DeclaredFrame | undefined): void {
    const { frame, isReachedFromAbove } = this;
    if (declared) {
      const reason = isReachedFromAbove ? frame.mismatch(declared) : undefined;
      if (reason) frame.fail("Instruction type does not match stack map", reason);
      frame.become(declared);
    } else if (!isReachedFromAbove) frame.fail("Expecting a stack map frame", "Only a jump can lead here.");
  }

  private frameAt(bci: number): DeclaredFrame {
    const headline = `Expecting a stackmap frame at branch target ${bci}`;
    return this.declared?.get(bci) ?? this.frame.fail(headline, "The StackMapTable has none there.");
  }

  private checkHandlers(isThisRaw: boolean): void {
    const { subject, frame, handlerEditions } = this;
    const { handlers, maxStack } = subject.code;
    for (let index = 0; index < handlers.length; index++) {
      const handler = handlers[index];
      if (handlerEditions[index] === frame.edition || frame.bci < handler.startBci || frame.bci >= handler.endBci)
        continue;
      if (maxStack === 0) frame.overflow();
      const reason = frame.mismatch(this.frameAt(handler.handlerBci), subject.catchType(handler), isThisRaw);
      if (reason) frame.fail(`Stack map does not match the one at exception handler ${handler.handlerBci}`, reason);
      handlerEditions[index] = frame.edition;
    }
  }

  /** Each rule asks the hierarchy before it pushes or stores. */
  private execute(opcode: number): void {
    const { subject, frame } = this;
    const { bytecode } = subject;
    const { bci } = frame;
    if (!subject.hasFittingConstant(bci)) failForConstant(subject, frame, subject.constantIndex(bci));
    if (isLocalLoad(opcode)) frame.push(frame.load(localSlot(bytecode, bci), PRIMITIVES[localLetter(opcode)]));
    else if (isLocalStore(opcode)) frame.store(localSlot(bytecode, bci), this.popOperands(opcode));
    else if (opcode >= Opcode.getstatic && opcode <= Opcode.putfield) checkFieldAccess(subject, frame, opcode);
    else if (opcode >= Opcode.invokevirtual && opcode <= Opcode.invokedynamic)
      checkCall(subject, frame, opcode, this.checkOwnHandlers);
    else if (opcode >= Opcode.pop && opcode <= Opcode.swap) this.shuffle(opcode);
    else if (opcode >= Opcode.ireturn && opcode <= Opcode.return) this.checkReturn(opcode);
    else if (opcode === Opcode.iinc) frame.load(localSlot(bytecode, bci), Item.int);
    else if (opcode === Opcode.athrow) frame.pop(THROWABLE);
    else {
      if (opcode >= Opcode.jsr) this.checkRareInstruction(opcode);
      const result = subject.result(bci, this.popOperands(opcode));
      if (result !== undefined) frame.push(result);
      for (const target of jumpTargets(bytecode, bci)) {
        const reason = frame.mismatch(this.frameAt(target));
        if (reason) frame.fail(`Inconsistent stackmap frames at branch target ${target}`, reason);
      }
    }
  }

  /** Gives the deepest. */
  private popOperands(opcode: number): Type {
    const { frame } = this;
    const letters = operandLetters(opcode);
    let type: Type = Item.top;
    for (let at = letters.length - 1; at >= 0; at--) {
      const letter = letters[at];
      const expected = letter === "O" ? OBJECT : PRIMITIVES[letter];
      if (isWide(expected) && frame.height < 2 && fallsThrough(opcode)) frame.underflow();
      type = expected === undefined ? frame.popReference() : frame.pop(expected);
      if (expected === undefined && letter !== "R" && !isArrayOf(letter, type))
        frame.fail(`${BAD_OPERAND} in ${MNEMONICS[opcode]}`, `${describeType(type)} is not such an array.`);
    }
    return type;
  }

  private shuffle(opcode: number): void {
    const { frame } = this;
    for (const size of SLOT_GROUPS[opcode] ?? []) {
      const upper = frame.popSlot();
      if (size === 2 && upper === Item.top) frame.fail(`${BAD_OPERAND} in ${MNEMONICS[opcode]}`);
      const lower = size === 2 ? frame.popSlot() : upper;
      if (lower === HALF || lower === Item.top)
        frame.fail(BAD_OPERAND, `Type ${describeType(lower)} (current frame, stack[${frame.height}]) cannot be moved.`);
    }
    frame.restack(SHUFFLES[opcode]?.order ?? []);
  }

  private checkReturn(opcode: number): void {
    const { subject, frame } = this;
    const { result } = subject.callType(subject.method.descriptor);
    const type = this.popOperands(opcode);
    if (opcode !== Opcode.return) {
      if (result === undefined) frame.fail("Method does not expect a return value");
      else frame.require(type, result, "Bad return type");
    } else if (result !== undefined) frame.fail("Method expects a return value");
    else if (frame.isThisRaw && subject.method.name === "<init>")
      frame.fail("Constructor must call super() or this() before return");
  }

  private checkRareInstruction(opcode: number): void {
    const { subject, frame } = this;
    const { bytecode, pool } = subject;
    const { bci } = frame;
    const dimensions = (): number => dimensionsOf(pool.className(subject.constantIndex(bci)));
    switch (opcode) {
      case Opcode.jsr:
      case Opcode.jsr_w:
      case Opcode.ret: {
        const headline = bytecode[bci] === opcode ? `Bad instruction: ${opcode.toString(16)}` : "Bad wide instruction";
        frame.fail(headline, "Only class files before version 51 may have subroutines.");
        break;
      }
      case Opcode.tableswitch:
      case Opcode.lookupswitch:
        if (subject.hasBadPadding(bci)) frame.fail("Nonzero padding byte in lookupswitch or tableswitch");
        if (!isSorted(readSwitch(bytecode, bci).keys)) frame.fail("Bad lookupswitch instruction", "It is not sorted.");
        break;
      case Opcode.new:
        if (dimensions() > 0) frame.fail("Illegal new instruction");
        break;
      case Opcode.newarray:
        if ((NEWARRAY_TYPES[bytecode[bci + 1]] ?? "?") === "?") frame.fail("Illegal newarray instruction");
        break;
      case Opcode.anewarray:
        if (dimensions() >= MAX_DIMENSIONS)
          frame.fail(`Illegal anewarray instruction, array has more than ${MAX_DIMENSIONS} dimensions`);
        break;
      case Opcode.multianewarray: {
        const count = bytecode[bci + 3];
        if (dimensions() === 0) frame.fail("Illegal constant pool index in multianewarray instruction");
        if (count === 0 || count > dimensions())
          frame.fail(`Illegal dimension in multianewarray instruction: ${count}`);
        for (let popped = 0; popped < count; popped++) frame.pop(Item.int);
      }
    }
  }
}
