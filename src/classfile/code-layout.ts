import { ByteWriter } from "./byte-writer.ts";
import { instructionLength, Opcode, readSwitch } from "./opcodes.ts";
import { branchTarget } from "./stack-effects.ts";

const WIDE_JUMP = 5;
const SHORT_JUMP = 3;

const isShortJump = (opcode: number): boolean =>
  (opcode >= Opcode.ifeq && opcode <= Opcode.jsr) || opcode === Opcode.ifnull || opcode === Opcode.ifnonnull;
const isConditional = (opcode: number): boolean => opcode !== Opcode.goto && opcode !== Opcode.jsr;
const isSwitch = (opcode: number): boolean => opcode === Opcode.tableswitch || opcode === Opcode.lookupswitch;
const paddingAfter = (bci: number): number => 3 - (bci & 3);

/** Opposite conditions are neighbours. */
function negated(opcode: number): number {
  return opcode >= Opcode.ifnull ? opcode ^ 1 : ((opcode + 1) ^ 1) - 1;
}

/** Where a method's instructions go when code is put before some of them, and the bytecode that results. */
export class CodeLayout {
  /** By old bci: where the code before the instruction starts, and jumps to it land. The last entry is the end. */
  readonly starts: Int32Array;
  private readonly bytecode: Uint8Array;
  private readonly prologue: readonly number[];
  private readonly before: ReadonlyMap<number, readonly number[]>;
  private readonly bcis: number[] = [];
  /** The jumps that sixteen bits no longer hold. */
  private readonly widened = new Set<number>();

  /** No jump lands on the `prologue`. */
  constructor(bytecode: Uint8Array, prologue: readonly number[], before: ReadonlyMap<number, readonly number[]>) {
    this.bytecode = bytecode;
    this.prologue = prologue;
    this.before = before;
    this.starts = new Int32Array(bytecode.length + 1).fill(-1);
    for (let bci = 0; bci < bytecode.length; bci += instructionLength(bytecode, bci) || 1) this.bcis.push(bci);
    // A jump that grows can put another out of reach.
    do this.place();
    while (this.widen());
  }

  /** Where the instruction itself is now. */
  placeOf(bci: number): number {
    return this.starts[bci] + (this.before.get(bci)?.length ?? 0);
  }

  /** The old bcis that have become the target of a jump: each follows a conditional branch that was widened. */
  get newTargets(): number[] {
    return [...this.widened].filter((bci) => isConditional(this.bytecode[bci])).map((bci) => bci + SHORT_JUMP);
  }

  write(): ByteWriter {
    const { bytecode, starts } = this;
    const out = new ByteWriter(starts[bytecode.length] + 32).bytes(this.prologue);
    for (const bci of this.bcis) {
      const opcode = bytecode[bci];
      const inserted = this.before.get(bci);
      if (inserted) out.bytes(inserted);
      if (isSwitch(opcode)) this.writeSwitch(out, bci);
      else if (isShortJump(opcode) || opcode >= Opcode.goto_w) this.writeJump(out, bci);
      else for (let at = bci, end = bci + instructionLength(bytecode, bci); at < end; at++) out.u1(bytecode[at]);
    }
    return out;
  }

  private place(): void {
    const { bytecode, starts } = this;
    let at = this.prologue.length;
    for (const bci of this.bcis) {
      const opcode = bytecode[bci];
      starts[bci] = at;
      at = this.placeOf(bci);
      if (isSwitch(opcode)) at += paddingAfter(at) - paddingAfter(bci);
      if (this.widened.has(bci)) at += isConditional(opcode) ? WIDE_JUMP : WIDE_JUMP - SHORT_JUMP;
      at += instructionLength(bytecode, bci);
    }
    starts[bytecode.length] = at;
  }

  private widen(): boolean {
    const { bytecode, widened } = this;
    const { size } = widened;
    for (const bci of this.bcis) {
      if (!isShortJump(bytecode[bci])) continue;
      const offset = this.starts[branchTarget(bytecode, bci)] - this.placeOf(bci);
      if (offset !== (offset << 16) >> 16) widened.add(bci);
    }
    return widened.size > size;
  }

  private writeJump(out: ByteWriter, bci: number): void {
    let opcode = this.bytecode[bci];
    if (this.widened.has(bci)) {
      if (isConditional(opcode)) out.u1(negated(opcode)).u2(SHORT_JUMP + WIDE_JUMP);
      opcode = opcode === Opcode.jsr ? Opcode.jsr_w : Opcode.goto_w;
    }
    const offset = this.starts[branchTarget(this.bytecode, bci)] - out.length;
    if (opcode >= Opcode.goto_w) out.u1(opcode).u4(offset);
    else out.u1(opcode).u2(offset);
  }

  private writeSwitch(out: ByteWriter, bci: number): void {
    const { keys, targets, defaultTarget } = readSwitch(this.bytecode, bci);
    const isTable = this.bytecode[bci] === Opcode.tableswitch;
    const place = out.length;
    out.u1(this.bytecode[bci]).bytes(new Uint8Array(paddingAfter(place)));
    out.u4(this.starts[defaultTarget] - place);
    if (isTable) out.u4(keys[0]).u4(keys[keys.length - 1]);
    else out.u4(keys.length);
    keys.forEach((key, index) => {
      if (!isTable) out.u4(key);
      out.u4(this.starts[targets[index]] - place);
    });
  }
}
