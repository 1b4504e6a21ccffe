import fc from "fast-check";
import { expect, test } from "vitest";
import { OutputBuffer } from "./output-buffer.ts";

test("joins a character that two writes split, and keeps the streams in order", () => {
  const buffer = new OutputBuffer();
  const euro = new TextEncoder().encode("€");
  buffer.write("stdout", euro.subarray(0, 1));
  buffer.write("stdout", euro.subarray(1));
  buffer.append("stderr", "a");
  buffer.append("stderr", "b");
  expect(buffer.take()).toEqual({
    output: [
      { stream: "stdout", text: "€" },
      { stream: "stderr", text: "ab" },
    ],
    dropped: { lines: 0, characters: 0 },
  });
  expect(buffer.isEmpty).toBe(true);
});

test("keeps the newest output, and counts exactly what it drops", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "\n", "😀"), maxLength: 30 });
  const writes = fc.array(fc.tuple(fc.constantFrom("stdout", "stderr"), text), { maxLength: 40 });
  const property = fc.property(writes, (all) => {
    const buffer = new OutputBuffer(20);
    for (const [stream, each] of all) buffer.append(stream, each);
    const { output, dropped } = buffer.take();
    const whole = all.map(([, each]) => each).join("");
    const kept = output.map((chunk) => chunk.text).join("");
    expect(kept).toBe(whole.slice(dropped.characters));
    expect(kept.length).toBeLessThanOrEqual(20);
    expect(kept.isWellFormed()).toBe(true);
    expect(dropped.lines).toBe(whole.slice(0, dropped.characters).split("\n").length - 1);
    if (whole.length <= 20) expect(kept).toBe(whole);
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});
