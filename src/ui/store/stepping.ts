import type { ProgramCommand, StepFilters, StepKind, ThreadId } from "../../protocol/index.ts";
import { DEFAULT_STEP_FILTERS } from "../workspace/manifest.ts";
import { programLine } from "./breakpoints.ts";
import { stepFiltersOf } from "./launch.ts";
import { usePreferences } from "./preferences.ts";
import type { Slice } from "./state.ts";

/** The panels keep the last pause for this long, so that they do not blink at each step. */
const LINGER_MS = 300;

export interface SteppingSlice {
  stepFilters: StepFilters;
  /** The program steps by itself. */
  playing: boolean;
  /** Sends a command that sets the program moving. */
  depart(command: ProgramCommand): void;
  pauseProgram(): void;
  resume(): void;
  step(kind: StepKind, options?: { intoJdk?: boolean; thread?: ThreadId }): void;
  /** The line is the editor's. */
  runTo(path: string, line: number): void;
  setStepFilters(filters: StepFilters): void;
  /** Steps on until a breakpoint, the end, or any other command. Where no program runs, it first starts one. */
  play(): Promise<void>;
}

export const steppingSlice: Slice<SteppingSlice> = ({ set, get, subscribe }) => {
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** Play has made a step, so the pause is not the one that it starts from. */
  let underWay = false;

  subscribe(({ playing, phase, pause }, before) => {
    if (!playing) clearTimeout(timer);
    else if (phase === "idle" && before.phase !== "idle") set({ playing: false });
    else if (phase === "paused" && pause !== before.pause) {
      clearTimeout(timer);
      if (underWay && (pause?.reason !== "step" || pause.breakpoints.length > 0)) set({ playing: false });
      else timer = setTimeout(playStep, 1000 / usePreferences.getState().stepsPerSecond);
    }
  });

  function move(command: ProgramCommand, playing = false): void {
    if (get().phase === "paused") depart(command, playing);
  }

  function depart(command: ProgramCommand, playing = false): void {
    set({ phase: "running", playing });
    get().post(command);
    const { pause } = get();
    setTimeout(() => {
      if (get().phase !== "running" || get().pause !== pause) return;
      get().clearStack();
      set({ pause: undefined });
    }, LINGER_MS);
  }

  function step(kind: StepKind, options: Parameters<SteppingSlice["step"]>[1] = {}, playing = false): void {
    const thread = get().selected?.thread ?? get().pause?.thread;
    if (thread !== undefined) move({ type: "step", kind, thread, ...options }, playing);
  }

  function playStep(): void {
    underWay = true;
    step("into", {}, true);
  }

  return {
    stepFilters: DEFAULT_STEP_FILTERS,
    playing: false,

    depart,

    pauseProgram() {
      set({ playing: false });
      if (get().phase !== "paused" || get().pause?.othersRun) get().post({ type: "pause" });
    },

    resume: () => move({ type: "resume" }),

    step: (kind, options) => step(kind, options),

    runTo(path, line) {
      const place = programLine(get(), path, line);
      if (!place) throw new Error("The running program does not have this line yet. Apply the edits, or restart it.");
      move({ type: "runTo", ...place });
    },

    setStepFilters(filters) {
      set({ stepFilters: filters });
      get().post({ type: "setStepFilters", filters: stepFiltersOf(get()) });
    },

    async play() {
      underWay = false;
      set({ playing: true });
      if (get().phase === "idle") await get().start("debug");
      else if (get().phase === "paused") playStep();
      else get().post({ type: "pause" });
    },
  };
};
