import fc from "fast-check";
import { expect, test } from "vitest";
import { appendToLog, EMPTY_LOG, logSince, skipInLog } from "./log.ts";

const join = (chunks) => chunks.map(({ text }) => text).join("");
const lines = (text) => text.split("\n").length - 1;

test("the log keeps the tail of the output, and counts exactly the lines that it lost", () => {
  const write = fc.record({
    stream: fc.constantFrom("stdout", "stderr"),
    text: fc.string({ unit: fc.constantFrom("a", "b", "\n"), maxLength: 60, size: "max" }),
    skipped: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(write), fc.nat(40), (writes, back) => {
      let log = EMPTY_LOG;
      for (const { skipped, ...chunk } of writes) {
        const { text } = chunk;
        log = skipped ? skipInLog(log, { lines: lines(text), characters: text.length }) : appendToLog(log, [chunk], 40);
      }
      const all = join(writes);
      expect(join(log.chunks)).toBe(all.slice(log.start));
      expect(log.end - log.start).toBeLessThanOrEqual(40);
      expect(log.droppedLines).toBe(lines(all.slice(0, log.start)));
      expect(join(logSince(log, log.end - back))).toBe(all.slice(Math.max(log.start, log.end - back)));
    }),
    { seed: 1 },
  );
});
