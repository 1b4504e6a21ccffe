import { rollup } from "d3-array";
import type { ClassActivity, ClassesBatch, ClassName } from "../../protocol/index.ts";
import type { CodePlace, NameTable } from "../workers/name-table.ts";

export interface ClassRecord extends ClassName {
  thread: string | undefined;
  atMs: number;
  ticks: number | undefined;
  boot: boolean;
  origin: string | undefined;
  size: number;
  redefinitions: number;
  unloadedAtMs?: number;
  /** What caused the load, top first. */
  stack: CodePlace[];
  stackTruncated: boolean;
}

export interface Span {
  activity: ClassActivity;
  startMs: number;
  endMs: number;
  ticks: number;
  depth: number;
  thread: { id: number; name: string };
  /** Missing for a failed load, which has a `detail` instead. */
  class: ClassName | undefined;
  detail: string | undefined;
}

/** All that has happened to classes in one run. */
export interface ClassHistory {
  phases: ClassesBatch["phases"];
  classes: ClassRecord[];
  spans: Span[];
  dropped: ClassesBatch["dropped"];
}

export const EMPTY_HISTORY: ClassHistory = { phases: [], classes: [], spans: [], dropped: { classes: 0, spans: 0 } };

export function extendHistory(before: ClassHistory, batch: ClassesBatch, names: NameTable): ClassHistory {
  const { spans: columns, frames, texts } = batch;
  const loaded = batch.loaded.flatMap(
    ({ class: id, thread, atMs, ticks, boot, origin, size, stack }): ClassRecord[] => {
      const type = names.classes.get(id);
      if (!type) return [];
      const places = Array.from({ length: stack.count }, (_, i) => stack.start + i).flatMap(
        (i) => names.place(frames.method[i], frames.line[i]) ?? [],
      );
      const cause = { thread: names.threads.get(thread ?? -1), stack: places, stackTruncated: stack.truncated };
      return [{ ...type, ...cause, atMs, ticks, boot, origin, size, redefinitions: 0 }];
    },
  );
  const spans = Array.from(
    columns.activity,
    (activity, i): Span => ({
      activity: texts[activity] as ClassActivity,
      startMs: columns.startMs[i],
      endMs: columns.endMs[i],
      ticks: columns.ticks?.[i] ?? 0,
      depth: columns.depth[i],
      thread: { id: columns.thread[i], name: names.threads.get(columns.thread[i]) ?? "VM" },
      class: names.classes.get(columns.class[i]),
      detail: texts[columns.detail[i]],
    }),
  );

  const totals = new Map(batch.redefinitions.map(({ class: id, count }) => [id, count]));
  const unloads = new Map(batch.unloaded.map(({ class: id, atMs }) => [id, atMs]));
  const renew = (type: ClassRecord): ClassRecord =>
    totals.has(type.id) || unloads.has(type.id)
      ? { ...type, redefinitions: totals.get(type.id) ?? type.redefinitions, unloadedAtMs: unloads.get(type.id) }
      : type;
  return {
    phases: before.phases.concat(batch.phases),
    classes: loaded.length + totals.size + unloads.size > 0 ? before.classes.concat(loaded).map(renew) : before.classes,
    spans: spans.length > 0 ? before.spans.concat(spans) : before.spans,
    dropped: batch.dropped,
  };
}

/** The history as it was before these ticks. */
export function classesBefore(history: ClassHistory, ticks: number): ClassHistory {
  const undone = history.spans.filter((span) => span.ticks >= ticks);
  const redefined = rollup(
    undone.filter(({ activity }) => activity === "redefine"),
    ({ length }) => length,
    (span) => span.class?.id,
  );
  const unloaded = new Set(undone.filter(({ activity }) => activity === "unload").map((span) => span.class?.id));
  return {
    ...history,
    phases: history.phases.filter(({ name }) => name !== "VMDeath" || ticks === Infinity),
    classes: history.classes
      .filter((type) => (type.ticks ?? 0) < ticks)
      .map((type) => ({
        ...type,
        redefinitions: type.redefinitions - (redefined.get(type.id) ?? 0),
        unloadedAtMs: unloaded.has(type.id) ? undefined : type.unloadedAtMs,
      })),
    spans: history.spans.filter((span) => span.ticks < ticks),
  };
}

export const launchTime = ({ phases }: ClassHistory): number | undefined =>
  phases.find(({ name }) => name === "launch")?.atMs;
