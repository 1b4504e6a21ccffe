import type { JavaClass } from "../runtime/java-class.ts";
import { NeedsCollection } from "../runtime/requests.ts";
import { detachDeadClasses, freeClasses } from "../runtime/unloading.ts";
import type { Vm } from "../vm.ts";
import {
  type CollectionKind,
  type CollectionRequest,
  type CollectionTotals,
  type CyclePhase,
  describeCollection,
} from "./collections.ts";
import { compact } from "./compaction.ts";
import { Cycle } from "./cycle.ts";
import { Evacuation } from "./evacuation.ts";
import { REGION_BYTES, TABLE_BYTES_PER_REGION } from "./layout.ts";
import { Marking } from "./marking.ts";
import { CLASS_BYTES_PER_CYCLE, CLASS_OVERHEAD_BYTES, FUTILE_COLLECTIONS, Pacing } from "./pacing.ts";
import { RegionKind } from "./regions.ts";
import { verifyHeap } from "./verifier.ts";

interface CollectorState {
  requested: { cause: string; kind: CollectionRequest } | undefined;
  /** The ids of the classes whose instances are to grow. */
  readonly growing: Set<number>;
  /** The size of the old space at which a cycle starts. */
  nextCycleAt: number;
  /** Of the class files that could be unloaded and have come since marking last started. */
  classBytes: number;
  /** The tick at which a cycle takes its next step, unless allocation brings it sooner. */
  stepTick: number;
  /** What `Heap.allocatedBytes` was at the last step. */
  stepBytes: number;
  /** How many full collections in a row have found the heap all but full, and fuller than the one before. */
  readonly futile: { count: number; usedBytes: number };
  readonly totals: CollectionTotals;
}

const THOROUGHNESS: readonly CollectionRequest[] = ["young", "marking", "full", "fullClearingSoft"];
/** A copy may leave more unused at the ends of its regions than the original did. */
const COPY_SPREAD = 1.5;
const NEVER = Number.POSITIVE_INFINITY;

/** Runs collections. Every thread must stand between two instructions, and TypeScript must hold no bare reference. */
export class Collector {
  private readonly vm: Vm;
  private readonly pacing: Pacing;
  private readonly cycle: Cycle;
  private readonly state: CollectorState;

  constructor(vm: Vm) {
    const none = (): CollectionTotals["full"] => ({ count: 0, pauseMs: 0 });
    this.vm = vm;
    this.pacing = new Pacing(vm.options, vm.heap.maxBytes);
    this.cycle = new Cycle(vm, this.pacing);
    this.state = vm.saved<CollectorState>("collector", () => ({
      requested: undefined,
      growing: new Set(),
      nextCycleAt: this.pacing.nextCycleAt(0),
      classBytes: 0,
      stepTick: NEVER,
      stepBytes: 0,
      futile: { count: 0, usedBytes: 0 },
      totals: { young: none(), mixed: none(), remark: none(), full: none() },
    }));
  }

  get phase(): CyclePhase {
    return this.cycle.phase;
  }

  get isMarking(): boolean {
    return this.phase === "marking";
  }

  /** The old regions that are yet to be emptied, the emptiest first. */
  get chosenRegions(): readonly number[] {
    return this.cycle.chosen;
  }

  get totals(): CollectionTotals {
    return this.state.totals;
  }

  /** Of the cards and bitmaps for the heap that is committed. */
  get tableBytes(): number {
    return (this.vm.heap.committedBytes / REGION_BYTES) * TABLE_BYTES_PER_REGION;
  }

  /** Collects at the next tick. Of two requests the more thorough stands. */
  request(cause: string, kind: CollectionRequest = "full"): void {
    const { requested } = this.state;
    if (!requested || THOROUGHNESS.indexOf(kind) >= THOROUGHNESS.indexOf(requested.kind))
      this.state.requested = { cause, kind };
  }

  /** Has the next collection give the class's instances the size of its present shape. */
  requestGrowth(type: JavaClass): void {
    this.state.growing.add(type.id);
    this.request("HotSwap", "young");
  }

  get isGrowthDue(): boolean {
    return this.state.growing.size > 0;
  }

  /** Before code is linked to a field. */
  requireGrowth(): void {
    if (this.isGrowthDue) throw new NeedsCollection(0);
  }

