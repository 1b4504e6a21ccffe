import type { Vm } from "../vm.ts";
import { Copies } from "./copies.ts";
import { objectBytes } from "./heap.ts";
import {
  ATTENTION,
  CARD_SHIFT,
  CARDS,
  Card,
  NULL,
  REFERENT_OFFSET,
  REGION_BYTES,
  REGION_SHIFT,
  type Ref,
  Register,
} from "./layout.ts";
import { type EvacuatingLoops, type Evacuator, evacuatingLoops, Fate, FORWARDED } from "./loops/evacuating.ts";
import type { Tracer } from "./references.ts";
import { RegionKind, type Regions, regionOf, regionStart } from "./regions.ts";
import { forEachOuterSlot, forEachRootOfThreads } from "./roots.ts";

export interface EvacuationPlan {
  /** The old regions to empty, besides the young ones. */
  readonly emptied: readonly number[];
  /** Those that later collections will empty. */
  readonly chosen: readonly number[];
  readonly survivorBytes: number;
  readonly isMarking: boolean;
  /**
   * For when classes have gained fields: the old sizes, by the classes' records. Then every object is copied. The
   * records have the new sizes already, so a copy takes too much along, which is cleared.
   */
  readonly oldSizes?: ReadonlyMap<number, number>;
}

/** Not for ever, because only marking clears an old weak reference, and it takes all that is young for alive. */
const YOUNG_BUFFER_COLLECTIONS = 8;

/** One pass of Cheney's algorithm: copies what is alive out of some regions, and frees them. */
export class Evacuation implements Evacuator, Tracer {
  private readonly vm: Vm;
  private readonly plan: EvacuationPlan;
  private readonly i32: Int32Array;
  private readonly u8: Uint8Array;
  private readonly regions: Regions;
  private readonly loops: EvacuatingLoops;
  private readonly young: Copies;
  private readonly old: Copies;
  private readonly eden: readonly number[];
  private readonly unscannedHumongous: number[] = [];
  /** At their new addresses. Absent once all count as strong. */
  private discovered: number[] | undefined = [];

  constructor(vm: Vm, plan: EvacuationPlan) {
    const { memory, heap } = vm;
    const { regions } = heap;
    this.vm = vm;
    this.plan = plan;
    this.i32 = memory.i32;
    this.u8 = memory.u8;
    this.regions = regions;
    this.loops = evacuatingLoops(memory, this);
    this.young = new Copies(memory, regions, RegionKind.survivor, Register.youngCopies, !plan.oldSizes);
    this.old = new Copies(memory, regions, RegionKind.old, Register.oldCopies, !plan.oldSizes);
    this.eden = regions.ofKinds(RegionKind.eden);
  }

  /** Gives the bytes that it has copied. */
  run(): number {
    const { vm, regions, plan } = this;
    const { state } = vm.heap;
    const emptied = [...this.eden, ...regions.ofKinds(RegionKind.survivor), ...plan.emptied];
    const humongous = plan.oldSizes ? regions.ofKinds(RegionKind.humongous) : [...state.youngHumongous.keys()];
    regions.attendToNothing();
    regions.attend(emptied, Fate.promoted);
    regions.attend(this.eden, Fate.copied);
    regions.attend(humongous, Fate.unreached);
    regions.attend(plan.chosen, Fate.staysChosen);
    const staying = regions.ofKinds(RegionKind.old, RegionKind.humongous).filter((index) => !this.isCollected(index));
    if (state.currentOld >= 0 && !this.isCollected(state.currentOld)) this.old.open(state.currentOld);

    // The cards come first, so that no flag that a new copy sets is reset.
    const flags = plan.emptied.length > 0 ? Card.dirty | Card.remembered : Card.dirty;
    for (const index of staying)
      this.loops.scanCards(regionStart(index), regions.tops[index], regions.soleObject(index), flags, this.cleanCard);
    this.updateOuterSlots();
    for (const handle of vm.handles.live) if (!handle.weak) handle.reference = this.placeOf(handle.reference);
    this.drain();
    vm.references.process(this, this.discovered ?? []);
    for (const handle of vm.handles.live)
      if (handle.weak) handle.reference = this.isAlive(handle.reference) ? this.placeOf(handle.reference) : NULL;

    this.young.recordTop();
    this.old.recordTop();
    for (const index of humongous) {
      if (regions.attention[index] !== Fate.staysYoung) state.youngHumongous.delete(index);
    }
    for (const index of [...emptied, ...humongous]) if (this.isCollected(index)) regions.release(index);
    state.currentOld = this.old.filled.at(-1) ?? -1;
    return this.young.bytes + this.old.bytes;
  }

