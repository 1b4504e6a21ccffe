import { CLOSE, type Code, Label, LOOP, type Opening, type ValueType, Variable } from "./code.ts";

/** A function's code as bytes. */
export interface Body {
  /** The type of each local that is no parameter. */
  readonly locals: readonly ValueType[];
  readonly bytes: Uint8Array;
  /** Where the branches lie that are seldom taken. */
  readonly seldom: readonly number[];
}

const END = 0x0b;
const LONGEST_PIECE = 8;
const NO_RESULT = 0x40;
/** A local's index is written last, so it always takes two bytes. */
const MAX_LOCALS = 1 << 14;

interface OpenLoop {
  readonly start: number;
  /** The locals that are older than the loop, and used in it. */
  readonly outer: Variable[];
}

/** One buffer serves every function, since each is copied out when it is done. */
let buffer = new Uint8Array(1 << 16);

class Encoder {
  length = 0;
  private limit = buffer.length - LONGEST_PIECE;
  readonly seldom: number[] = [];
  /** In the order of their first use. */
  private readonly variables: Variable[] = [];
  private readonly uses: Variable[] = [];
  private readonly useOffsets: number[] = [];
  private readonly open: Opening[] = [];
  private readonly loops: OpenLoop[] = [];

  write(pieces: readonly Code[]): void {
    for (let index = 0; index < pieces.length; index++) {
      const piece = pieces[index];
      if (this.length >= this.limit) this.grow();
      if (typeof piece === "number") {
        if (piece >= 0) buffer[this.length++] = piece;
        else if (piece === CLOSE) this.close();
        else this.seldom.push(this.length);
      } else if (Array.isArray(piece)) this.write(piece);
      else if (piece instanceof Variable) this.use(piece);
      else if (piece instanceof Label) this.aimAt(piece);
      else this.begin(piece as Opening);
    }
  }

  private grow(): void {
    const smaller = buffer;
    buffer = new Uint8Array(smaller.length * 2);
    buffer.set(smaller);
    this.limit = buffer.length - LONGEST_PIECE;
  }

  /** Gives each local an index that no other has during its life. Every local costs the host time at every branch. */
  allocate(parameterCount: number): ValueType[] {
    const types: ValueType[] = [];
    const busyUntil: number[] = [];
    for (const variable of this.variables) {
      let index = 0;
      while (index < types.length && (busyUntil[index] > variable.first || types[index] !== variable.type)) index++;
      types[index] = variable.type;
      busyUntil[index] = variable.last;
      variable.index = parameterCount + index;
    }
    if (parameterCount + types.length > MAX_LOCALS) throw new Error("A function has too many locals");
    for (let use = 0; use < this.uses.length; use++) {
      const { index } = this.uses[use];
      buffer[this.useOffsets[use]] = (index & 0x7f) | 0x80;
      buffer[this.useOffsets[use] + 1] = index >> 7;
    }
    return types;
  }

  private begin(opening: Opening): void {
    if (opening.label) opening.label.level = this.open.length;
    if (opening.opcode === LOOP) this.loops.push({ start: this.length, outer: [] });
    this.open.push(opening);
    buffer[this.length++] = opening.opcode;
    buffer[this.length++] = NO_RESULT;
  }

  private close(): void {
    const { opcode, label } = this.open.pop() as Opening;
    if (label) label.level = -1;
    if (opcode === LOOP) for (const variable of (this.loops.pop() as OpenLoop).outer) this.keepAlive(variable);
    buffer[this.length++] = END;
  }

  private aimAt({ level }: Label): void {
    if (level < 0) throw new Error("A branch lies outside its block");
    let depth = this.open.length - 1 - level;
    for (; depth >= 0x80; depth >>= 7) buffer[this.length++] = (depth & 0x7f) | 0x80;
    buffer[this.length++] = depth;
  }

  private use(variable: Variable): void {
    if (variable.first < 0) {
      if (variable.index >= 0) {
        buffer[this.length++] = variable.index;
        return;
      }
      variable.first = this.length;
      this.variables.push(variable);
    }
    this.keepAlive(variable);
    this.uses.push(variable);
    this.useOffsets.push(this.length);
    this.length += 2;
  }

  private keepAlive(variable: Variable): void {
    const { loops } = this;
    if (loops.length > 0 && variable.first < loops[loops.length - 1].start)
      loops[loops.length - 1].outer.push(variable);
    variable.last = this.length;
  }
}

/** Code can be encoded once only, since its locals keep their indices. */
export function encodeBody(code: Code, parameterCount: number): Body {
  const encoder = new Encoder();
  encoder.write([code, END]);
  const locals = encoder.allocate(parameterCount);
  return { locals, bytes: buffer.slice(0, encoder.length), seldom: encoder.seldom };
}
