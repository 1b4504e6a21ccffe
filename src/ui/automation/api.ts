/** `window.vitrine`, with which a test drives the page. Types only. docs/automation.md describes it. */
import type { BreakpointOptions } from "../../protocol/breakpoints.ts";
import type { Inlining, MethodControls } from "../../protocol/compiling.ts";
import type { SearchResult, SearchSettings } from "../../protocol/exploring.ts";
import type {
  ClassCount,
  Collection,
  CollectionRequest,
  HeapRegion,
  HeapStatus,
  HeldInstances,
  NativeMemoryCategory,
} from "../../protocol/heap.ts";
import type { GraphChanges, MethodName, Profile, ProfileSettings } from "../../protocol/profiling.ts";
import type { Moment } from "../../protocol/recording.ts";
import type { EventName } from "../../protocol/watching.ts";

export type { EventName, Moment, Profile, ProfileSettings };

/** Each call does what the page's own control does. A failure rejects with the message that the page shows. */
export interface Vitrine extends Debugging, Travel, Profiling, Heap, Compiling, Races {
  /** Replaces the workspace, without asking. Keys are paths. */
  open(files: Record<string, string | Uint8Array>): Promise<void>;
  /** A file of the workspace, such as one that the program wrote. */
  readFile(path: string): Promise<Uint8Array>;
  /** Sets these fields of the run configuration. One that is left out is cleared. */
  configure(settings: { classPath?: string; stdinFile?: string; release?: 17 | 25 }): Promise<void>;
  /** The release of the running program, or else of the next run, and why the automatic choice was not 17. */
  release(): Promise<{ release: 17 | 25; reason?: string }>;

  /** These, up to `endInput`, resolve when the program next stands still. */
  run(options?: Launch): Promise<State>;
  debug(options?: Launch): Promise<State>;
  resume(): Promise<State>;
  stepOver(): Promise<State>;
  stepInto(): Promise<State>;
  stepOut(): Promise<State>;
  stepInstruction(): Promise<State>;
  pause(): Promise<State>;
  stop(): Promise<State>;
  /** Moves nothing. After a link was opened, it gives the shared moment. */
  state(): Promise<State>;
  /** Types a line, to which it adds the newline. */
  input(line: string): Promise<State>;
  endInput(): Promise<State>;

  /**
   * Writes these files, and applies the workspace's code to the running or paused program. A refusal leaves the program
   * as it was, and the files in the editor.
   */
  hotSwap(sources: Record<string, string | Uint8Array>): Promise<void>;

  /** This and `setEvents` hold for the running program, from when they resolve, and for the next. */
  setStress(level: 0 | 1 | 2 | 3 | "off", options?: HotSwapStress): Promise<void>;
  /** Switches on exactly these events, beside the stress level's. */
  setEvents(names: EventName[], options?: { logJdk?: boolean }): Promise<void>;
  events(): Promise<Events>;
  classes(): Promise<LoadedClass[]>;

  /** Flags a frame of the paused thread. Depth 0 is the top. */
  watchFrame(depth: number, action?: "log" | "pause"): Promise<void>;
  framePops(): Promise<FramePop[]>;

  /** Adds the file, and loads it at each start and into the running program. A path that ends in `.ts` is TypeScript. */
  loadAgent(agent: { source: string; path?: string; options?: string }): Promise<void>;
  unloadAgent(path?: string): Promise<void>;
  /** Calls the `env.onCommand` of the agent with this name. */
  sendToAgent(name: string, command: unknown): Promise<void>;
  /** What agents gave to `env.post` in this run: the last 10,000. */
  agentMessages(): Promise<{ name: string; message: unknown }[]>;
}

/** The selected frame is the paused thread's top one, until `selectFrame` or the user chooses another. */
export interface Debugging {
  /** Replaces the one on that line. `lambda` picks one of the line's lambdas, from 1, or with 0 its other code. */
  setBreakpoint(at: Place & Options & { lambda?: number }): Promise<void>;
  removeBreakpoint(at: Place): Promise<void>;
  addBreakpoint(breakpoint: Trigger & Options): Promise<void>;
  clearBreakpoints(): Promise<void>;
  setStepFilters(filters: { jdk?: boolean; classes?: string[] }): Promise<void>;
  runTo(at: Place): Promise<State>;

  /** Depth 0 is the top. The next step moves this thread. */
  selectFrame(depth: number, thread?: string): Promise<void>;
  /** In the selected frame, as `String.valueOf` gives it. Empty after a `void` call. */
  evaluate(expression: string, options?: { keepEffects?: boolean }): Promise<string>;
  setVariable(name: string, expression: string): Promise<State>;
  dropFrame(): Promise<State>;
  restartFrame(): Promise<State>;
  forceReturn(expression?: string): Promise<State>;
  throwException(expression: string): Promise<State>;
  freeze(thread: string, frozen?: boolean): Promise<void>;

