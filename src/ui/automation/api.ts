/** `window.vitrine`, with which a test drives the page. Types only. docs/automation.md describes it. */
import type { GraphChanges, MethodName, Profile, ProfileSettings } from "../../protocol/profiling.ts";
import type { EventName } from "../../protocol/watching.ts";

export type { EventName, Profile, ProfileSettings };

/** Each call does what the page's own control does. A failure rejects with the message that the page shows. */
export interface Vitrine extends Profiling {
  /** Replaces the workspace, without asking. Keys are paths. */
  open(files: Record<string, string | Uint8Array>): Promise<void>;
  setBreakpoint(at: { file: string; line: number }): Promise<void>;
  removeBreakpoint(at: { file: string; line: number }): Promise<void>;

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
