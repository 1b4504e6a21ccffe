import type { JavaClass } from "../runtime/java-class.ts";
import { NeedsCollection } from "../runtime/requests.ts";
import { ThreadState } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import type { Cell } from "./cells.ts";
import { Evacuation, GrowingEvacuation } from "./evacuation.ts";
import { HEAP_START, NULL, type Ref } from "./layout.ts";
import { forEachRoot } from "./roots.ts";
import { Scanner } from "./scanner.ts";
import { verifyHeap } from "./verifier.ts";

/** Runs collections. Every thread must stand between two instructions, and TypeScript must hold no bare reference. */
export class Collector {
  private readonly vm: Vm;
  /** The cleared references that the library's handler thread has yet to take, linked through `discovered`. */
  private readonly pendingList: Cell;
  private readonly state: { requestedCause: string; growing: Set<number> };
  private scanner: Scanner | undefined;

  constructor(vm: Vm) {
    this.vm = vm;
    this.pendingList = vm.saved("collector.pendingList", () => vm.cells.create(NULL));
    this.state = vm.saved("collector", () => ({ requestedCause: "", growing: new Set<number>() }));
  }

  /** Collects at the next tick. */
  request(cause: string): void {
    this.state.requestedCause = cause;
  }

  /** Has the next collection give the class's instances the size of its present shape. */
  requestGrowth(type: JavaClass): void {
    this.state.growing.add(type.id);
    this.request("HotSwap");
  }

  get isGrowthDue(): boolean {
    return this.state.growing.size > 0;
  }

  /** Before code is linked to a field. */
  requireGrowth(): void {
    if (this.isGrowthDue) throw new NeedsCollection(0);
  }

  get isDue(): boolean {
    return this.vm.heap.state.wantsCollection || this.state.requestedCause !== "";
  }

  collect(cause = this.state.requestedCause || "Allocation Threshold", clearSoftReferences = false): void {
    const { vm } = this;
    const { heap } = vm;
    const before = heap.usedBytes;
    const started = vm.options.verboseGc ? vm.host.clock.monotonicMs() : 0;
    this.state.requestedCause = "";
    vm.hooks.collectionStart?.();
    heap.recordTop();
    const referent = vm.classes.core.Reference.field("referent").offset;
    const evacuation = this.isGrowthDue
      ? new GrowingEvacuation(vm.memory, heap.regions, referent, clearSoftReferences, this.growClasses())
      : new Evacuation(vm.memory, heap.regions, referent, clearSoftReferences);
    forEachRoot(vm, (slot) => evacuation.visit(slot));
    for (const handle of vm.handles.live) {
      if (!handle.weak && handle.reference >= HEAP_START)
        handle.reference = evacuation.forward(handle.reference) as Ref;
    }
    this.scanner ??= new Scanner(vm.memory);
    evacuation.drain(this.scanner);
    for (const handle of vm.handles.live) if (handle.weak) handle.reference = evacuation.survivor(handle.reference);
    this.processReferences(evacuation, referent);
    const { liveBytes, lastRegion } = evacuation.finish();
    heap.restart(liveBytes, lastRegion);
    if (vm.options.verifyHeap) verifyHeap(vm);
    vm.hooks.collectionFinish?.();
    if (vm.options.verboseGc) {
      const sizes = `${before >> 20}M->${liveBytes >> 20}M(${heap.committedBytes >> 20}M)`;
      const took = (vm.host.clock.monotonicMs() - started).toFixed(3);
      vm.log("gc", `GC(${heap.state.collections - 1}) Pause Full (${cause}) ${sizes} ${took}ms`);
    }
  }

  /** Collects until an object of that size fits, giving up soft references last. Says whether it does. */
  makeRoom({ bytes }: NeedsCollection): boolean {
    for (const clearSoftReferences of [false, true]) {
      this.collect("Allocation Failure", clearSoftReferences);
      if (this.vm.heap.hasRoomFor(bytes)) return true;
    }
    return false;
  }

  /** For the program's own allocations, which never overdraw. */
  requireRoom(bytes: number): void {
    if (!this.vm.heap.hasRoomFor(bytes)) throw new NeedsCollection(bytes);
  }

  get hasPendingReferences(): boolean {
    return this.vm.cells.get(this.pendingList) !== NULL;
  }

  takePendingReferences(): Ref {
    const first = this.vm.cells.get(this.pendingList);
    this.vm.cells.set(this.pendingList, NULL);
    return first;
  }

  /** Gives the old sizes, by the classes' records. */
  private growClasses(): Map<number, number> {
    const { classes } = this.vm;
    const types = [...this.state.growing].map((id) => classes.all[id]);
    const oldBytes = new Map(types.map((type) => [type.mirror as number, classes.instanceBytes(type)]));
    for (const type of types) classes.writeLayout(type);
    this.state.growing.clear();
    this.vm.compiler.dropAll("objects have gained fields");
    return oldBytes;
  }

  private processReferences(evacuation: Evacuation, referent: number): void {
    const { memory, cells, scheduler } = this.vm;
    const discovered = this.vm.classes.core.Reference.field("discovered").offset;
    for (const reference of evacuation.weakReferences) {
      const old = memory.reference(reference + referent);
      if (old === NULL) continue;
      const survivor = evacuation.survivor(old);
      memory.storeReference(reference + referent, survivor);
      if (survivor !== NULL) continue;
      memory.storeReference(reference + discovered, cells.get(this.pendingList));
      cells.set(this.pendingList, reference);
    }
    if (this.hasPendingReferences) scheduler.wakeAll(ThreadState.awaitingReferences);
  }
}