  setWatches(expressions: string[]): Promise<void>;
  /** In the selected frame. Values are as in `Frame.variables`. */
  watches(): Promise<{ expression: string; value?: string; error?: string }[]>;
  pauseDetails(): Promise<PauseDetails>;
  /** What breakpoints have logged in this run, as far as the console keeps it. */
  breakpointLog(): Promise<string>;
}

/** A debug run's past. The steps back also work once the program has ended. Nothing here asks before a new future. */
export interface Travel {
  /** Step over, backwards. */
  stepBack(): Promise<State>;
  stepBackInto(): Promise<State>;
  stepBackOut(): Promise<State>;
  /** To the last hit of a breakpoint, or else to the start. */
  runBack(): Promise<State>;
  /** To just before the last write of `cart.total`, `shelves[i]`, or a field or static of the selected frame's class. */
  runBackToWrite(expression: string): Promise<State>;
  travelTo(moment: Moment | "start" | "present"): Promise<State>;
  timeline(): Promise<{ start: Moment; now: Moment; end: Moment; inPast: boolean }>;

  /** By default, these two hold the moment where a debug run is paused. `open` takes the file, named `*.zip`. */
  shareLink(options?: { moment?: boolean }): Promise<string>;
  shareFile(options?: { moment?: boolean }): Promise<Uint8Array>;
}

/** `file` is a path in the workspace, in a source JAR (`lib-sources.jar!/a/B.java`) or in the JDK (`JDK!/java/…`). */
export interface Place {
  file: string;
  line: number;
}

export type Options = Omit<BreakpointOptions, "id">;

/** A class's name may lack its package, and hold `*`. By default they stop at entry, a write and an uncaught throw. */
export type Trigger =
  | { kind: "method"; className: string; methodName: string; entry?: boolean; exit?: boolean }
  | { kind: "field"; className: string; fieldName: string; access?: boolean; modification?: boolean }
  | { kind: "class"; className: string }
  | { kind: "exception"; className?: string; caught?: boolean; uncaught?: boolean };

export interface PauseDetails {
  /** The name of the thread that paused. */
  thread: string;
  /** The program's own. */
  threads: { name: string; state: string; frozen: boolean }[];
  /** Each thread of a cycle waits for the next. */
  deadlocks: string[][];
  /** What hit, unless it was a line. */
  description?: string;
  /** Why a condition could not be evaluated. */
  problem?: string;
  /** What the last call returned during the step. */
  returned?: string;
}

/** The Profiler panel's controls. "The results" are those that it shows: the run's, up to now, or a snapshot's. */
export interface Profiling {
  /** Replaces the roots and options, at once in a profiled program. What is left out takes its default. */
  setProfiler(settings?: Partial<ProfileSettings>): Promise<void>;
  /** As `run`, and profiled from the start. */
  profile(options?: Launch): Promise<State>;
  /** These two add and remove the instrumentation of a running or paused program. */
  startProfiling(): Promise<void>;
  stopProfiling(): Promise<void>;
  resetProfile(): Promise<void>;
  profileResults(): Promise<Profile>;
  /** A node's index is its id. */
  callGraph(): Promise<Pick<GraphChanges, "nodes" | "edges">>;
  exportProfile(format: "json" | "speedscope" | "collapsed" | "trace"): Promise<string>;
  /** Saves the results in the workspace, and gives the file's path. */
  saveSnapshot(name?: string): Promise<string>;
  /** Shows a file of the workspace or, without a path, the run's results again. */
  showSnapshot(path?: string): Promise<void>;
  /** By default with the snapshot that was last saved or chosen, in ticks, and per call of a root. */
  compareProfiles(options?: { with?: string; clock?: "time" | "ticks"; perRootCall?: boolean }): Promise<Comparison>;
}

/** The Heap panel's controls, and the prompt. All but `heap` need a running or paused program. */
export interface Heap {
  /** `log` has the last 5,000 collections, oldest first. */
  heap(): Promise<HeapStatus & { log: Collection[] }>;
  heapRegions(): Promise<HeapRegion[]>;
  /** By default a full collection. */
  collectGarbage(kind?: CollectionRequest): Promise<Collection>;
  /** With the JDK's classes, after the user's. `growth` is since the one before. */
  histogram(): Promise<(ClassCount & { growth?: { count: number; bytes: number } })[]>;
  /** The strongly reachable instances of a class that is named as in the histogram, by their nearest root. */
  instances(className: string): Promise<HeldInstances[]>;
  nativeMemory(): Promise<NativeMemoryCategory[]>;
  /** An HPROF file. */
  dumpHeap(): Promise<Uint8Array>;
  /** What the command prints. */
  diagnosticCommand(line: string): Promise<string>;
}

