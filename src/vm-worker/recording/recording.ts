import { bisector } from "d3-array";
import type { Moment } from "../../protocol/index.ts";
import type { Vm } from "../vm.ts";
import { compareMoments, isBefore } from "./moment.ts";
import { SharedBytes, type Sized } from "./pages.ts";

/** A VM with its files and its place on the tape. */
export interface Replica {
  readonly vm: Vm;
  /** How far it has read or written the tape. */
  readonly tapeOffset: number;
  /** It may take up to `plainBytes` more, to be quicker to restore. */
  snapshot(plainBytes?: number): Snapshot<this>;
  /** Nothing uses it any more. */
  discard(): void;
}

export interface Snapshot<Restored> {
  readonly moment: Moment;
  /** Those that another snapshot has too are the same objects. */
  readonly buffers: readonly Sized[];
  /** An estimate of all the rest. */
  readonly otherBytes: number;
  restore(): Restored;
}

/** A part of the run in which nothing but the tape steered the program, so that it replays from any of its snapshots. */
export interface Stretch<Restored> {
  readonly snapshots: Snapshot<Restored>[];
  /** Missing while it grows. */
  end?: Moment | undefined;
  /** It begins where the one before ends, with a change by the user between them. */
  readonly followsChange: boolean;
}

/** A part of a stretch, without its last moment. */
export interface Window<Restored> {
  readonly stretch: Stretch<Restored>;
  readonly from: Moment;
  readonly to: Moment;
}

const bisectTicks = bisector(({ ticks }: Moment) => ticks).right;

const FIRST_WINDOW_TICKS = 4000;
const WINDOW_GROWTH = 16;
/** Of the budget, for the snapshot next to the moment that is looked at. */
const NEAR_SHARE = 1 / 6;
/** Losing moments is worse than a longer way to them. */
const LOSS_WEIGHT = 8;

/** The snapshots of a run, thinned to a budget. */
export class Recording<Restored> {
  stretches: Stretch<Restored>[] = [];
  private readonly budget: () => number;
  private readonly shared = new SharedBytes();
  private otherBytes = 0;
  private near: Snapshot<Restored> | undefined;
  /** How long the program had run by then. A tick's time varies a hundredfold, and it is time that a journey costs. */
  private readonly work: { readonly ticks: number; readonly ms: number }[] = [{ ticks: 0, ms: 0 }];

  constructor(budget: () => number) {
    this.budget = budget;
  }

  get bytes(): number {
    return this.shared.total + this.otherBytes;
  }

  get count(): number {
    return this.stretches.reduce((sum, { snapshots }) => sum + snapshots.length, 0);
  }

  /** The one that grows, if any does. */
  get open(): Stretch<Restored> | undefined {
    const last = this.stretches.at(-1);
    return last?.end ? undefined : last;
  }

  /** `ms` is the running time since the last call. */
  noteWork(ticks: number, ms: number): void {
    const last = this.work[this.work.length - 1];
    if (ticks > last.ticks) this.work.push({ ticks, ms: last.ms + ms });
  }

  begin(snapshot: Snapshot<Restored>, followsChange: boolean): void {
    const stretch = { snapshots: [], followsChange };
    this.stretches.push(stretch);
    this.add(stretch, snapshot);
  }

  add({ snapshots }: Stretch<Restored>, snapshot: Snapshot<Restored>): void {
    snapshots.splice(snapshots.findLastIndex(({ moment }) => !isBefore(snapshot.moment, moment)) + 1, 0, snapshot);
    this.shared.add(snapshot.buffers);
    this.otherBytes += snapshot.otherBytes;
    if (this.bytes > this.budget() && snapshot !== this.near) this.dropNear();
    while (this.bytes > this.budget() && this.thin(snapshot));
  }

  /** One that every step back from here is going to restore. It takes the place of the last of its kind. */
  addNear(stretch: Stretch<Restored>, take: (plainBytes: number) => Snapshot<Restored>): void {
    this.dropNear();
    this.near = take(this.budget() * NEAR_SHARE);
    this.add(stretch, this.near);
  }