  forward(object: number): number {
    const { i32 } = this;
    const type = i32[object >> 2];
    if (type & FORWARDED) return type - FORWARDED;
    if (this.fateOf(object) === Fate.unreached) return this.reachHumongous(object);
    const bytes = objectBytes(i32, object);
    const copy = this.copiesFor(object, bytes).take(bytes);
    const copied = this.plan.oldSizes?.get(type) ?? bytes;
    for (let word = 0; word < bytes >> 2; word++)
      i32[(copy >> 2) + word] = word < copied >> 2 ? i32[(object >> 2) + word] : 0;
    i32[object >> 2] = copy + FORWARDED;
    return copy;
  }

  meetReference(object: number): void {
    if (this.discovered && !this.vm.references.holdsStrongly(object, false)) this.discovered.push(object);
    else this.keep(object + REFERENT_OFFSET);
  }

  isAlive(object: Ref): boolean {
    return this.fateOf(object) < Fate.copied || (this.i32[object >> 2] & FORWARDED) !== 0;
  }

  keep(slot: number): void {
    const object = this.placeOf(this.i32[slot >> 2] as Ref);
    this.i32[slot >> 2] = object;
    this.u8[CARDS + (slot >> CARD_SHIFT)] |= this.fateOf(object);
  }

  drainStrongly(): void {
    this.discovered = undefined;
    this.drain();
  }

  /** An unmounted thread is treated as an old object is: it keeps what it refers to, and its flag serves as its card. */
  private updateOuterSlots(): void {
    const { vm, plan, i32 } = this;
    const update = (slot: number): void => {
      const object = i32[slot >> 2];
      if (this.fateOf(object) >= Fate.copied) i32[slot >> 2] = this.forward(object);
    };
    const threads = vm.threads.all();
    forEachOuterSlot(
      vm,
      update,
      threads.filter(({ isUnmounted }) => !isUnmounted),
    );
    const movesOld = plan.emptied.length > 0 || plan.oldSizes !== undefined;
    for (const thread of threads) {
      if (!thread.isUnmounted || (!movesOld && thread.get("holdsOnlyOld"))) continue;
      let holdsYoung = false;
      forEachRootOfThreads(vm, [thread], (slot) => {
        update(slot);
        holdsYoung ||= this.fateOf(i32[slot >> 2]) === Fate.staysYoung;
      });
      thread.set("holdsOnlyOld", Number(!holdsYoung));
    }
  }

  private get cleanCard(): number {
    return this.plan.isMarking ? Card.cleaned : 0;
  }

  private fateOf(object: number): number {
    return this.u8[ATTENTION + (object >> REGION_SHIFT)];
  }

  private isCollected(region: number): boolean {
    return this.regions.attention[region] >= Fate.copied;
  }

  private placeOf(object: Ref): Ref {
    return this.fateOf(object) >= Fate.copied ? (this.forward(object) as Ref) : object;
  }

  /** An array of primitives costs nothing to keep young, and a large buffer is then freed as soon as it dies. */
  private reachHumongous(object: number): number {
    const { youngHumongous } = this.vm.heap.state;
    const region = regionOf(object);
    const age = youngHumongous.get(region) ?? YOUNG_BUFFER_COLLECTIONS;
    const staysYoung = age < YOUNG_BUFFER_COLLECTIONS && this.vm.objects.classOf(object as Ref).component?.isPrimitive;
    this.regions.attention[region] = staysYoung ? Fate.staysYoung : Fate.ignored;
    if (staysYoung) youngHumongous.set(region, age + 1);
    else this.unscannedHumongous.push(object);
    return object;
  }

  /** With room for the object. Once the survivor regions are full, the rest of eden is promoted. */
  private copiesFor(object: number, bytes: number): Copies {
    const { young, old, regions } = this;
    if (this.fateOf(object) === Fate.copied) {
      if (young.fits(bytes)) return young;
      if (young.filled.length * REGION_BYTES < this.plan.survivorBytes) {
        regions.attend([young.open()], Fate.staysYoung);
        return young;
      }
      regions.attend(this.eden, Fate.promoted);
    }
    if (!old.fits(bytes)) old.open();
    return old;
  }

  private drain(): void {
    const { young, old, loops, regions } = this;
    for (;;) {
      const hadYoung = young.scan(loops.scanYoung);
      if (old.scan(loops.scanOld) || hadYoung) continue;
      const object = this.unscannedHumongous.pop();
      if (object === undefined) return;
      this.vm.memory.setCards(object, regions.tops[regionOf(object)], 0);
      loops.scanOld(object, object + 1);
    }
  }
}
