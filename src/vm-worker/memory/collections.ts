// What the collector can be asked for, and what it tells.

/** `marking` is a young collection that starts a marking cycle, unless one is under way. */
export type CollectionRequest = "young" | "marking" | "full" | "fullClearingSoft";

/**
 * Where the old regions stand. After marking, the collector finds the references into the emptiest (`remembering`),
 * and then empties a few of them in each young collection (`evacuating`).
 */
export type CyclePhase = "idle" | "marking" | "remembering" | "evacuating";

/** In bytes. */
export interface SpaceUse {
  readonly eden: number;
  readonly survivor: number;
  readonly old: number;
  readonly humongous: number;
}

/** `mixed` is a young collection that also empties old regions, and `remark` one that ends a marking cycle. */
export type CollectionKind = "young" | "mixed" | "remark" | "full";

export interface CollectionReport {
  /** From 0. */
  readonly id: number;
  readonly kind: CollectionKind;
  readonly cause: string;
  readonly startsMarking: boolean;
  /** By the VM's clock, as is the pause. So under the virtual clock a pause takes no time. */
  readonly startMs: number;
  readonly pauseMs: number;
  readonly before: SpaceUse;
  readonly after: SpaceUse;
  readonly committedBytes: number;
  readonly unloadedClasses: number;
}

export type CollectionTotals = Record<CollectionKind, { count: number; pauseMs: number; last?: CollectionReport }>;

export function totalOf({ eden, survivor, old, humongous }: SpaceUse): number {
  return eden + survivor + old + humongous;
}

const PAUSE_NAMES = { young: "Young (Normal)", mixed: "Young (Mixed)", remark: "Remark", full: "Full" } as const;

/** As HotSpot's G1 logs it. */
export function describeCollection(report: CollectionReport, pauseMs: number): string {
  const { id, kind, cause, startsMarking, before, after, committedBytes } = report;
  const name = startsMarking ? "Young (Concurrent Start)" : PAUSE_NAMES[kind];
  const sizes = `${totalOf(before) >> 20}M->${totalOf(after) >> 20}M(${committedBytes >> 20}M)`;
  return `GC(${id}) Pause ${name}${kind === "remark" ? "" : ` (${cause})`} ${sizes} ${pauseMs.toFixed(3)}ms`;
}
