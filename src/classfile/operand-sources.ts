import type { ConstantPool } from "./constant-pool.ts";
import { slotsOf } from "./descriptors.ts";
import { instructionLength, Opcode } from "./opcodes.ts";
import {
  fallsThrough,
  isLocalStore,
  jumpTargets,
  localSlot,
  opcodeAt,
  SHUFFLES,
  stackEffect,
} from "./stack-effects.ts";
import type { Code } from "./types.ts";

/** The source of an operand that different instructions push on different paths. */
export const AMBIGUOUS = -1;

export class Provenance {
  /** For each slot of the operand stack, the bci of the instruction that pushed it. */
  readonly sources: readonly number[];
  /** A bit for each local that was stored to. */
  readonly written: bigint;

  constructor(sources: readonly number[], written = 0n) {
    this.sources = sources;
    this.written = written;
  }

  mayHaveWritten(slot: number): boolean {
    return slot >= 64 || ((this.written >> BigInt(slot)) & 1n) === 1n;
  }

  mergedWith(other: Provenance | undefined): Provenance {
    if (!other) return this;
    const sources = this.sources.map((source, slot) => (source === other.sources[slot] ? source : AMBIGUOUS));
    return new Provenance(sources, this.written | other.written);
  }
}

/**
 * Where the operands come from before each instruction, by bci. It is as rough as HotSpot's analysis, whose messages it
 * serves: it sweeps the code in order, seeks no fixed point, and starts each handler with no local written.
 */
export function traceOperands(constantPool: ConstantPool, { bytecode, handlers }: Code): Map<number, Provenance> {
  const frames = new Map([[0, new Provenance([])]]);
  for (const { handlerBci } of handlers) frames.set(handlerBci, new Provenance([handlerBci]));
  const followed = new Set<number>();
  while (followed.size < frames.size) {
    const countBefore = followed.size;
    for (let bci = 0; bci < bytecode.length; bci += instructionLength(bytecode, bci)) {
      const before = frames.get(bci);
      if (!before || followed.has(bci)) continue;
      followed.add(bci);
      const after = execute(constantPool, bytecode, bci, before);
      const next = fallsThrough(opcodeAt(bytecode, bci)) ? [bci + instructionLength(bytecode, bci)] : [];
      for (const target of [...next, ...jumpTargets(bytecode, bci)]) {
        if (!followed.has(target)) frames.set(target, after.mergedWith(frames.get(target)));
      }
    }
    if (followed.size === countBefore) break;
  }
  return frames;
}

function execute(constantPool: ConstantPool, bytecode: Uint8Array, bci: number, before: Provenance): Provenance {
  const opcode = opcodeAt(bytecode, bci);
  if (opcode === Opcode.checkcast) return before;
  const shuffle = SHUFFLES[opcode];
  const sources = [...before.sources];
  if (shuffle) {
    const popped = sources.splice(sources.length - shuffle.pops);
    return new Provenance([...sources, ...shuffle.order.map((index) => popped[index])], before.written);
  }
  const { pops, pushes } = stackEffect(constantPool, bytecode, bci);
  sources.splice(sources.length - pops, pops, ...new Array<number>(slotsOf(pushes)).fill(bci));
  const stored = isLocalStore(opcode) ? BigInt(2 ** pops - 1) << BigInt(localSlot(bytecode, bci)) : 0n;
  return new Provenance(sources, before.written | stored);
}
