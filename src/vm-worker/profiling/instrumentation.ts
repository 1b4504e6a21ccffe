import { instructionLength, Opcode } from "../../classfile/opcodes.ts";
import { PROBE_BYTES, type ProbeName } from "../../classfile/probe-calls.ts";
import type { Code } from "../../classfile/types.ts";

export interface Probe {
  readonly name: ProbeName;
  /** The address of a `KeyLayout`. */
  readonly key: number;
}

/**
 * A method's code with probes, and the way between its bcis and the original's. Each probe is blanked to `nop`s and
 * kept by its bci, so the code needs no constant that its class lacks, and its frames are the original's.
 */
export class Instrumentation {
  readonly code: Code;
  readonly probes: ReadonlyMap<number, Probe>;
  /** Runs the exit's probes, and throws again. */
  readonly exitHandlerBci: number;
  private readonly starts: Int32Array;
  private readonly origins: Uint16Array;

  constructor(original: Code, rewritten: Code, probes: ReadonlyMap<number, Probe>, starts: Int32Array) {
    const bytecode = rewritten.bytecode.slice();
    for (const bci of probes.keys()) bytecode.fill(Opcode.nop, bci, bci + PROBE_BYTES);
    const end = starts[original.bytecode.length];
    // A class file may not cover a constructor's call of `super`, but an exception from there is an exit too.
    const onExit = { startBci: Math.min(starts[0], PROBE_BYTES), endBci: end, handlerBci: end, catchTypeIndex: 0 };
    const handlers = [...rewritten.handlers.slice(0, original.handlers.length), onExit];
    this.code = { ...original, maxStack: Math.max(original.maxStack, 1), bytecode, handlers };
    this.probes = probes;
    this.exitHandlerBci = end;
    this.starts = starts;
    this.origins = new Uint16Array(bytecode.length);
    for (let bci = 0, next = 0; bci < original.bytecode.length; bci = next) {
      next = bci + (instructionLength(original.bytecode, bci) || 1);
      this.origins.fill(bci, starts[bci], starts[next]);
    }
  }

  /** Of the instruction that this one is, or is a probe before. */
  originalBci(bci: number): number {
    return bci < 0 ? bci : this.origins[bci];
  }

  /** Where an original instruction's events are due: at the first of its probes. */
  startOf(originalBci: number): number {
    return this.starts[originalBci];
  }

  /** Where the instruction itself is. */
  placeOf(originalBci: number): number {
    let bci = this.starts[originalBci];
    while (this.probes.has(bci)) bci += PROBE_BYTES;
    return bci;
  }

  isStart(bci: number): boolean {
    return this.starts[this.origins[bci]] === bci;
  }

  /** A probe, or the long half of a branch that was split. */
  isAdded(bci: number): boolean {
    return bci >= 0 && this.placeOf(this.origins[bci]) !== bci;
  }

  /** Whether a frame that stands here has run the first probe of its entry, and not the last of an exit. */
  isInside(bci: number): boolean {
    const { bytecode } = this.code;
    const returns = bytecode[bci] >= Opcode.ireturn && bytecode[bci] <= Opcode.return;
    return bci >= Math.min(this.starts[0], PROBE_BYTES) && bci < bytecode.length - 1 && !returns;
  }

  get exitProbes(): Probe[] {
    const found: Probe[] = [];
    for (let bci = this.exitHandlerBci; this.probes.has(bci); bci += PROBE_BYTES)
      found.push(this.probes.get(bci) as Probe);
    return found;
  }

  /** Between two of one original. */
  equals({ probes }: Instrumentation): boolean {
    const isSame = ([bci, { name, key }]: [number, Probe]): boolean =>
      probes.get(bci)?.name === name && probes.get(bci)?.key === key;
    return probes.size === this.probes.size && [...this.probes].every(isSame);
  }
}