  /** For the program's own allocations, which never overdraw. */
  requireRoom(bytes: number): void {
    if (!this.vm.heap.hasRoomFor(bytes)) throw new NeedsCollection(bytes);
  }

  /** For a class that can be unloaded. */
  noteClass(classFileBytes: number): void {
    this.state.classBytes += classFileBytes + CLASS_OVERHEAD_BYTES;
    if (this.state.classBytes >= CLASS_BYTES_PER_CYCLE && !this.isMarking)
      this.request("Metadata GC Threshold", "marking");
  }

  /** When a thread starts a timed wait. A cycle would otherwise stand still in a program that mostly sleeps. */
  hurry(): void {
    if (this.state.stepTick !== NEVER) this.state.stepTick = 0;
  }

  /** The tick at which `work` is due. */
  get dueTick(): number {
    return this.vm.heap.state.wantsCollector || this.state.requested ? 0 : this.state.stepTick;
  }

  /** Does what is due: a collection, or a step of the cycle. */
  work(): void {
    const { heap } = this.vm;
    const { requested } = this.state;
    if (requested) this.collect(requested.cause, requested.kind);
    else if (heap.allocatedBytes >= heap.edenBytes || heap.freeBytes < 0)
      this.collect("Allocation Threshold", this.pacing.kindOf(heap.state.collections));
    else this.step();
  }

  /** A young collection that leaves too little room is followed by a full one. */
  collect(cause: string, kind: CollectionRequest = "full"): void {
    const { heap } = this.vm;
    const { requested } = this.state;
    if (requested && THOROUGHNESS.indexOf(kind) >= THOROUGHNESS.indexOf(requested.kind))
      this.state.requested = undefined;
    if (this.isGrowthDue) this.grow(cause);
    else if (kind === "young" || kind === "marking") this.collectYoung(cause, kind === "marking");
    if (kind === "full" || kind === "fullClearingSoft") this.collectFull(cause, kind === "fullClearingSoft");
    else if (heap.freeBytes < this.pacing.leastFreeBytes) this.collectFull("Allocation Failure", false);
  }

  /** Collects until an object of that size fits, giving up soft references last. Says whether it does. */
  makeRoom({ bytes }: NeedsCollection): boolean {
    const { totals, futile } = this.state;
    const fullCollections = totals.full.count;
    const hasRoom = (["young", "full", "fullClearingSoft"] as const).some((kind) => {
      if (kind !== "full" || totals.full.count === fullCollections) this.collect("Allocation Failure", kind);
      return this.vm.heap.hasRoomFor(bytes) && (bytes === 0 || futile.count < FUTILE_COLLECTIONS);
    });
    // Whoever catches the error may use what is left.
    if (!hasRoom) futile.count = 0;
    return hasRoom;
  }

  private step(): void {
    const { heap } = this.vm;
    const { cycle, pacing } = this;
    const work = pacing.stepWork(heap.allocatedBytes - this.state.stepBytes, heap.oldBytes, heap.freeBytes);
    heap.recordTop();
    if (this.state.stepTick !== NEVER && cycle.step(work)) {
      if (!this.hasRoomToCopy()) this.collectFull("Allocation Failure", false);
      else this.pause("remark", "Marking Done", () => cycle.tryToEndMarking(work + 2 * this.evacuate([])));
    }
    this.scheduleWork();
  }

  private hasRoomToCopy(): boolean {
    const { heap } = this.vm;
    const { eden, survivor } = heap.use();
    return (eden + survivor + this.cycle.mixedBytes) * COPY_SPREAD <= heap.reserveBytes;
  }

  private collectYoung(cause: string, wantsMarking: boolean): void {
    const { heap } = this.vm;
    const { cycle, pacing, state } = this;
    if (!this.hasRoomToCopy()) {
      this.collectFull(cause, false);
      return;
    }
    const { allocatedBytes, edenBytes } = heap;
    const startsMarking = wantsMarking ? !this.isMarking : this.phase === "idle" && heap.oldBytes >= state.nextCycleAt;
    if (startsMarking) cycle.abandon();
    const emptied = cycle.takeChosen();
    const collect = (): undefined => {
      const copiedBytes = this.evacuate(emptied);
      if (allocatedBytes >= edenBytes && emptied.length === 0) heap.resizeEden(pacing.nextEden(edenBytes, copiedBytes));
      if (!startsMarking) return;
      state.classBytes = 0;
      cycle.start();
    };
    this.pause(emptied.length > 0 ? "mixed" : "young", cause, collect, startsMarking);
  }

