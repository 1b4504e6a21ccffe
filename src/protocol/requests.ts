/** The page's questions, each of which gets one reply. */
import type { CompilerQueries } from "./compiling.ts";
import type { DebuggerQueries } from "./debugging.ts";
import type { HeapQueries } from "./heap.ts";
import type { RecordingQueries } from "./recording.ts";

export interface DiagnosticCommand {
  name: string;
  description: string;
  options: { name: string; description: string }[];
}

export interface DiagnosticQueries {
  diagnosticCommands: { params: null; result: DiagnosticCommand[] };
  /** What it prints. */
  runCommand: { params: { line: string }; result: string };
}

/** These are answered while the program runs too, and after an `update` that shows what they did. */
export type VmQueries = HeapQueries & CompilerQueries & DiagnosticQueries;

export type Queries = DebuggerQueries & VmQueries & RecordingQueries;

export type Request<Query extends keyof Queries = keyof Queries> = {
  [Each in Query]: { type: "request"; id: number; query: Each; params: Queries[Each]["params"] };
}[Query];

/** It is an `error` where the request was refused, or the program has moved on since. */
export type Reply<Query extends keyof Queries = keyof Queries> =
  { type: "reply"; id: number; result: Queries[Query]["result"] } | { type: "reply"; id: number; error: string };
