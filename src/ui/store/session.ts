import type { Launch, PausedEvent, ProgramCommand } from "../../protocol/index.ts";
import { messageOf } from "../format.ts";
import type { Ask, Program } from "../workers/program.ts";
import { checkedClassPath, codeOf } from "../workspace/class-path.ts";
import type { Files } from "../workspace/format.ts";
import { DEFAULT_RELEASE } from "../workspace/releases.ts";
import { programBreakpoints } from "./breakpoints.ts";
import { launchOf, type Origin, type Overrides, type Replay, sourcesOf, stepFiltersOf } from "./launch.ts";
import { canRun, chooseMainClass, hasOnlyTests } from "./main-class.ts";
import { withJUnitOf } from "./project.ts";
import type { Slice } from "./state.ts";

/** How long a stopped worker has to hand over its last output and files. */
const STOP_GRACE_MS = 1000;
/** The worker sends no update until the last is acknowledged, so this paces a flood of output. */
const UPDATE_PAUSE_MS = 30;
/** A spare boots once the run has had the processor to itself for this long, or has ended. */
const SPARE_DELAY_MS = 2000;

export type Phase = "idle" | "compiling" | "starting" | "running" | "paused";

export type Outcome =
  | { kind: "exited"; status: number }
  | { kind: "stopped" | "failed" | "compileErrors" }
  | { kind: "refused"; message: string };

export interface Failure {
  of: "program" | "compiler";
  message: string;
  detail?: string;
}

export interface SessionSlice {
  phase: Phase;
  mode: Launch["mode"];
  /** How the last run ended. */
  outcome: Outcome | undefined;
  /** A worker died. */
  failure: Failure | undefined;
  /** The present pause or, for a moment after the program moves on, the last. */
  pause: PausedEvent | undefined;
  /** The source path of each class of the last run. */
  sources: ReadonlyMap<string, string>;
  /** That of the last run. */
  origin: Origin | undefined;
  start(mode: Launch["mode"], overrides?: Overrides, replay?: Replay): Promise<void>;
  /** Takes up a recorded program again after its end, to travel. Whether there is a program now. */
  revive(): boolean;
  /** Starts the program, or the tests, of the present or last run again. */
  restart(): Promise<void>;
  stop(): Promise<void>;
  /** Ends any run and forgets it, with what it wrote. */
  resetSession(): void;
  showCompileErrors(): void;
  dismissFailure(): void;
  post(command: ProgramCommand): void;
  /** As `post` and `ask`, but a profiled or recorded program hears these two after its end too. */
  postToLast(command: ProgramCommand): void;
  askLast: Ask;
  ask: Ask;
}

/** A program is there to be asked. */
export const isLive = ({ phase }: Pick<SessionSlice, "phase">): boolean => phase === "running" || phase === "paused";