  /** Ends the stretch there, and forgets all that comes later. */
  cut(last: Stretch<Restored>, end: Moment): void {
    for (const stretch of this.stretches.slice(this.stretches.indexOf(last))) {
      for (const snapshot of [...stretch.snapshots])
        if (stretch !== last || isBefore(end, snapshot.moment)) this.remove(stretch, snapshot);
    }
    last.end = end;
    this.work.length = this.work.findLastIndex(({ ticks }) => ticks <= end.ticks) + 1;
  }

  /** The moment, or else the nearest that can be reached: before it, if there is one. */
  locate(moment: Moment): { stretch: Stretch<Restored>; moment: Moment } {
    const stretch = this.stretches.findLast((each) => !isBefore(moment, startOf(each)));
    if (!stretch) return { stretch: this.stretches[0], moment: startOf(this.stretches[0]) };
    return { stretch, moment: stretch.end && isBefore(stretch.end, moment) ? stretch.end : moment };
  }

  /** Ever larger, and ever earlier, for a search whose answer is likely to be near. */
  *windowsBefore(moment: Moment): Generator<Window<Restored>> {
    let size = FIRST_WINDOW_TICKS;
    for (const stretch of this.stretches.toReversed()) {
      for (let to = stretch.end && !isBefore(moment, stretch.end) ? stretch.end : moment; ; size *= WINDOW_GROWTH) {
        const base = stretch.snapshots.findLast((each) => isBefore(each.moment, to))?.moment;
        if (!base) break;
        const from = to.ticks - base.ticks <= 2 * size ? base : { ticks: to.ticks - size };
        yield { stretch, from, to };
        to = from;
      }
    }
  }

  /** Whether some of the run between the two cannot be reached. */
  hasGapBetween(from: Moment, to: Moment): boolean {
    return this.stretches.some((each, index) => {
      const [end, start] = [this.stretches[index - 1]?.end, startOf(each)];
      if (!end || !isBefore(from, start) || isBefore(to, start)) return false;
      return !each.followsChange && compareMoments(end, start) !== 0;
    });
  }

  private dropNear(): void {
    const { near } = this;
    // The first of a stretch is the only way to the moments after it.
    const owner = near && this.stretches.find(({ snapshots }) => snapshots.indexOf(near) > 0);
    if (owner) this.remove(owner, near);
  }

  /** Gives up the snapshot that is missed least, and tells whether there was one. */
  private thin(kept: Snapshot<Restored>): boolean {
    let least: { cost: number; stretch: Stretch<Restored>; snapshot: Snapshot<Restored> } | undefined;
    for (const [rank, stretch] of this.stretches.entries()) {
      const { end, followsChange } = stretch;
      // The near one is soon gone, so it stands in for no neighbour.
      const snapshots = stretch.snapshots.filter((each, index) => each !== this.near || index === 0);
      for (const [index, snapshot] of snapshots.entries()) {
        const next = snapshots.at(index + 1)?.moment ?? end;
        if (snapshot === kept || (!next && index === 0)) continue;
        const span =
          (next ? this.msAt(next) : 2 * this.msAt(snapshot.moment)) -
          this.msAt(snapshots[Math.max(0, index - 1)].moment);
        const isLastResort = index === 0 && (rank === 0 || followsChange);
        const cost = isLastResort ? 2 ** 52 + rank : index === 0 ? span * LOSS_WEIGHT : span;
        if (!least || cost < least.cost) least = { cost, stretch, snapshot };
      }
    }
    if (least) this.remove(least.stretch, least.snapshot);
    return least !== undefined;
  }

  private msAt({ ticks }: Moment): number {
    const index = bisectTicks(this.work, ticks);
    const [before, after] = [this.work[index - 1], this.work.at(index)];
    if (!after) return before.ms;
    return before.ms + ((after.ms - before.ms) * (ticks - before.ticks)) / (after.ticks - before.ticks);
  }

  private remove(stretch: Stretch<Restored>, snapshot: Snapshot<Restored>): void {
    stretch.snapshots.splice(stretch.snapshots.indexOf(snapshot), 1);
    if (stretch.snapshots.length === 0) this.stretches = this.stretches.filter((each) => each !== stretch);
    if (snapshot === this.near) this.near = undefined;
    this.shared.remove(snapshot.buffers);
    this.otherBytes -= snapshot.otherBytes;
  }
}

export function startOf<Restored>({ snapshots }: Stretch<Restored>): Moment {
  return snapshots[0].moment;
}
