import { ThreadState } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import type { Cell } from "./cells.ts";
import { ClassLayout, NULL, REFERENT_OFFSET, type Ref, Strength } from "./layout.ts";

/** A pass of the collector that has found all that is strongly reachable. */
export interface Tracer {
  isAlive(object: Ref): boolean;
  /** Keeps the slot's object alive, and updates the slot. */
  keep(slot: number): void;
  /** Finds all that the kept objects reach. From now on every referent counts as strongly held. */
  drainStrongly(): void;
}

/** What the collector does about `java.lang.ref`. */
export class References {
  private readonly vm: Vm;
  /** The references that the library's handler thread has yet to take, linked through `discovered`. */
  private readonly pendingList: Cell;

  constructor(vm: Vm) {
    this.vm = vm;
    this.pendingList = vm.saved("references.pendingList", () => vm.cells.create(NULL));
  }

  get hasPending(): boolean {
    return this.vm.cells.get(this.pendingList) !== NULL;
  }

  takePending(): Ref {
    const first = this.vm.cells.get(this.pendingList);
    this.vm.cells.set(this.pendingList, NULL);
    return first;
  }

  strengthOf(object: number): number {
    const { memory } = this.vm;
    return memory.u8[memory.word(object) + ClassLayout.strength];
  }

  /** A soft reference does until memory runs out, and a final one from when it is enqueued until its finalizer runs. */
  holdsStrongly(reference: number, clearsSoft: boolean): boolean {
    const strength = this.strengthOf(reference);
    if (strength === Strength.soft) return !clearsSoft;
    return strength === Strength.final && this.vm.memory.word(this.slotOf(reference, "next")) !== NULL;
  }

  /** Weak references are cleared before finalizers revive anything, and phantom ones after. */
  process(tracer: Tracer, discovered: readonly number[]): void {
    const { memory } = this.vm;
    const isDead = (reference: number): boolean => !tracer.isAlive(memory.reference(reference + REFERENT_OFFSET));
    const settle = (reference: number): void => {
      if (isDead(reference)) {
        memory.setWord(reference + REFERENT_OFFSET, NULL);
        this.enqueue(reference);
      } else tracer.keep(reference + REFERENT_OFFSET);
    };
    const withStrength = (...strengths: number[]): number[] =>
      discovered.filter((reference) => strengths.includes(this.strengthOf(reference)));

    withStrength(Strength.soft, Strength.weak).forEach(settle);
    const finals = withStrength(Strength.final);
    for (const reference of finals.filter(isDead)) {
      memory.storeReference(this.slotOf(reference, "next"), reference as Ref);
      this.enqueue(reference);
    }
    for (const reference of finals) tracer.keep(reference + REFERENT_OFFSET);
    tracer.drainStrongly();
    withStrength(Strength.phantom).forEach(settle);
    if (this.hasPending) this.vm.scheduler.wakeAll(ThreadState.awaitingReferences);
  }

  private slotOf(reference: number, field: "next" | "discovered"): number {
    return reference + this.vm.classes.core.Reference.field(field).offset;
  }

  private enqueue(reference: number): void {
    const { memory, cells } = this.vm;
    memory.storeReference(this.slotOf(reference, "discovered"), cells.get(this.pendingList));
    cells.set(this.pendingList, reference as Ref);
  }
}