  /** Gives the bytes that it has copied. */
  private evacuate(emptied: readonly number[], oldSizes?: ReadonlyMap<number, number>): number {
    const { vm, cycle, isMarking } = this;
    const survivorBytes = this.pacing.survivorBytes(vm.heap.edenBytes);
    return new Evacuation(vm, { emptied, chosen: cycle.chosen, survivorBytes, isMarking, oldSizes }).run();
  }

  private collectFull(cause: string, clearsSoft: boolean): void {
    const { vm } = this;
    const { regions } = vm.heap;
    this.pause("full", cause, () => {
      this.cycle.abandon();
      this.state.classBytes = 0;
      const marking = new Marking(vm, Marking.start(vm, true, clearsSoft));
      marking.visitRoots();
      marking.drain();
      marking.finish();
      const dead = detachDeadClasses(vm);
      for (const index of regions.inUse()) if (regions.markedBytes[index] === 0) regions.release(index);
      compact(vm);
      return dead;
    });
    const { futile } = this.state;
    const { usedBytes, freeBytes } = vm.heap;
    const isGrowing = usedBytes >= futile.usedBytes;
    futile.count = this.pacing.isNearlyFull(freeBytes) && isGrowing ? futile.count + 1 : 0;
    futile.usedBytes = usedBytes;
  }

  private grow(cause: string): void {
    const { classes, heap, compiler } = this.vm;
    this.pause("full", cause, (): undefined => {
      const types = [...this.state.growing].map((id) => classes.withId(id));
      const oldSizes = new Map(types.map((type) => [type.mirror as number, classes.instanceBytes(type)]));
      for (const type of types) classes.writeLayout(type);
      this.state.growing.clear();
      compiler.dropAll("objects have gained fields");
      this.cycle.abandon();
      this.evacuate(heap.regions.ofKinds(RegionKind.old), oldSizes);
    });
  }

  /** `collect` gives the classes that have died, if it can tell. */
  private pause(
    kind: CollectionKind,
    cause: string,
    collect: () => JavaClass[] | undefined,
    startsMarking = false,
  ): void {
    const { vm, state } = this;
    const { heap, classes, clock, options } = vm;
    const hostMs = (): number => (options.verboseGc ? vm.host.clock.monotonicMs() : 0);
    const [before, unloadedBefore] = [heap.use(), classes.unloadedCount];
    vm.pools.beforeCollection();
    vm.hooks.collectionStart?.();
    const [startMs, hostStartMs] = [clock.elapsedMs(), hostMs()];
    const dead = collect() ?? [];
    heap.restart();
    if (kind !== "young" && this.phase === "idle") state.nextCycleAt = this.pacing.nextCycleAt(heap.oldBytes);
    this.scheduleWork();
    const after = heap.use();
    const [pauseMs, hostPauseMs] = [clock.elapsedMs() - startMs, hostMs() - hostStartMs];
    const { committedBytes } = heap;
    const unloadedClasses = classes.unloadedCount - unloadedBefore;
    const id = heap.state.collections++;
    const report = { id, kind, cause, startsMarking, startMs, pauseMs, before, after, committedBytes, unloadedClasses };
    state.totals[kind] = {
      count: state.totals[kind].count + 1,
      pauseMs: state.totals[kind].pauseMs + pauseMs,
      last: report,
    };
    if (options.verifyHeap) verifyHeap(vm);
    if (options.verboseGc) vm.log("gc", describeCollection(report, hostPauseMs));
    freeClasses(vm, dead);
    vm.pools.afterCollection(report);
    vm.hooks.collectionFinish?.(report);
  }

  private scheduleWork(): void {
    const { heap, scheduler } = this.vm;
    const { state, pacing, phase } = this;
    const hasSteps = phase === "marking" || phase === "remembering";
    state.stepTick = hasSteps ? scheduler.state.ticks + pacing.stepTicks : NEVER;
    state.stepBytes = heap.allocatedBytes;
    heap.callCollectorAfter(hasSteps ? pacing.stepBytes : NEVER);
  }
}
