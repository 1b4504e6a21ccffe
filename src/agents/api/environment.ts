import type { Capabilities } from "./capabilities.ts";
import type { CompilerFunctions } from "./compiler.ts";
import type { DiagnosticFunctions } from "./diagnostics.ts";
import type { EventFilter, EventName, Events, Subscription } from "./events.ts";
import type { ClassFunctions, FrameFunctions, HeapFunctions, ThreadFunctions, WatchFunctions } from "./functions.ts";
import type { MemoryFunctions } from "./memory.ts";
import type { ProfilingFunctions } from "./profiling.ts";

/**
 * `start` begins with VMStart, `live` with VMInit, and `dead` after VMDeath. VMStart follows the boot's first phase;
 * with `canGenerateEarlyVMStart` it comes before any Java code runs.
 */
export type Phase = "onLoad" | "start" | "live" | "dead";

/** Only the thread of the current event can hold one, and nothing ever waits for it. */
export interface RawMonitor {
  readonly name: string;
  /** Reentrant. `NOT_MONITOR_OWNER` where another thread holds it. */
  enter(): void;
  exit(): void;
}

/** Writes are buffered, and reach the file at the latest after VMDeath. */
export interface AgentFile {
  write(text: string): void;
  close(): void;
}

/**
 * One agent's view of the VM. No other agent sees its capabilities, subscriptions, breakpoints, watches, frame pops or
 * tags. A refused call throws an `AgentError`.
 */
export interface Environment
  extends ThreadFunctions,
    FrameFunctions,
    ClassFunctions,
    CompilerFunctions,
    WatchFunctions,
    HeapFunctions,
    MemoryFunctions,
    DiagnosticFunctions,
    ProfilingFunctions {
  readonly phase: Phase;
  /** Method entries and backward branches so far. */
  readonly ticks: number;
  /** The program's own clock, since the VM started. It stands still while all threads are suspended. */
  readonly elapsedMs: number;
  addCapabilities(capabilities: Capabilities): void;
  getCapabilities(): Capabilities;
  getPotentialCapabilities(): Capabilities;
  on<Name extends EventName>(name: Name, callback: (event: Events[Name]) => void, filter?: EventFilter): Subscription;
  /** Takes back all that the agent asked for, its suspensions too. */
  dispose(): void;
  createRawMonitor(name: string): RawMonitor;

  /** A line on standard error, or in the Console. */
  log(message: string): void;
  /** Sends the page anything that `structuredClone` can copy. Buffers in `transfer` are moved, not copied. */
  post(message: unknown, transfer?: ArrayBuffer[]): void;
  /** Hears the page's messages for this agent, between two instructions. */
  onCommand(callback: (command: unknown) => void): Subscription;
  /** Creates or empties a file among the program's. A relative path starts at its working folder. */
  createFile(path: string): AgentFile;
  /** The process ends with this status in place of the program's. */
  setExitStatus(status: number): void;
}
