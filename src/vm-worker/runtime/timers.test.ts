import fc from "fast-check";
import { expect, test } from "vitest";
import { Timers } from "./timers.ts";

test("the next timer is the earliest, and of equals the first that was set, whatever was cancelled", () => {
  const steps = fc.array(fc.tuple(fc.nat(40), fc.option(fc.nat(9))), { minLength: 150, maxLength: 300 });
  const property = fc.property(steps, (list) => {
    const words = new Map();
    const memory = { word: (at) => words.get(at) ?? 0, setWord: (at, word) => void words.set(at, word) };
    const timers = new Timers(memory, { heap: [], serial: 0 });
    const model = new Map();
    for (const [thread, atMs] of list) {
      timers.cancel(thread);
      model.delete(thread);
      if (atMs === null) continue;
      timers.set(thread, atMs);
      model.set(thread, atMs);
    }
    const rung = [];
    for (let { next } = timers; next; { next } = timers) {
      rung.push([next.thread, next.atMs]);
      timers.cancel(next.thread);
    }
    expect(rung).toEqual([...model].sort((a, b) => a[1] - b[1]));
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
