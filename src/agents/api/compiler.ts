/** What agents see of the compiler. Looking never changes what is compiled, or when. */
import type { JavaMethod, Location } from "./mirrors.ts";

/** As on HotSpot: 1 is plain, 2 has counters, 3 a profile too, and 4 is optimized. */
export type CompilationLevel = 1 | 2 | 3 | 4;

export interface CompileTask {
  readonly method: JavaMethod;
  readonly level: CompilationLevel;
  /** For on-stack replacement, the head of the loop at which it is entered. */
  readonly loopBci: number | undefined;
}

export interface CompiledCode extends CompileTask {
  /** Counts from 1. */
  readonly id: number;
  /** In bytes of WebAssembly. */
  readonly size: number;
  /** The tick count when it was made. */
  readonly ticks: number;
  /** Its calls in the order of the code, and each inlined callee's own just after it. */
  readonly inlining: readonly CompiledCall[];
}

export interface CompiledCall {
  /** 0 for a call of the compiled method itself. */
  readonly depth: number;
  readonly at: Location;
  readonly callee: JavaMethod;
  readonly isInlined: boolean;
  /** How its target was known, or why it is still a call. */
  readonly reason: string;
}

export interface CompiledMethodUnloadEvent extends CompileTask {
  /** That of its `CompiledCode`. */
  readonly id: number;
  /**
   * Better code `replaced` it, it met what it was not compiled for (`trap`), an agent `watched` a part of it, a method
   * in it was `redefined`, a new `subclass` broke an assumption, the code cache was full (`evicted`), or it was `requested`.
   */
  readonly cause: "replaced" | "trap" | "watched" | "redefined" | "subclass" | "unloaded" | "evicted" | "requested";
  /** The same in words, and more exactly. */
  readonly reason: string;
  /** The method in which the cause arose, which may be an inlined one. Only a trap has a `bci` other than 0. */
  readonly at: Location | undefined;
}

export interface CompilerState {
  /** `-Xint`, the default, or `-Xcomp`. */
  readonly mode: "interpreted" | "mixed" | "compiled";
  readonly queue: readonly CompileTask[];
  /** The methods that cannot be compiled, and so stay in the interpreter. */
  readonly refusals: readonly { readonly method: JavaMethod; readonly reason: string }[];
  readonly codeCache: { readonly usedBytes: number; readonly maxBytes: number };
}

export interface StackFrame extends Location {
  /** How it ran when it last called or stopped. Missing in the interpreter. */
  readonly tier?: { readonly level: number; readonly isInlined: boolean };
}

/** `auto` leaves it to the compiler. */
export type Inlining = "auto" | "never" | "always";

export interface MethodControls {
  /** The levels to which it can be compiled. */
  readonly levels: readonly CompilationLevel[];
  readonly inlining: Inlining;
}

/** From `getMethodControls` on they are WhiteBox's, and not for an event's callback. */
export interface CompilerFunctions {
  /** All that is in use, with what was compiled before the agent listened. */
  getCompiledCode(): CompiledCode[];
  getCompilerState(): CompilerState;
  getMethodControls(method: JavaMethod): MethodControls;
  /** Before it returns, hot or not. `NOT_AVAILABLE` says why it cannot be. */
  compileMethod(method: JavaMethod, level: CompilationLevel): void;
  /** Drops its code, and all code that has inlined it. Gives how many pieces. */
  deoptimizeMethod(method: JavaMethod): number;
  deoptimizeAll(): void;
  /** At any level. Code that it has already stays. */
  makeMethodNotCompilable(method: JavaMethod): void;
  /** For callers that are compiled from now on. */
  setMethodInlining(method: JavaMethod, inlining: Inlining): void;
  /** Forgets its counters and its profile, and makes it compilable again. */
  clearMethodState(method: JavaMethod): void;
}
