import type { Moment, RecordingStatus, StepKind, TravelCommand } from "../../protocol/index.ts";
import { classesBefore } from "../classes/history.ts";
import { logBefore } from "../console/log.ts";
import { eventsBefore } from "../events/log.ts";
import type { AppState, Slice } from "./state.ts";

export interface RecordingSlice {
  /** That of a debug run, which outlasts the program's end. */
  recording: RecordingStatus | undefined;
  /** The program is on its way to another moment. `done` goes from 0 to 1, where that takes long. */
  journey: { done?: number } | undefined;
  travel(command: TravelCommand): void;
  /** As `travel`, but one that comes during a journey waits for that, and only the last is made. */
  goTo(to: Moment, options?: { inProgram: boolean }): void;
  stepBack(kind: StepKind): void;
  /** Makes a change to the program. In the past it asks first, as that drops the recorded future. */
  afterWarning(change: () => unknown): Promise<void>;
  applyRecording(recording: RecordingStatus): void;
  /** Forgets all that happened from these ticks on. */
  applyFork(ticks: number): void;
}

export const canTravel = ({ recording, phase }: AppState): boolean =>
  recording !== undefined && phase !== "compiling" && phase !== "starting";

export const inPast = ({ recording }: AppState): boolean => recording?.inPast === true;

/** What has these ticks or more has not happened yet. */
export const aheadFrom = ({ recording }: AppState): number => (recording?.inPast ? recording.now.ticks : Infinity);

export const recordingSlice: Slice<RecordingSlice> = ({ set, get, subscribe }) => {
  let next: TravelCommand | undefined;

  subscribe(({ phase, journey }) => {
    if (!journey || phase === "running") return;
    set({ journey: undefined });
    // The pause is drawn first, so that the panels follow a drag.
    queueMicrotask(async () => {
      await get().pauseShown();
      if (next && get().outcome?.kind !== "stopped") get().travel(next);
      next = undefined;
    });
  });

  return {
    recording: undefined,
    journey: undefined,

    travel(command) {
      next = undefined;
      if (!canTravel(get()) || !get().revive()) return;
      get().depart(command);
      set({ journey: {}, waitingForInput: false });
    },

    goTo(to, options) {
      const command: TravelCommand = { type: "travel", to, ...options };
      if (get().journey) next = command;
      else get().travel(command);
    },

    stepBack(kind) {
      const { selected, pause, phase, recording, travel } = get();
      const thread = selected?.thread ?? pause?.thread;
      if (phase === "paused" && thread !== undefined) travel({ type: "stepBack", kind, thread });
      else if (phase === "idle" && recording) travel({ type: "travel", to: recording.end, inProgram: true });
    },

    async afterWarning(change) {
      const agreed =
        !inPast(get()) ||
        (await get().confirm({
          title: "Start a new future?",
          message:
            "The program is in its past. Changing it here discards all that was recorded after this moment, with its output and input.",
          action: "Continue",
        }));
      if (!agreed) return;
      // The question has to close before the change can open a dialog of its own.
      if (get().dialog?.kind === "confirm") get().showDialog(undefined);
      await change();
    },

    applyRecording(recording) {
      const { origin } = get();
      const readsFile = origin?.run.stdin !== undefined && origin.overrides.stdin === undefined;
      set({ recording, inputEnded: readsFile || recording.inputEnded });
      get().followSwaps(recording.swaps);
    },

    applyFork(ticks) {
      const { log, classHistory, eventLog, framePops, heap } = get();
      set({
        log: logBefore(log, ticks),
        classHistory: classesBefore(classHistory, ticks),
        eventLog: eventsBefore(eventLog, ticks),
        framePops: framePops.filter(({ moment }) => (moment?.ticks ?? 0) < ticks),
        heap: { ...heap, collections: heap.collections.filter((collection) => (collection.ticks ?? 0) < ticks) },
        laterVersions: [],
      });
    },
  };
};
