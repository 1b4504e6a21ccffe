import { readCode } from "./attributes.ts";
import type { ConstantPool } from "./constant-pool.ts";
import { parseMethodDescriptor } from "./descriptors.ts";
import { instructionLength, Opcode } from "./opcodes.ts";
import {
  fallsThrough,
  isLocalStore,
  jumpTargets,
  localSlot,
  opcodeAt,
  SHUFFLES,
  stackEffect,
  type ValueType,
  valueType,
} from "./stack-effects.ts";
import { Access, type ClassFile, type Code, type MethodInfo } from "./types.ts";

export const SlotKind = {
  /** Never written, written with different kinds on different paths, or the second half of a long or double. */
  unusable: 0,
  int: 1,
  float: 2,
  long: 3,
  double: 4,
  /** Null and objects that are not yet constructed too. */
  reference: 5,
  returnAddress: 6,
} as const;

export type SlotKind = (typeof SlotKind)[keyof typeof SlotKind];

export interface FrameTypes {
  /**
   * The `SlotKind` of each local, then of each occupied slot of the operand stack, before the instruction at `bci` runs.
   * `readSlot` gives the frame's own value at such an index, and is asked only for return addresses. The result is
   * shared: do not change it.
   */
  slotsAt(bci: number, readSlot: (slot: number) => number): Uint8Array;
}

/** Follows the data flow of a method that has code. It does not verify, and needs no `StackMapTable`. */
export function analyzeFrames(
  classFile: ClassFile,
  method: MethodInfo,
  code = readCode(classFile, method),
): FrameTypes {
  if (!code) throw new Error(`${classFile.name}.${method.name}${method.descriptor} has no code`);
  return new FrameAnalysis(classFile.constantPool, code, entryState(method, code));
}

/** Locals, then the operand stack. Each is a `SlotKind`; a return address carries its bci above the kind's bits. */
type State = number[];

const KIND_BITS = 3;
const KIND_MASK = (1 << KIND_BITS) - 1;

const KINDS: Readonly<Record<string, SlotKind>> = {
  I: SlotKind.int,
  F: SlotKind.float,
  J: SlotKind.long,
  D: SlotKind.double,
  A: SlotKind.reference,
};

function isWide(kind: number): boolean {
  return kind === SlotKind.long || kind === SlotKind.double;
}

function isReturnAddress(entry: number): boolean {
  return entry > KIND_MASK;
}

function push(state: State, type: ValueType): void {
  state.push(KINDS[type]);
  if (type === "J" || type === "D") state.push(SlotKind.unusable);
}

function entryState(method: MethodInfo, code: Code): State {
  const state: State = method.accessFlags & Access.STATIC ? [] : [SlotKind.reference];
  for (const parameter of parseMethodDescriptor(method.descriptor).parameters) push(state, valueType(parameter));
  while (state.length < code.maxLocals) state.push(SlotKind.unusable);
  return state;
}

/** Makes unusable the slots of `known` that `other` disagrees with. Tells whether there were any. */
function mergeInto(known: State, other: State): boolean {
  let changed = false;
  for (let slot = 0; slot < known.length; slot++) {
    if (known[slot] === other[slot] || known[slot] === SlotKind.unusable) continue;
    known[slot] = SlotKind.unusable;
    changed = true;
  }
  return changed;
}

function haveSameReturnAddresses(a: State, b: State): boolean {
  return a.every((entry, slot) => entry === b[slot] || !(isReturnAddress(entry) || isReturnAddress(b[slot])));
}

/**
 * Keeps states only where blocks start, and walks from there to an instruction that is asked for.
 *
 * A subroutine leaves its callers' locals alone, so one slot can be an int for one caller and a reference for another.
 * States with different return addresses are therefore never merged, and a frame's own values choose among them.
 */
class FrameAnalysis implements FrameTypes {
  private readonly constantPool: ConstantPool;
  private readonly code: Code;
  private readonly startsBlock: Uint8Array;
  private readonly blockStates = new Map<number, State[]>();
  private readonly pending = new Map<State, number>();
  private readonly answers = new Map<number, Uint8Array>();
  private hasSubroutines = false;

  constructor(constantPool: ConstantPool, code: Code, entry: State) {
    this.constantPool = constantPool;
    this.code = code;
    this.startsBlock = new Uint8Array(code.bytecode.length);
    this.findBlocks();
    this.reach(0, entry);
    for (const [state, bci] of this.pending) {
      this.pending.delete(state);
      this.followBlock(bci, state.slice());
    }
  }

