import type { Method } from "../runtime/method.ts";

/** As on HotSpot: 1 is plain, 2 has counters, 3 a profile too, and 4 is optimized. */
export type Level = 1 | 2 | 3 | 4;
export const LEVELS: readonly Level[] = [1, 2, 3, 4];
/** Where the controls take a level. */
export const ANY_LEVEL = -1;

/** What `Task.entryBci` is for a whole method. */
export const NORMAL_ENTRY = -1;

/** Something to compile: a method, or for on-stack replacement one of its loops. */
export interface Task {
  readonly method: Method;
  readonly level: Level;
  readonly entryBci: number;
  /** The decoded instruction at which it is entered. */
  readonly pc: number;
}

/** What became of one call. They come in the order of the code, each inlined callee's own calls just after it. */
export interface InliningDecision {
  /** 0 for a call of the compiled method itself. */
  readonly depth: number;
  /** In the caller. */
  readonly bci: number;
  readonly callee: Method;
  readonly isInlined: boolean;
  /** How its target was known, or why it is still a call. */
  readonly reason: string;
}

/** Compiled code. */
export interface Unit extends Task {
  /** Counts from 1. */
  readonly id: number;
  /** Of WebAssembly. */
  readonly bytes: number;
  /** The tick count when it was made. */
  readonly tick: number;
  readonly inlining: readonly InliningDecision[];
}

/** Why compiled code was dropped. */
export interface Drop {
  readonly kind: "replaced" | "trap" | "watched" | "redefined" | "subclass" | "unloaded" | "evicted" | "requested";
  /** Such as "a branch that had never been taken". */
  readonly reason: string;
  /** Where it arose, which may be in an inlined method. */
  readonly at?: { readonly method: Method; readonly bci: number };
}

/** Ends a compilation. The message says why the method runs interpreted. */
export class Refusal extends Error {}
