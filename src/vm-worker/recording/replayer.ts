import type { Moment } from "../../protocol/index.ts";
import type { RunStatus } from "../vm.ts";
import { hasReached, isBefore, runToward } from "./moment.ts";
import type { Recording, Replica, Stretch } from "./recording.ts";
import { ASTRAY } from "./tape.ts";

/** Long work. Between two of its steps the worker may hear from the page, and give it up. */
export type Journey<Result> = Generator<void, Result, void>;

const SLICE_TICKS = 200_000;
/** A snapshot this far before a moment makes the steps back from it quick. */
const NEAR_TICKS = 100_000;
/** On a longer way, snapshots are left behind this often. */
const WAYSIDE_MS = 2000;

/** Brings replicas to the moments of a recording. */
export class Replayer<Restored extends Replica> {
  readonly recording: Recording<Restored>;
  /** How far the latest leg has come, from 0 to 1. */
  done = 0;

  constructor(recording: Recording<Restored>) {
    this.recording = recording;
  }

  /** A new replica, which no agent watches. */
  *reach(stretch: Stretch<Restored>, moment: Moment): Journey<Restored> {
    const base = stretch.snapshots.findLast((each) => !isBefore(moment, each.moment)) ?? stretch.snapshots[0];
    if (!base) throw new Error("That part of the recording has made room for another.");
    const replica = base.restore();
    const { state } = replica.vm.scheduler;
    if (moment.ticks - state.ticks > 3 * NEAR_TICKS) {
      let dueMs = performance.now() + WAYSIDE_MS;
      const isKept = (): boolean => stretch.snapshots.length > 0;
      yield* this.advance(replica, { ticks: moment.ticks - NEAR_TICKS }, () => {
        this.done = (state.ticks - base.moment.ticks) / (moment.ticks - base.moment.ticks);
        if (performance.now() < dueMs || moment.ticks - state.ticks < 10 * NEAR_TICKS || !isKept()) return;
        this.recording.add(stretch, replica.snapshot());
        dueMs = performance.now() + WAYSIDE_MS;
      });
      if (isKept()) this.recording.addNear(stretch, (plainBytes) => replica.snapshot(plainBytes));
    }
    yield* this.advance(replica, moment);
    return replica;
  }

  /** It stops early where an agent pauses the VM. */
  *advance(replica: Replica, moment: Moment, afterSlice?: () => void, sliceTicks = SLICE_TICKS): Journey<void> {
    yield* this.drive(
      replica,
      () => hasReached(replica.vm, moment),
      () => {
        const status = runToward(replica.vm, moment, sliceTicks);
        afterSlice?.();
        return status;
      },
    );
  }

  /** Asks before each bytecode. */
  *stepUntil(replica: Replica, isThere: () => boolean): Journey<void> {
    yield* this.drive(replica, isThere, () => replica.vm.runUntil(SLICE_TICKS / 100, isThere));
  }

  private *drive(replica: Replica, isThere: () => boolean, run: () => RunStatus): Journey<void> {
    const { state } = replica.vm.scheduler;
    while (!isThere()) {
      const [offset, turns] = [replica.tapeOffset, state.turns];
      const { kind } = run();
      if (kind === "exited" || kind === "suspended") return;
      // A wait takes no time here: what ended it is on the tape.
      if (kind !== "running" && offset === replica.tapeOffset && turns === state.turns) throw new Error(ASTRAY);
      yield;
    }
  }
}
