import type { JavaClass } from "../runtime/java-class.ts";
import { detachDeadClasses } from "../runtime/unloading.ts";
import type { Vm } from "../vm.ts";
import type { CyclePhase } from "./collections.ts";
import { Card } from "./layout.ts";
import { evacuatingLoops, Fate } from "./loops/evacuating.ts";
import { Marking, type MarkingState } from "./marking.ts";
import type { Pacing } from "./pacing.ts";
import { RegionKind, regionStart } from "./regions.ts";

interface CycleState {
  marking: MarkingState | undefined;
  /** How often marking has tried to end. Each try may do twice the work of the last, so that one succeeds. */
  tries: number;
  /** The old regions that are yet to be emptied, the emptiest first. */
  chosen: number[];
  /** The live bytes that one collection takes from them. */
  mixedBytes: number;
  /** The regions whose cards do not yet tell where they refer to the chosen ones. */
  unremembered: number[];
}

const IDLE = (): CycleState => ({ marking: undefined, tries: 0, chosen: [], mixedBytes: 0, unremembered: [] });

/** The collection of the old regions, which goes through the phases of `CyclePhase` while the program runs. */
export class Cycle {
  private readonly vm: Vm;
  private readonly pacing: Pacing;
  private readonly state: CycleState;

  constructor(vm: Vm, pacing: Pacing) {
    this.vm = vm;
    this.pacing = pacing;
    this.state = vm.saved("collector.cycle", IDLE);
  }

  get phase(): CyclePhase {
    const { marking, unremembered, chosen } = this.state;
    return marking ? "marking" : unremembered.length > 0 ? "remembering" : chosen.length > 0 ? "evacuating" : "idle";
  }

  get chosen(): readonly number[] {
    return this.state.chosen;
  }

  /** About what the next collection copies out of old regions. */
  get mixedBytes(): number {
    return this.phase === "evacuating" ? this.state.mixedBytes : 0;
  }

  abandon(): void {
    Object.assign(this.state, IDLE());
  }

  /** Right after a young collection. */
  start(): void {
    this.abandon();
    this.state.marking = Marking.start(this.vm, false, false);
    new Marking(this.vm, this.state.marking).visitRoots();
  }

  /** Looks at about this many bytes. Says whether marking is ready to end. */
  step(bytes: number): boolean {
    const { marking } = this.state;
    if (marking) return new Marking(this.vm, marking).drain(bytes);
    this.remember(bytes);
    return false;
  }

  /** Right after a young collection. It gives up if much more than `bytes` is still unmarked, or gives the dead classes. */
  tryToEndMarking(bytes: number): JavaClass[] | undefined {
    const { vm, state, pacing } = this;
    const { regions } = vm.heap;
    const marking = new Marking(vm, state.marking as MarkingState);
    marking.visitRoots();
    marking.visitChangedObjects();
    if (!marking.drain(bytes * 2 ** state.tries++)) return undefined;
    marking.finish();
    state.marking = undefined;
    const dead = detachDeadClasses(vm);
    for (const index of vm.heap.oldRegions()) {
      if (regions.markedBytes[index] === 0) regions.release(index);
      else regions.forgetUnmarked(index);
    }
    const closed = regions.ofKinds(RegionKind.old).filter((index) => index !== vm.heap.state.currentOld);
    state.chosen = pacing.chooseRegions(regions, closed);
    state.mixedBytes = pacing.mixedBytes(state.chosen.reduce((sum, index) => sum + regions.markedBytes[index], 0));
    state.unremembered = state.chosen.length > 0 ? vm.heap.oldRegions() : [];
    return dead;
  }

  /** The old regions that the next collection empties. */
  takeChosen(): number[] {
    const { chosen, mixedBytes } = this.state;
    if (this.phase !== "evacuating") return [];
    let count = 0;
    for (let bytes = 0; count < chosen.length && bytes < mixedBytes; count++)
      bytes += this.vm.heap.regions.markedBytes[chosen[count]];
    return chosen.splice(0, count);
  }

  /** Sets the flags of cards anew, by a scan that has nothing to copy. */
  private remember(bytes: number): void {
    const { memory, heap } = this.vm;
    const { regions } = heap;
    const { unremembered, chosen } = this.state;
    const loops = evacuatingLoops(memory, undefined);
    regions.attendToNothing();
    regions.attend(heap.youngRegions(), Fate.staysYoung);
    regions.attend(chosen, Fate.staysChosen);
    for (let left = bytes; left > 0 && unremembered.length > 0; ) {
      const index = unremembered.pop() as number;
      memory.setCards(regionStart(index), regions.tops[index], Card.dirty);
      loops.scanCards(regionStart(index), regions.tops[index], regions.soleObject(index), Card.dirty, 0);
      left -= regions.usedBytes(index);
    }
  }
}
