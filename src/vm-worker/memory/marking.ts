import type { JavaThread } from "../runtime/threads.ts";
import { classesInTrace } from "../runtime/throwables.ts";
import type { Vm } from "../vm.ts";
import { ClassReach } from "./class-reach.ts";
import {
  ATTENTION,
  ClassLayout,
  MARK_STACK,
  MARKS,
  METASPACE,
  NULL,
  REFERENT_OFFSET,
  REGION_BYTES,
  REGION_SHIFT,
  type Ref,
  Register,
  Strength,
} from "./layout.ts";
import { type Marker, type MarkingLoops, markingLoops, Tracing } from "./loops/marking.ts";
import type { Memory } from "./memory.ts";
import type { Tracer } from "./references.ts";
import { RegionKind, type Regions, regionStart } from "./regions.ts";
import { forEachRootOfThreads } from "./roots.ts";

/** What marking keeps between its steps, besides the marks and the stack. */
export interface MarkingState {
  /** Whether it marks the young regions too. Then it runs in one pause. */
  readonly isFull: boolean;
  readonly clearsSoft: boolean;
  /** Stacks that were full. */
  readonly spilled: Int32Array[];
  /** The marked references whose referents may be dead. */
  readonly discovered: Set<number>;
}

/** The loops count in 32 bits. */
const LONGEST_DRAIN = 1 << 30;

/** An unmounted thread lives only as long as its object, unless a monitor or an agent names it. */
function isRoot(thread: JavaThread): boolean {
  const { isUnmounted, lockTop, lockStart, awaited, suspensions } = thread;
  return !isUnmounted || lockTop > lockStart || awaited !== NULL || suspensions > 0;
}

/**
 * Finds what is alive in the old regions, in steps. The program may change objects in between, but its barrier dirties
 * their cards: so the last step visits those, the roots and the survivors again. One instance serves one pause or step.
 */
export class Marking implements Marker, Tracer {
  private readonly vm: Vm;
  private readonly memory: Memory;
  private readonly regions: Regions;
  private readonly state: MarkingState;
  private readonly loops: MarkingLoops;
  /** Only while the roots count: a step merely notes the classes that it reaches. */
  private classes: ClassReach | undefined;
  /** Like `MarkingState.discovered`, for those that the next collection moves. */
  private readonly discoveredYoung: number[] = [];
  private discovers = true;
  /** Only while the roots count, since no barrier watches a stack. */
  private unreachedThreads: JavaThread[] = [];

  static start(vm: Vm, isFull: boolean, clearsSoft: boolean): MarkingState {
    const { memory, heap, classes } = vm;
    for (const index of heap.regions.inUse()) heap.regions.clearMarks(index);
    for (const type of classes.all) memory.u8[type.mirror + ClassLayout.isReached] = Number(type.isPermanent);
    memory.setWord(Register.markTop, MARK_STACK.start);
    return { isFull, clearsSoft, spilled: [], discovered: new Set() };
  }

  constructor(vm: Vm, state: MarkingState) {
    const { memory, heap } = vm;
    const { regions } = heap;
    this.vm = vm;
    this.memory = memory;
    this.regions = regions;
    this.state = state;
    this.loops = markingLoops(memory, this);
    regions.attendToNothing();
    const metaspace = [METASPACE.start, METASPACE.end].map((address) => ATTENTION + (address >> REGION_SHIFT));
    memory.u8.fill(Tracing.classes, ...metaspace);
    regions.attend(state.isFull ? regions.inUse() : heap.oldRegions(), Tracing.objects);
  }

  /** Right after a young collection, unless the marking is full. */
  visitRoots(): void {
    const { vm, regions } = this;
    const classes = new ClassReach(vm, (slot) => this.keep(slot), this);
    this.classes = classes;
    this.unreachedThreads = vm.threads.all();
    this.visitThreads(isRoot);
    for (const handle of vm.handles.live) if (!handle.weak) this.shade(handle.reference);
    classes.advance();
    for (const index of this.state.isFull ? [] : regions.ofKinds(RegionKind.survivor)) {
      this.loops.scanYoung(regionStart(index), regions.tops[index]);
      this.spillIfFull();
    }
  }

  visitChangedObjects(): void {
    const { regions } = this;
    for (const index of this.vm.heap.oldRegions()) {
      const { start, end } = regions.rangeOf(index);
      for (let at = start; at < end; at += REGION_BYTES) {
        this.loops.scanCards(at, Math.min(end, at + REGION_BYTES), regions.soleObject(index));
        this.spillIfFull();
      }
    }
  }