export const sessionSlice: Slice<SessionSlice> = ({ set, get, subscribe }) => {
  let program: Program | undefined;
  /** A program stays until the next start where its VM has a recording, or the rewritten bytecode of a profile. */
  let exited: Program | undefined;
  /** Settles when `program` has closed. */
  let closed = Promise.resolve();
  let onClosed = (): void => {};
  /** Rises with each start and stop, so that a start that was waiting knows that it is no longer wanted. */
  let attempt = 0;
  /** What a restart repeats, such as the tests or a failing schedule. */
  let lastOverrides: Overrides | undefined;
  let spareTimer: ReturnType<typeof setTimeout> | undefined;

  subscribe((state, before) => {
    if (state.breakpoints === before.breakpoints && state.muted === before.muted) return;
    program?.post({ type: "setBreakpoints", breakpoints: programBreakpoints(state) });
  });

  function end(outcome: Outcome | undefined): void {
    get().clearStack();
    // The next run may have code where this one had none.
    const statuses = new Map([...get().statuses].filter(([, { hits }]) => hits));
    set({ phase: "idle", outcome, pause: undefined, waitingForInput: false, statuses });
  }

  function close(): void {
    if (!program) return;
    if (program !== exited) {
      program.close();
      set({ recording: undefined });
    }
    program = undefined;
    onClosed();
    set({ vmProgress: undefined });
    prepareNextRun(0);
  }

  function forgetLastRun(): void {
    exited?.close();
    exited = undefined;
    get().resetConsole();
    get().resetWatching();
    get().resetProfiler();
    set({ statuses: new Map(), recording: undefined, origin: undefined });
  }

  function prepareNextRun(delay: number): void {
    clearTimeout(spareTimer);
    spareTimer = setTimeout(() => {
      if (get().outcome?.kind === "failed") return;
      get().prepareSpare();
      if (get().javac === "off") get().startJavac();
    }, delay);
  }

  function serve(next: Program): void {
    program = next;
    closed = new Promise((resolve) => {
      onClosed = resolve;
    });
  }

  function launch(request: Launch, files: Files): void {
    const launched = get().takeSpare(request.settings);
    let seen = files;
    serve(launched);
    launched.listener = (event) => {
      const state = get();
      const stopping = state.phase === "idle";
      if (event.type === "progress") return set({ vmProgress: event });
      if (state.phase === "starting" && (event.type === "update" || event.type === "paused")) {
        set({ phase: "running", vmProgress: undefined });
        prepareNextRun(SPARE_DELAY_MS);
      }
      switch (event.type) {
        case "update":
          state.applyUpdate(stopping ? { ...event, waitingForInput: false } : event);
          state.applyWatchingUpdate(event);
          if (event.tests) state.applyTestChanges(event.tests);
          if (event.recording) state.applyRecording(event.recording);
          if (event.profiler) state.applyProfilerUpdate(event.profiler);
          if (event.obsoleteFrames && !stopping) set({ obsoleteFrames: event.obsoleteFrames });
          setTimeout(() => launched.post({ type: "acknowledge" }), UPDATE_PAUSE_MS);
          break;
        case "breakpoints":
          if (!stopping) state.applyBreakpointStatuses(event.breakpoints);
          break;
        case "paused":
          if (stopping) break;
          set({ phase: "paused", pause: event, threads: event.threads });
          void state.showPause(event);
          break;
        case "travelling":
          if (state.journey) set({ journey: { done: event.done } });
          break;
        case "forked":
          state.applyFork(event.ticks);
          break;
        case "compileExpression":
          void state.compileExpression(event).then((answer) => program === launched && launched.post(answer));
          break;
        case "framePops":
          state.applyFramePops(event);
          break;
        case "hotSwapped":
          state.applyHotSwapped(event);
          break;
        case "rewrittenBytecode":
          set({ rewritten: event });
          break;
        case "agent":
          state.applyAgentOutcome(event);
          break;
        case "files":
          seen = state.applyProgramChanges(event, seen);
          break;
        case "exited":
          seen = state.applyProgramChanges(event, seen);
          end(event.status === undefined ? { kind: "stopped" } : { kind: "exited", status: event.status });
          if (state.profile || event.recorded) exited = launched;
          if (!event.recorded) set({ recording: undefined });
          close();
          break;
        case "failed":
          end({ kind: "failed" });
          set({ failure: { of: "program", message: event.message, detail: event.detail } });
          close();
          break;
      }
    };
    launched.post({ type: "launch", launch: request });
  }

  async function compileAndLaunch(
    wanted: () => boolean,
    overrides: Overrides | undefined,
    replay?: Replay,
  ): Promise<void> {
    await get().prepareBuild();
    if (!wanted()) return;
    const { run } = replay ?? get();
    const files = replay ? withJUnitOf(get(), replay.files) : get().files;
    checkedClassPath(files, run);
    const code = codeOf({ files, run });
    get().prepareSpare(overrides);
    const result = await get().compile(code, overrides?.release);
    if (!wanted()) return;
    if (!result) return end({ kind: "failed" });
    if (!canRun(get(), result, get().testing)) {
      end({ kind: "compileErrors" });
      return get().showCompileErrors();
    }

    if (!overrides && hasOnlyTests(get(), result)) return get().startTests(get().profiling ? "profile" : get().mode);

    const mainClass = await chooseMainClass(get(), result, overrides);
    if (!wanted()) return;
    if (!mainClass) return end(undefined);

    set({ sources: sourcesOf(result.classes) });
    get().beginVersions({ code, result });
    if (replay) await get().expectVersions(replay.swaps);
    if (!wanted()) return;

    const state = replay ? { ...get(), files, run, watching: replay.watching, agents: [] } : get();
    const request = launchOf(state, { files, result, mainClass }, overrides);
    if (replay) Object.assign(request, { replay: replay.recording, profiling: replay.profiling });
    const { watching } = state;
    // A recording holds the input itself, and ends at its own moment.
    const { maxTicks: _maxTicks, pauseAtStep: _pauseAtStep, ...kept } = overrides ?? {};
    const release = result.release ?? DEFAULT_RELEASE;
    const repeatable = { ...kept, main: mainClass, release, stdin: kept.stdin && "" };
    set({ origin: { files, run: state.run, watching, profiling: request.profiling, overrides: repeatable } });
    set({ phase: "starting", inputEnded: request.stdin !== undefined });
    launch(request, files);
    if (overrides?.stdin !== undefined && !replay) get().endInput(overrides.stdin);
  }

  return {
    phase: "idle",
    mode: "debug",
    outcome: undefined,
    failure: undefined,
    pause: undefined,
    sources: new Map(),
    origin: undefined,

    async start(mode, overrides, replay) {
      const stopped = get().stop();
      const mine = attempt;
      const wanted = (): boolean => mine === attempt;
      await stopped;
      if (!wanted()) return;
      forgetLastRun();
      // A shared run's input is in its recording, which a restart leaves behind.
      lastOverrides = replay ? overrides?.tests && { tests: overrides.tests } : overrides;
      get().beginTests(overrides?.tests);
      set({ phase: "compiling", mode, outcome: undefined, failure: undefined, edits: new Map() });
      if (get().bottomTab === "problems" || get().bottomTab === "breakpoints") get().showConsole("output");
      try {
        await compileAndLaunch(wanted, overrides, replay);
      } catch (error) {
        if (!wanted()) return;
        end({ kind: "refused", message: messageOf(error) });
        get().showConsole("output");
      }
    },

    restart() {
      const { profiling, mode, start, startProfiled } = get();
      return (profiling ? startProfiled : start)(mode, lastOverrides);
    },

    revive() {
      if (get().phase !== "idle") return true;
      if (!exited || program) return false;
      serve(exited);
      exited = undefined;
      set({ outcome: undefined });
      get().post({ type: "setBreakpoints", breakpoints: programBreakpoints(get()) });
      get().post({ type: "setStepFilters", filters: stepFiltersOf(get()) });
      return true;
    },

    async stop() {
      attempt++;
      if (get().phase !== "idle") end({ kind: "stopped" });
      if (!program) return;
      program.post({ type: "stop" });
      const timer = setTimeout(close, STOP_GRACE_MS);
      await closed;
      clearTimeout(timer);
    },

    resetSession() {
      attempt++;
      end(undefined);
      close();
      forgetLastRun();
      get().beginVersions(undefined);
      const { failure } = get();
      set({ edits: new Map(), sources: new Map(), failure: failure?.of === "compiler" ? failure : undefined });
    },

    showCompileErrors() {
      const { build } = get();
      get().showTab("problems");
      const first = build?.result.diagnostics.find(({ severity }) => severity === "error");
      // Whoever has typed on since is not taken away from there.
      const isUntouched = first?.path && codeOf(get()).get(first.path) === build?.code.get(first.path);
      if (first?.path && isUntouched) get().openFile(first.path, first.range?.caret);
    },

    dismissFailure: () => set({ failure: undefined }),

    post: (command) => program?.post(command),

    postToLast: (command) => (program ?? exited)?.post(command),

    askLast: (query, params) => exited?.ask(query, params) ?? get().ask(query, params),

    ask: (query, params) => program?.ask(query, params) ?? Promise.reject(new Error("No program is running.")),
  };
};
