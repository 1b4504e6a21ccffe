import { Register } from "../memory/layout.ts";
import { Random } from "../runtime/random.ts";
import type { Vm } from "../vm.ts";
import type { CodeCache, Entry } from "./code-cache.ts";
import { TRAP_REASONS, type Trap } from "./compilation.ts";
import type { Knowledge } from "./knowledge.ts";
import type { Pace } from "./pace.ts";

/** Under `-XX:+DeoptimizeALot`: the most instructions between two exits, and the exits before the first drop. */
const STRESS = { instructions: 600, exits: 30 };

/** Notes where compiled code has guessed wrong, and drops it when that happens too often. */
export class Traps {
  private readonly vm: Vm;
  private readonly knowledge: Knowledge;
  private readonly cache: CodeCache;
  private readonly pace: Pace;
  private readonly stress = { random: new Random(Random.initialState(1, 3)), exits: 0, drops: 0 };

  constructor(vm: Vm, knowledge: Knowledge, cache: CodeCache, pace: Pace) {
    this.vm = vm;
    this.knowledge = knowledge;
    this.cache = cache;
    this.pace = pace;
  }

  /** The one that has just been met. */
  take(): { entry: Entry; trap: Trap } {
    const { memory } = this.vm;
    const word = memory.word(Register.trap);
    memory.setWord(Register.trap, 0);
    const entry = this.cache.bySlot.get(word & 0xffff) as Entry;
    return { entry, trap: entry.traps[word >>> 16] };
  }

  learnFrom(entry: Entry, trap: Trap): void {
    if (trap.kind === "stress") {
      this.keepStressing(entry, trap);
      return;
    }
    const { knowledge } = this;
    const history = knowledge.historyOf(entry.unit.method);
    if (trap.kind !== "unresolved") history.failedSites.add(trap.pc);
    if (trap.kind === "intrinsic") knowledge.historyOf(trap.method).failedSites.add(trap.pc);
    if (++entry.trapCount < this.pace.traps * 2 ** history.recompilations) return;
    history.recompilations++;
    // What lies behind the trap has no profile yet.
    if (trap.kind !== "intrinsic" && trap.kind !== "target") history.ripe.delete(entry.unit.pc);
    this.dropFor(entry, trap);
  }

  /** Drops grow rarer, so that a long program still ends. */
  private keepStressing(entry: Entry, trap: Trap): void {
    const { stress } = this;
    this.vm.memory.setWord(Register.countdown, stress.random.below(STRESS.instructions));
    if (++stress.exits < STRESS.exits * (1 + stress.drops / 4)) return;
    stress.exits = 0;
    stress.drops++;
    this.dropFor(entry, trap);
  }

  private dropFor(entry: Entry, { kind, method, pc }: Trap): void {
    const at = { method, bci: method.originalBci(Math.max(0, this.vm.code.bciAt(pc))) };
    this.cache.drop(entry, { kind: "trap", reason: TRAP_REASONS[kind], at });
  }
}
