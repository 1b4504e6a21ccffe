/** What the Compiler panel hears. Methods are ids of `Names`, and a missing line is -1. */
import type { Names } from "./watching.ts";

export interface CompilerBatch {
  /** Since the last batch. The first also has what the boot compiled. */
  compiled: Compilation[];
  /** Since the last batch, and so perhaps of this one's `compiled`. */
  dropped: DroppedCode[];
  status: CompilerStatus;
  names: Names;
}

export interface CompilerStatus {
  mode: "interpreted" | "mixed" | "compiled";
  queue: CompilerTask[];
  refusals: { method: number; reason: string }[];
  codeCache: { usedBytes: number; maxBytes: number };
}

export interface CompilerTask {
  method: number;
  level: 1 | 2 | 3 | 4;
  /** For on-stack replacement, the loop at which it is entered. */
  loop?: { bci: number; line: number };
}

export interface Compilation extends CompilerTask {
  id: number;
  /** In bytes of WebAssembly. */
  size: number;
  ticks: number;
  /** In the order of the code, and each inlined callee's own just after it. */
  calls: CompiledCallSite[];
}

export interface CompiledCallSite {
  /** 0 for a call of the compiled method itself. */
  depth: number;
  caller: number;
  line: number;
  callee: number;
  inlined: boolean;
  /** How its target was known, or why it is still a call. */
  reason: string;
}

export interface DroppedCode extends CompilerTask {
  /** A `Compilation`'s. */
  id: number;
  ticks: number;
  cause: "replaced" | "trap" | "watched" | "redefined" | "subclass" | "unloaded" | "evicted" | "requested";
  reason: string;
  at?: { method: number; line: number };
}

/** A method by its own id and its class's. */
export interface MethodKey {
  class: number;
  method: number;
}

export type Inlining = "auto" | "never" | "always";

export interface MethodControls {
  /** The levels to which it can be compiled. */
  levels: CompilerTask["level"][];
  inlining: Inlining;
}

export type MethodAction =
  | { kind: "compile"; level: CompilerTask["level"] }
  | { kind: "deoptimize" | "exclude" | "clear" }
  | { kind: "setInlining"; inlining: Inlining };

export interface CompilerQueries {
  /** Loaded methods with code, whose `package.Class.name` holds each word of the text. The program's own come first. */
  findMethods: { params: { text: string; most: number }; result: number[] };
  /** Without an action it only asks. */
  controlMethod: { params: MethodKey & { action?: MethodAction }; result: MethodControls };
  deoptimizeAll: { params: null; result: null };
}
