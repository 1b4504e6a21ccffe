import { expect, test } from "vitest";
import { cyclesOf, extendHeap, MAX_COLLECTIONS, MAX_SAMPLES, NO_HEAP, totalOf } from "./history.ts";

const use = (eden, old = 0) => ({ eden, survivor: 0, old, humongous: 0 });

test("a long run keeps the latest collections, and a chart of the whole with its peaks", () => {
  let history = NO_HEAP;
  for (let batch = 0; batch < 60; batch++) {
    const collections = Array.from({ length: 100 }, (_, index) => {
      const id = batch * 100 + index;
      return { id, startMs: id, pauseMs: 0.5, before: use(id === 123 ? 900 : 100), after: use(0, 5) };
    });
    history = extendHeap(history, { status: { atMs: batch * 100 + 99.9, use: use(7) }, collections });
  }
  const { samples, collections, forgotten } = history;
  expect([collections.length, collections[0].id, forgotten]).toEqual([MAX_COLLECTIONS, 1000, 1000]);
  expect(samples.length).toBeLessThanOrEqual(MAX_SAMPLES);
  expect(samples.map(({ atMs }) => atMs)).toEqual(samples.map(({ atMs }) => atMs).sort((a, b) => a - b));
  expect(samples.filter(({ use }) => totalOf(use) === 900)).toMatchObject([{ atMs: 123 }]);
  expect([samples[0].atMs, samples.at(-1).use.eden]).toEqual([0, 7]);
});

test("a marking cycle ends at its remark, or at a full collection", () => {
  const kinds = ["young", "start", "young", "remark", "full", "start", "full", "start"];
  const collections = kinds.map((kind, startMs) => ({ kind, startMs, startsMarking: kind === "start" }));
  expect(cyclesOf(collections)).toEqual([{ startMs: 1, endMs: 3 }, { startMs: 5, endMs: 6 }, { startMs: 7 }]);
});
