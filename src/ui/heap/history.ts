import { greatest, groups, least } from "d3-array";
import type { Collection, HeapBatch, HeapRegion, HeapStatus, SpaceUse } from "../../protocol/index.ts";

export const MAX_COLLECTIONS = 5000;
export const MAX_SAMPLES = 3000;

export interface Sample {
  atMs: number;
  use: SpaceUse;
  committedBytes: number;
}

/** From the collection that starts a marking cycle to the one that ends it. */
export interface Cycle {
  startMs: number;
  /** Missing while it is under way. */
  endMs?: number;
}

/** What the heap has done in one run. */
export interface HeapHistory {
  /** Undefined before a run. */
  status: HeapStatus | undefined;
  /** As they were when last watched. */
  regions: HeapRegion[] | undefined;
  /** Of the whole run, in order. Each collection gives one before it and one after. */
  samples: Sample[];
  /** The latest, oldest first. */
  collections: Collection[];
  forgotten: number;
}

export const NO_HEAP: HeapHistory = {
  status: undefined,
  regions: undefined,
  samples: [],
  collections: [],
  forgotten: 0,
};

export const totalOf = ({ eden, survivor, old, humongous }: SpaceUse): number => eden + survivor + old + humongous;

export function extendHeap(history: HeapHistory, { status, collections: added, regions }: HeapBatch): HeapHistory {
  const around = added.flatMap(({ startMs, pauseMs, before, after, committedBytes }): Sample[] => [
    { atMs: startMs, use: before, committedBytes },
    { atMs: startMs + pauseMs, use: after, committedBytes },
  ]);
  const { atMs, use, committedBytes } = status;
  const collections = added.length > 0 ? history.collections.concat(added) : history.collections;
  const excess = Math.max(collections.length - MAX_COLLECTIONS, 0);
  return {
    status,
    regions: regions ?? history.regions,
    samples: thinned([...history.samples, ...around, { atMs, use, committedBytes }]),
    collections: excess > 0 ? collections.slice(excess) : collections,
    forgotten: history.forgotten + excess,
  };
}

/** Keeps the least and the most of each stretch of time, so that the teeth keep their height. */
function thinned(samples: Sample[]): Sample[] {
  if (samples.length <= MAX_SAMPLES) return samples;
  const last = samples[samples.length - 1];
  const stretchMs = Math.max(last.atMs, 1) / (MAX_SAMPLES / 4);
  const used = ({ use }: Sample): number => totalOf(use);
  const kept = new Set(
    groups(samples, ({ atMs }) => Math.floor(atMs / stretchMs)).flatMap(([, stretch]) => [
      least(stretch, used),
      greatest(stretch, used),
    ]),
  );
  return samples.filter((sample) => kept.has(sample) || sample === last);
}

export function cyclesOf(collections: Collection[]): Cycle[] {
  const cycles: Cycle[] = [];
  for (const { kind, startsMarking, startMs } of collections) {
    const open = cycles.at(-1);
    if (open && (kind === "remark" || kind === "full")) open.endMs ??= startMs;
    if (startsMarking) cycles.push({ startMs });
  }
  return cycles;
}
