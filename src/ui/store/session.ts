import type { Launch, PausedEvent, ProgramCommand } from "../../protocol/index.ts";
import { messageOf } from "../format.ts";
import type { Ask, Program } from "../workers/program.ts";
import { checkedClassPath, codeOf } from "../workspace/class-path.ts";
import type { Files } from "../workspace/format.ts";
import { programBreakpoints } from "./breakpoints.ts";
import { launchOf, type Overrides, sourcesOf } from "./launch.ts";
import { canRun, chooseMainClass, hasOnlyTests } from "./main-class.ts";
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
  start(mode: Launch["mode"], overrides?: Overrides): Promise<void>;
  /** Starts the program, or the tests, of the present or last run again. */
  restart(): Promise<void>;
  stop(): Promise<void>;
  /** Ends any run and forgets it, with what it wrote. */
  resetSession(): void;
  showCompileErrors(): void;
  dismissFailure(): void;
  post(command: ProgramCommand): void;
  /** As `post`, but a profiled program hears it after its end too. */
  postToLast(command: ProgramCommand): void;
  ask: Ask;
}

/** A program is there to be asked. */
export const isLive = ({ phase }: Pick<SessionSlice, "phase">): boolean => phase === "running" || phase === "paused";

export const sessionSlice: Slice<SessionSlice> = ({ set, get, subscribe }) => {
  let program: Program | undefined;
  /** A profiled program stays until the next start, as only its VM has the rewritten bytecode. */
  let exited: Program | undefined;
  /** Settles when `program` has closed. */
  let closed = Promise.resolve();
  let onClosed = (): void => {};
  /** Rises with each start and stop, so that a start that was waiting knows that it is no longer wanted. */
  let attempt = 0;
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
    if (program !== exited) program.close();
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
    set({ statuses: new Map() });
  }

  function prepareNextRun(delay: number): void {
    clearTimeout(spareTimer);
    spareTimer = setTimeout(() => {
      if (get().outcome?.kind === "failed") return;
      get().prepareSpare();
      if (get().javac === "off") get().startJavac();
    }, delay);
  }

  function launch(request: Launch, files: Files): void {
    const launched = get().takeSpare(request.settings);
    let seen = files;
    program = launched;
    closed = new Promise((resolve) => {
      onClosed = resolve;
    });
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
          state.applyProgramChanges(event, seen);
          end(event.status === undefined ? { kind: "stopped" } : { kind: "exited", status: event.status });
          if (state.profile) exited = launched;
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

  async function compileAndLaunch(wanted: () => boolean, overrides: Overrides | undefined): Promise<void> {
    await get().prepareBuild();
    if (!wanted()) return;
    const { files, run } = get();
    checkedClassPath(files, run);
    const code = codeOf(get());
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
    const request = launchOf(get(), { files, result, mainClass }, overrides);
    get().beginVersions({ code, result });
    set({ phase: "starting", inputEnded: request.stdin !== undefined });
    launch(request, files);
    if (overrides?.stdin !== undefined) get().endInput(overrides.stdin);
  }

  return {
    phase: "idle",
    mode: "debug",
    outcome: undefined,
    failure: undefined,
    pause: undefined,
    sources: new Map(),

    async start(mode, overrides) {
      const stopped = get().stop();
      const mine = attempt;
      const wanted = (): boolean => mine === attempt;
      await stopped;
      if (!wanted()) return;
      forgetLastRun();
      get().beginTests(overrides?.tests);
      set({ phase: "compiling", mode, outcome: undefined, failure: undefined, edits: new Map() });
      if (get().bottomTab === "problems" || get().bottomTab === "breakpoints") get().showConsole("output");
      try {
        await compileAndLaunch(wanted, overrides);
      } catch (error) {
        if (!wanted()) return;
        end({ kind: "refused", message: messageOf(error) });
        get().showConsole("output");
      }
    },

    restart() {
      const { profiling, mode, testing, testRun, start, startProfiled } = get();
      return (profiling ? startProfiled : start)(mode, testing ? { tests: testRun?.selectors } : undefined);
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

    ask: (query, params) => program?.ask(query, params) ?? Promise.reject(new Error("No program is running.")),
  };
};