  slotsAt(bci: number, readSlot: (slot: number) => number): Uint8Array {
    const known = this.answers.get(bci);
    if (known) return known;
    const states = this.statesAt(bci);
    const [state, ...others] = states.length === 1 ? states : states.filter((each) => describes(each, readSlot));
    if (!state) throw new Error(`No path reaches bci ${bci}`);
    // A dead slot can still hold an old return address, so several states may fit. They agree on every live slot.
    for (const other of others) mergeInto(state, other);
    const kinds = new Uint8Array(state.length);
    for (let slot = 0; slot < state.length; slot++) kinds[slot] = state[slot] & KIND_MASK;
    if (states.length === 1) this.answers.set(bci, kinds);
    return kinds;
  }

  private statesAt(bci: number): State[] {
    const start = this.startsBlock.lastIndexOf(1, bci);
    return (this.blockStates.get(start) ?? []).map((first) => {
      const state = first.slice();
      for (let at = start; at < bci; at += instructionLength(this.code.bytecode, at)) this.execute(at, state);
      return state;
    });
  }

  private findBlocks(): void {
    const { bytecode, handlers } = this.code;
    this.startsBlock[0] = 1;
    for (const { startBci, handlerBci } of handlers) this.startsBlock[startBci] = this.startsBlock[handlerBci] = 1;
    for (let bci = 0; bci < bytecode.length; ) {
      const opcode = opcodeAt(bytecode, bci);
      for (const target of jumpTargets(bytecode, bci)) this.startsBlock[target] = 1;
      if (opcode === Opcode.jsr || opcode === Opcode.jsr_w) this.hasSubroutines = true;
      bci += instructionLength(bytecode, bci);
      if (!fallsThrough(opcode)) this.startsBlock[bci] = 1;
    }
  }

  private reach(bci: number, state: State): void {
    const states = this.blockStates.get(bci) ?? [];
    const known = this.hasSubroutines ? states.find((each) => haveSameReturnAddresses(each, state)) : states[0];
    if (known) {
      if (mergeInto(known, state)) this.pending.set(known, bci);
      return;
    }
    const copy = state.slice();
    this.blockStates.set(bci, [...states, copy]);
    this.pending.set(copy, bci);
  }

  private followBlock(start: number, state: State): void {
    const { bytecode } = this.code;
    let bci = start;
    let localsAreNew = true;
    do {
      if (localsAreNew) this.reachHandlers(bci, state);
      const opcode = opcodeAt(bytecode, bci);
      if (opcode === Opcode.ret) {
        this.returnFromSubroutine(localSlot(bytecode, bci), state);
        return;
      }
      this.execute(bci, state);
      for (const target of jumpTargets(bytecode, bci)) this.reach(target, state);
      if (!fallsThrough(opcode)) return;
      localsAreNew = isLocalStore(opcode);
      bci += instructionLength(bytecode, bci);
    } while (this.startsBlock[bci] === 0);
    if (bci < bytecode.length) this.reach(bci, state);
  }

  private reachHandlers(bci: number, state: State): void {
    for (const { startBci, endBci, handlerBci } of this.code.handlers) {
      if (bci < startBci || bci >= endBci) continue;
      const caught = state.slice(0, this.code.maxLocals);
      caught.push(SlotKind.reference);
      this.reach(handlerBci, caught);
    }
  }

  private returnFromSubroutine(slot: number, state: State): void {
    const address = state[slot];
    // JVMS 4.9.2: an address is returned to only once. Forgetting it lets the callers' states merge again.
    state[slot] = SlotKind.unusable;
    if (isReturnAddress(address)) this.reach(address >> KIND_BITS, state);
  }

  private execute(bci: number, state: State): void {
    const { bytecode } = this.code;
    const opcode = opcodeAt(bytecode, bci);
    const shuffle = SHUFFLES[opcode];
    if (shuffle) {
      const popped = state.splice(state.length - shuffle.pops);
      for (const index of shuffle.order) state.push(popped[index]);
      return;
    }
    const { pops, pushes } = stackEffect(this.constantPool, bytecode, bci);
    if (isLocalStore(opcode)) {
      const slot = localSlot(bytecode, bci);
      if (slot > 0 && isWide(state[slot - 1])) state[slot - 1] = SlotKind.unusable;
      for (let half = pops - 1; half >= 0; half--) state[slot + half] = state.pop() ?? SlotKind.unusable;
      return;
    }
    for (let count = 0; count < pops; count++) state.pop();
    if (pushes === "R") state.push(SlotKind.returnAddress | ((bci + instructionLength(bytecode, bci)) << KIND_BITS));
    else if (pushes !== "V") push(state, pushes);
  }
}

function describes(state: State, readSlot: (slot: number) => number): boolean {
  return state.every((entry, slot) => !isReturnAddress(entry) || readSlot(slot) === entry >> KIND_BITS);
}
