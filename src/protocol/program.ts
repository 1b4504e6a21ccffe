import type { Breakpoint } from "./breakpoints.ts";
import type { CompiledClass, FailedEvent, JavaRelease, ProgressEvent, WorkspaceFile } from "./common.ts";
import type { DebuggerCommand, DebuggerEvent, StepFilters } from "./debugging.ts";
import type { HotSwapCommand, HotSwappedEvent } from "./hotswap.ts";
import type { ProfilerUpdate, ProfileSettings, ProfilingCommand, RewrittenBytecodeEvent } from "./profiling.ts";
import type { RecordingCommand, RecordingEvent, RecordingStatus } from "./recording.ts";
import type { Request, VmQueries } from "./requests.ts";
import type { NamedMethod, TestChange } from "./testing.ts";
import type { UserAgent, Watching, WatchingCommand, WatchingEvent, WatchingUpdate } from "./watching.ts";

export type ProgramCommand =
  /**
   * The first command: download and boot, ahead of the launch. `imageUrl` is the absolute URL of the runtime image's
   * folder. `settings` are a guess at the launch's; where they differ, the launch boots again.
   */
  | { type: "boot"; imageUrl: string; settings: VmSettings }
  /** Once a worker. It may be sent before `ready`. */
  | { type: "launch"; launch: Launch }
  /** Text for standard input, as typed: the page adds the newline and echoes it. */
  | { type: "input"; text: string }
  | { type: "endOfInput" }
  /** The page has drawn the last `update`, and takes another. */
  | { type: "acknowledge" }
  /** Ends the program where it stands, without shutdown hooks. `exited` answers, with what it wrote. */
  | { type: "stop" }
  | DebuggerCommand
  | HotSwapCommand
  | ProfilingCommand
  | Request<keyof VmQueries>
  | RecordingCommand
  | WatchingCommand;

/** What the class library freezes while it boots. */
export interface VmSettings {
  /** That of the image, which no launch can change. Missing for 17. */
  release?: JavaRelease;
  /** Workspace paths of JARs. The class path is the launch's classes, these, and the workspace (for resources). */
  jars: string[];
  /** Folders of the workspace that follow the JARs, such as `src/main/resources`. */
  folders?: string[];
  /** As `java` takes them: `-ea`, `-Xmx64m`, `-Dkey=value`. An unknown one is answered with `failed`. */
  vmOptions: string[];
  /** The thread schedule; by default the VM's own. */
  seed?: number;
  /** What is watched from the VM's start. By default, nothing. */
  watching?: Watching;
  /** The user's agents, loaded before the VM starts. None runs before the launch, so such a VM does not boot ahead. */
  agents?: UserAgent[];
}

export interface Launch {
  /** `run` ignores breakpoints, and can still be paused and stepped. `debug` pauses at `main` where there is none. */
  mode: "run" | "debug";
  settings: VmSettings;
  /** A binary name. */
  mainClass: string;
  args: string[];
  /** In a run of tests, the methods that count as the program's start in place of `main`. */
  tests?: NamedMethod[];
  classes: CompiledClass[];
  /** The working folder's content. */
  files: WorkspaceFile[];
  /** The path of one of `files`, which is then all of standard input. */
  stdin?: string;
  breakpoints: Breakpoint[];
  stepFilters?: StepFilters;
  /** Pauses once, with the reason `limit`, when this many ticks have passed since the launch. */
  maxTicks?: number;
  /** With `--schedule`: pauses before that step of that thread. Breakpoints wait until then. */
  pauseAtStep?: { thread: number; step: number };
  /** Profiles from the start. Settings that are refused leave it off, and are answered as `setProfiling`'s. */
  profiling?: ProfileSettings;
  /**
   * What `exportRecording` gave after an equal launch to `debug`. The program runs to that moment, and pauses with the
   * reason `travel`. Where it cannot be followed so far, as on another runtime image, `PausedEvent.problem` says so.
   */
  replay?: Uint8Array;
  /** The most that the recording's checkpoints and inputs may take. By default, 256 MB. */
  recordingBytes?: number;
}

export type ProgramEvent =
  | ProgressEvent
  /** Booted, and waiting for the launch. Not sent where the launch came first. */
  | { type: "ready" }
  | UpdateEvent
  /** Sent where files changed: before `paused`, and when the program begins to wait for input. */
  | ({ type: "files" } & FileChanges)
  | ExitedEvent
  | FailedEvent
  | DebuggerEvent
  | HotSwappedEvent
  | RecordingEvent
  | RewrittenBytecodeEvent
  | WatchingEvent;

/**
 * Sent when something changed and the last update was acknowledged. One more goes just before `paused`, `exited` and
 * `failed` without waiting, so that no output arrives after them. Every update may be acknowledged.
 */
export interface UpdateEvent extends WatchingUpdate {
  type: "update";
  /** Output that the page was too slow for, both streams together. It came just before `output`. */
  dropped: { lines: number; characters: number };
  output: OutputChunk[];
  /** A thread waits to read standard input, and none is there. */
  waitingForInput: boolean;
  counters: Counters;
  profiler?: ProfilerUpdate;
  recording?: RecordingStatus;
  tests?: TestChange[];
}

/** Any run of text: it need not end a line. */
export interface OutputChunk {
  /** `debugger` is what breakpoints log. Only a debug run echoes `stdin`, so that the text has its moment. */
  stream: "stdout" | "stderr" | "debugger" | "stdin";
  text: string;
  /** In a recorded run, when each of its lines began, or its part of one. */
  ticks?: number[];
}

export interface Counters {
  ticks: number;
  threads: number;
  threadSwitches: number;
  classesLoaded: number;
  collections: number;
  heapUsedBytes: number;
}

/** What the program did to its working folder since the last report. */
export interface FileChanges {
  written: { path: string; content: Uint8Array }[];
  deleted: string[];
}

/** The last event, unless the run is `recorded`. */
export interface ExitedEvent extends FileChanges {
  type: "exited";
  /** Missing where `stop` ended the program. */
  status?: number;
  /** The worker still takes a `RecordingCommand`. */
  recorded?: boolean;
}
