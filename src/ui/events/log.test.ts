import fc from "fast-check";
import { expect, test } from "vitest";
import { NameTable } from "../workers/name-table.ts";
import {
  appendEvents,
  droppedEvents,
  EMPTY_EVENT_LOG,
  eventRows,
  MAX_EVENT_ROWS,
  rateOf,
  recentTallies,
} from "./log.ts";

/** Rows whose ticks are their own numbers in the run. */
function batch(first, count, dropped) {
  const none = new Int32Array(count).fill(-1);
  const ticks = Float64Array.from({ length: count }, (_, i) => first + i);
  const log = {
    event: new Int32Array(count),
    ticks,
    thread: none,
    class: none,
    method: none,
    bci: none,
    line: none,
    detail: none,
  };
  return { log, texts: ["SingleStep"], dropped };
}

test("the log is the unbroken tail of the events, and the rest is counted", () => {
  const sizes = fc.array(fc.tuple(fc.nat(4000), fc.constantFrom(0, 0, 0, 7)), { maxLength: 8 });
  fc.assert(
    fc.property(sizes, (batches) => {
      let [log, total] = [EMPTY_EVENT_LOG, 0];
      for (const [count, dropped] of batches) {
        log = appendEvents(log, batch(total + dropped, count, dropped));
        total += dropped + count;
      }
      const rows = eventRows(log, new NameTable());
      expect(rows.length).toBeLessThanOrEqual(MAX_EVENT_ROWS);
      expect(rows.length + droppedEvents(log)).toBe(total);
      expect(rows.every(({ ticks }, i) => ticks === droppedEvents(log) + i)).toBe(true);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("a rate covers the last second, and none of the time before its event was on", () => {
  let tallies = [];
  const add = (elapsedMs, Exception, on = true) => {
    tallies = recentTallies(tallies, { elapsedMs, enabled: on ? ["Exception"] : [], counts: { Exception } });
    return rateOf(tallies, "Exception");
  };
  expect([add(0, 0, false), add(500, 0), add(1000, 50), add(2000, 60), add(2100, 60, false)]).toEqual([
    undefined,
    undefined,
    100,
    10,
    undefined,
  ]);
});