/** The Compiler panel. A method is `shop.Cart.total` or, among overloads, with its descriptor: `shop.Cart.add(I)V`. */
export interface Compiling {
  /** What the panel shows, with the JDK's methods. */
  compiler(): Promise<CompilerReport>;
  /** At once, hot or not. By default at level 4. */
  compileMethod(method: string, level?: 1 | 2 | 3 | 4): Promise<MethodControls>;
  deoptimizeMethod(method: string): Promise<MethodControls>;
  deoptimizeAll(): Promise<void>;
  /** It is deoptimized too. */
  makeNotCompilable(method: string): Promise<MethodControls>;
  setInlining(method: string, inlining: Inlining): Promise<MethodControls>;
  clearMethodState(method: string): Promise<MethodControls>;
}

export interface Races {
  /** Runs the program under many thread schedules, until one fails. */
  explore(launch?: Launch, settings?: Partial<SearchSettings>): Promise<SearchResult>;
  stopExploring(): Promise<void>;
  /** Replays what was found, up to that step of its `turns`, or else to just before the first forced switch. */
  debugSchedule(at?: { thread: number; step: number }): Promise<State>;
}

export interface Change {
  before: number;
  after: number;
}

export interface MethodChange extends MethodName {
  calls: Change;
  self: Change;
  total: Change;
}

export interface Comparison {
  whole: Change;
  /** Those of either profile, by how much their own cost has changed. */
  methods: MethodChange[];
}

/** For one run. What is left out comes from the run configuration. */
export interface Launch {
  main?: string;
  release?: 17 | 25;
  /** JUnit's tests to run in place of a main class, with `-ea`: each is `shop.CartTest` or `shop.CartTest#total`. */
  tests?: string[];
  args?: string[];
  vmOptions?: string[];
  seed?: number;
  /** All of it, then end-of-file. */
  stdin?: string;
  /** Pauses after this many ticks, with the status "limit". */
  maxTicks?: number;
}

export interface State {
  status: "paused" | "exited" | "waitingForInput" | "limit";
  /** Standard output so far, as far as the console keeps it. */
  output: string;
  errorOutput: string;
  /** Missing where the program was stopped. */
  exitCode?: number;
  /** The paused thread's frames, top first. */
  frames: Frame[];
}

export interface Frame {
  class: string;
  method: string;
  /** -1 where it is not known. */
  line: number;
  /** Primitives and strings are as `String.valueOf` gives them, and other objects as the page shows them. */
  variables: Record<string, string>;
}

export interface HotSwapStress {
  hotswap?: 0 | 2 | 20 | 3 | 4 | 40;
  /** A class is redefined if its name contains this. By default, each of the program's own is. */
  tested?: string;
}

export interface Events {
  /** Those that are counted now. */
  enabled: EventName[];
  /** Exact, for the whole VM. */
  counts: Record<EventName, number>;
  /** The last 5,000, oldest first. */
  log: LoggedEvent[];
  /** How many came before those. */
  dropped: number;
  stress?: { level: number; hotswap: number; redefinitions: number; verdict: "passed" | "failed"; reason?: string };
}

export interface LoggedEvent {
  event: EventName;
  ticks: number;
  thread?: string;
  class?: string;
  method?: string;
  bci?: number;
  line?: number;
  detail?: string;
}

export interface LoadedClass {
  name: string;
  loader: string;
  thread?: string;
  origin?: string;
  size: number;
  /** It was loaded before the program's launch. */
  boot: boolean;
  /** Only where it has been unloaded since. */
  unloaded?: true;
}

export interface CompilerReport {
  mode: "interpreted" | "mixed" | "compiled";
  codeCache: { usedBytes: number; maxBytes: number };
  /** All that were ever compiled. `level` and `calls` are those of the best code in use: 0 and none without any. */
  methods: (MethodName & {
    level: number;
    compilations: number;
    calls: (MethodName & { depth: number; inlined: boolean; reason: string })[];
  })[];
  /** The last 5,000, oldest first. */
  deoptimizations: (MethodName & { level: number; ticks: number; cause: string; reason: string })[];
  queue: (MethodName & { level: number })[];
  refusals: (MethodName & { reason: string })[];
}

export interface FramePop {
  thread: string;
  class: string;
  method: string;
  /** From the stack's bottom, where `main` is 1. */
  height: number;
  byException: boolean;
  /** The returned value or the exception, as the page shows it. */
  value?: string;
}

declare global {
  interface Window {
    vitrine: Vitrine;
  }
}