  /** Visits about this many bytes of objects. Says whether none is left. */
  drain(bytes = Number.POSITIVE_INFINITY): boolean {
    const { memory } = this;
    for (let left = bytes; ; ) {
      if (memory.word(Register.markTop) === MARK_STACK.start) {
        const spilled = this.state.spilled.pop();
        if (spilled) {
          memory.i32.set(spilled, MARK_STACK.start >> 2);
          memory.setWord(Register.markTop, MARK_STACK.start + spilled.byteLength);
        } else if (this.classes?.advance() || this.visitThreads(({ object }) => this.isAlive(object))) continue;
        else return true;
      }
      if (left <= 0) return false;
      const given = Math.min(left, LONGEST_DRAIN);
      left -= given - this.loops.drain(given);
      this.spillIfFull();
    }
  }

  /** Once all that the roots reach is marked. Clears whatever refers weakly to the rest. */
  finish(): void {
    const { vm, memory } = this;
    const discovered = [...this.state.discovered, ...this.discoveredYoung];
    // Since it was met, the program may have cleared one, or a young collection may have enqueued it.
    const isActive = (reference: number): boolean =>
      memory.word(reference + REFERENT_OFFSET) !== NULL && !vm.references.holdsStrongly(reference, true);
    vm.references.process(this, discovered.filter(isActive));
    for (const handle of vm.handles.live) if (!this.isAlive(handle.reference)) handle.reference = NULL;
    vm.cells.forEach((cell, holder) => {
      if (holder < METASPACE.start && !this.isAlive(vm.cells.get(cell))) vm.cells.set(cell, NULL);
    });
    vm.strings.forgetDead();
    for (const thread of this.unreachedThreads) vm.carriers.destroy(thread);
  }

  reachClass(mirror: number): void {
    if (this.classes) this.classes.reach(this.vm.classes.ofMirror(mirror as Ref));
    else this.memory.u8[mirror + ClassLayout.isReached] = 1;
  }

  meet(object: number): void {
    const { references } = this.vm;
    if (references.strengthOf(object) === Strength.notReference) {
      for (const { mirror } of classesInTrace(this.vm, object as Ref)) this.shade(mirror);
    } else if (!this.discovers || references.holdsStrongly(object, this.state.clearsSoft)) {
      this.keep(object + REFERENT_OFFSET);
    } else if (!this.isAlive(this.memory.reference(object + REFERENT_OFFSET))) {
      if (this.tracingOf(object) === Tracing.objects) this.state.discovered.add(object);
      else this.discoveredYoung.push(object);
    }
  }

  isAlive(object: Ref): boolean {
    const { u8 } = this.memory;
    const tracing = this.tracingOf(object);
    if (tracing === Tracing.objects) return (u8[MARKS + (object >> 6)] & (1 << ((object >> 3) & 7))) !== 0;
    return tracing === Tracing.ignored || u8[object + ClassLayout.isReached] !== 0;
  }

  keep(slot: number): void {
    this.shade(this.memory.reference(slot));
  }

  drainStrongly(): void {
    this.discovers = false;
    this.drain();
  }

  /** Those not yet reached that pass the test. Says whether there were any. */
  private visitThreads(test: (thread: JavaThread) => boolean): boolean {
    const reached: JavaThread[] = [];
    const rest: JavaThread[] = [];
    for (const thread of this.unreachedThreads) (test(thread) ? reached : rest).push(thread);
    this.unreachedThreads = rest;
    forEachRootOfThreads(
      this.vm,
      reached,
      (slot) => this.keep(slot),
      ({ method }) => method && this.classes?.reach(method.owner),
    );
    return reached.length > 0;
  }

  private tracingOf(object: number): number {
    return this.memory.u8[ATTENTION + (object >> REGION_SHIFT)];
  }

  private shade(object: Ref): void {
    const { memory } = this;
    if (this.isAlive(object)) return;
    if (this.tracingOf(object) === Tracing.classes) {
      this.reachClass(object);
      return;
    }
    const top = memory.word(Register.markTop);
    memory.u8[MARKS + (object >> 6)] |= 1 << ((object >> 3) & 7);
    memory.setWord(top, object);
    memory.setWord(Register.markTop, top + 4);
    this.spillIfFull();
  }

  /** It spills half, so that neither the rest nor a stack that comes back is full or empty at once. */
  private spillIfFull(): void {
    const { memory } = this;
    const top = memory.word(Register.markTop);
    if (top < MARK_STACK.full) return;
    const middle = (MARK_STACK.start + MARK_STACK.full) / 2;
    // The rest of an array takes two words, which stay together.
    const cut = middle + (memory.word(middle) & 1) * 4;
    this.state.spilled.push(memory.i32.slice(MARK_STACK.start >> 2, cut >> 2));
    memory.u8.copyWithin(MARK_STACK.start, cut, top);
    memory.setWord(Register.markTop, MARK_STACK.start + top - cut);
  }
}
