/**
 * A launch to `debug` is recorded, and can be taken to any of its moments.
 *
 * What an `update` lists (output, class loads, logged events, collections, compilations) is sent once, when it first
 * happens, with its ticks. In the past, what has `ticks >= RecordingStatus.now.ticks` is still to come. Going forward
 * replays the recording and sends none of it again. `forked` takes it back for good.
 */
import type { ChildrenRef, StepKind, ThreadId } from "./debugging.ts";
import type { Request } from "./requests.ts";

/** A point between two bytecodes of the run. `ticks` places it on the timeline, and is a moment by itself. */
export interface Moment {
  ticks: number;
  /** How far the VM has come since that tick. Only the worker reads it. */
  place?: number[];
}

/**
 * Each is taken while the program runs, is paused, or has exited with `recorded`, and takes the place of one under way.
 * `paused` answers, with the reason `travel`, `step` or `breakpoint`; or `exited` does, at the end of a program
 * that has ended. Where there is nowhere to go, the program stays, and `PausedEvent.problem` says why. `pause` gives up
 * a search in the same way.
 */
export type TravelCommand =
  /** `inProgram` goes back from there to the last instruction of the program's own classes: the call that printed. */
  | { type: "travel"; to: Moment; inProgram?: boolean }
  /** Undoes a step: to the start of the line before, into the call that returned last, or out to before this call. */
  | { type: "stepBack"; kind: StepKind; thread: ThreadId; intoJdk?: boolean }
  /** To the last hit of a breakpoint, or else to the start. */
  | { type: "runBack" }
  /**
   * To just before the last write of a field, a static or an array's element, which is named as for `setVariable` and
   * has `Variable.traceable`. `PausedEvent.description` tells who wrote what.
   */
  | { type: "runBackToWrite"; target: { ref: ChildrenRef; index: number; raw?: boolean } };

export type RecordingCommand = TravelCommand | Request<keyof RecordingQueries>;

export type RecordingEvent =
  /** Now and then during a long journey. `done` goes from 0 to 1. */
  | { type: "travelling"; done: number }
  /**
   * The program was changed in the past, so all that had these ticks or more never happens. These change it: `input`,
   * `endOfInput`, `hotSwap`, `setVariable`, `dropFrame`, `forceReturn`, `throwException`, `freeze`, `collect`, a
   * `runCommand` that collects, and an evaluation with `keepEffects` that has any. Agents, the stress level and the
   * profiler belong to the present, and commands for them go there.
   */
  | { type: "forked"; ticks: number };

/** In every `update` of a recorded run. */
export interface RecordingStatus {
  /** Where `main` begins. Nothing earlier can be reached. */
  startTicks: number;
  /** As far as the program has ever got. */
  end: Moment;
  now: Moment;
  /** `now` is before `end`, so a change starts a new future. */
  inPast: boolean;
  /** At `now`: how many HotSwaps have been applied, and whether the user has ended standard input. */
  swaps: number;
  inputEnded: boolean;
  checkpoints: { count: number; bytes: number };
  /** What the user did to the program, oldest first: `Set total`, `HotSwap`. `input` is what was typed. */
  changes: { moment: Moment; text: string; input?: string }[];
}

export interface ThreadLane {
  name: string;
  /** One of the class library's own. */
  system: boolean;
  /** When it first ran, and when it ended. */
  startTicks: number;
  endTicks?: number;
  /** For each column, the share of its ticks that this thread ran, from 0 to 255. One that ran at all has 1 or more. */
  running: Uint8Array;
}

export interface RecordingQueries {
  /** The threads that lived in a stretch of the recording, oldest first. */
  lanes: {
    /** `edges` are the rising ticks at which the columns begin, and the last one ends. */
    params: { edges: number[]; most: number };
    result: { lanes: ThreadLane[]; omitted: number };
  };
  /**
   * For `Launch.replay`: the inputs and changes up to this moment, with a version, to be compressed. It holds neither the
   * launch's classes nor its files or settings.
   */
  exportRecording: { params: null; result: Uint8Array };
}
