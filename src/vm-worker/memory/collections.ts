// What the collector can be asked for, and what it tells. Agents are told the same, so the types are theirs.

import type { CollectionReport, CollectionRequest, HeapState, SpaceUse } from "../../agents/api/index.ts";

export type { CollectionReport, CollectionRequest, SpaceUse };
export type CyclePhase = HeapState["phase"];
export type CollectionKind = CollectionReport["kind"];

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
