import type { CodeWriter } from "./code-writer.ts";
import type { Op, Operation } from "./handlers.ts";
import { constantWide, MOVES, MOVES_THEN_CONSTANT, moveWide, nop } from "./moves.ts";

/** A push that has not been written yet, because the bytecode that pops it may read its source directly. */
interface Push {
  /** The bci of the bytecode after it. */
  readonly end: number;
  readonly target: number;
  readonly width: number;
  /** The slot that it copies, or -1 for a constant. */
  readonly source: number;
  readonly x: number;
  readonly y: number;
}

/**
 * Folds loads and constants into the instruction that uses them. An instruction always stands for a run of adjacent
 * bytecodes, so between two instructions a frame is exactly as the bytecode says.
 */
export class Fuser {
  private readonly writer: CodeWriter;
  private readonly pushes: Push[] = [];
  /** The first bytecode that no instruction stands for yet. */
  private start = 0;

  constructor(writer: CodeWriter) {
    this.writer = writer;
  }

  pushSlot(end: number, target: number, width: number, source: number): void {
    this.pushes.push({ end, target, width, source, x: 0, y: 0 });
  }

  /** One of 32 bits is `y`; one of 64 has its low half in `x`. */
  pushConstant(end: number, target: number, width: number, x: number, y: number): void {
    this.pushes.push({ end, target, width, source: -1, x, y });
  }

  duplicate(end: number, target: number): void {
    const last = this.pushes.at(-1);
    if (last === undefined) this.pushSlot(end, target, 1, target - 1);
    else this.pushes.push({ ...last, end, target });
  }

  /** Writes the pushes, all but the last `keep`. */
  flush(keep = 0): void {
    const { pushes } = this;
    while (pushes.length > keep) {
      const most = pushes[0].width === 1 ? Math.min(MOVES.length, pushes.length - keep) : 1;
      let count = 1;
      while (count < most && pushes[count].width === 1 && pushes[count - 1].source >= 0) count++;
      this.writeMoves(count, pushes[0].target, pushes[count - 1].end);
    }
  }

  /** Ends the instruction before `bci`, so that control can arrive there. Gives its pc. */
  boundary(bci: number): number {
    this.flush();
    if (this.start < bci) this.write(this.start, bci, nop);
    return this.writer.nextPc;
  }

  /** Passes bytecodes that cannot be reached. */
  skipTo(bci: number): void {
    this.start = bci;
  }

  /** Writes an instruction that stands for all up to `end`. Whatever it does not read must have been flushed. */
  write(bci: number, end: number, op: Op, a = 0, b = 0, c = 0, x = 0, y = 0): number {
    const pc = this.writer.write(this.start, bci, op, a, b, c, x, y);
    this.start = end;
    return pc;
  }

  store(end: number, local: number, width: number, top: number): void {
    if (this.pushes.length === 0) this.pushSlot(end, local, width, top - width);
    this.flush(1);
    this.writeMoves(1, local, end);
  }

  /** The constant on top of the stack, if it is not written yet. */
  get pendingConstant(): number | undefined {
    const last = this.pushes.at(-1);
    return last?.source === -1 && last.width === 1 ? last.y : undefined;
  }

  /** The slot from which the top of the stack, which ends at `top`, can be read. A constant is left unwritten. */
  takeOne(top: number, width: number, constant: boolean): number {
    const last = this.pushes.at(-1);
    const direct = last !== undefined && (constant || last.source >= 0);
    this.flush(direct ? 1 : 0);
    this.pushes.length = 0;
    return direct ? Math.max(0, last.source) : top - width;
  }

  /** Writes an operation whose operands end at the slot `top`. `result` is where its result goes, or -1 for the stack. */
  operate(bci: number, end: number, operation: Operation, top: number, result: number, x: number): number {
    const { pushes } = this;
    const widths = operation.operandWidths;
    const last = pushes.at(-1);
    const constant = last?.source === -1 && operation.constantOp !== undefined ? last : undefined;
    let direct = constant ? 1 : 0;
    while (direct < Math.min(widths.length, pushes.length) && pushes[pushes.length - 1 - direct].source >= 0) direct++;
    this.flush(direct);
    const slots = [0, 0, 0];
    let base = top;
    for (let index = widths.length - 1; index >= 0; index--) {
      base -= widths[index];
      slots[index] = Math.max(0, pushes.pop()?.source ?? base);
    }
    const a = widths.length === 3 ? slots[2] : result >= 0 ? result : base;
    const op = constant ? (operation.constantOp as Op) : operation.op;
    return this.write(bci, end, op, a, slots[0], slots[1], constant?.width === 2 ? constant.x : x, constant?.y);
  }

  private writeMoves(count: number, target: number, end: number): void {
    const { pushes } = this;
    const last = pushes[count - 1];
    const isConstant = last.source < 0;
    const copied = isConstant ? count - 1 : count;
    const b = copied > 0 ? pushes[0].source : 0;
    const c = copied > 1 ? pushes[1].source : 0;
    const x = copied > 2 ? pushes[2].source : last.x;
    const y = copied > 3 ? pushes[3].source : last.y;
    const narrow = (isConstant ? MOVES_THEN_CONSTANT : MOVES)[count - 1];
    this.write(this.start, end, last.width === 1 ? narrow : isConstant ? constantWide : moveWide, target, b, c, x, y);
    for (let taken = 0; taken < count; taken++) pushes.shift();
  }
}
