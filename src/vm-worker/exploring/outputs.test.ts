import { expect, test } from "vitest";
import { compareOutputs } from "./outputs.ts";

/** A line is `THREAD: TEXT`, and `result` is main once the others are done. */
const output = (lines, { race, chance = false } = {}) => ({
  race,
  usesChance: () => chance,
  printed: lines.map((line) => {
    const [, by, text] = /^(.*?): (.*)$/.exec(line);
    const isResult = by === "result";
    return { text: `${text}\n`, by: isResult ? "main" : by, isMain: isResult || by === "main", isResult };
  }),
});

test.each([
  ["another order", ["a: one", "b: two", "result: [x, y]"], ["b: two", "a: one", "result: [y, x]"], "same"],
  ["another worker", ["a: a ran 1", "a: a ran 2"], ["a: a ran 1", "pool-1-thread-2: pool-1-thread-2 ran 2"], "same"],
  ["times and hashes", ["result: 12 ms, Job@1b6d at 10:00:01"], ["result: 13 ms, Job@45 at 10:00:02"], "same"],
  ["a result printed before the others had ended", ["result: 7"], ["main: 7", "a: late"], "varies"],
  ["a worker's log", ["a: waiting", "result: 7"], ["result: 7"], "varies"],
  ["another result", ["result: total 200"], ["result: total 199"], "results"],
  ["another sign", ["result: balance 50"], ["result: balance -50"], "results"],
  ["a result beside a time", ["result: 200 in 3 ms"], ["result: 199 in 4 ms"], "results"],
])("%s", (_, usual, other, verdict) => {
  expect(compareOutputs(output(usual), output(other), "results")).toBe(verdict);
});

test("a worker's log, and a result that chance may explain, count only after a data race", () => {
  const verdict = (line, facts) => compareOutputs(output(["result: 7"]), output(line, facts), "results");
  expect(verdict(["a: made", "result: 7"], { race: "x" })).toBe("differs");
  expect(verdict(["result: 8"], { chance: true })).toBe("varies");
  expect(verdict(["result: 8"], { chance: true, race: "x" })).toBe("results");
});

test("the other rules", () => {
  const verdicts = (other) =>
    ["exact", "words", "none"].map((rule) => compareOutputs(output(["a: 1", "b: 2"]), output(other), rule));
  expect(verdicts(["b: 2", "a: 1"])).toEqual(["differs", "same", "same"]);
  expect(verdicts(["a: 1", "b: 1"])).toEqual(["differs", "differs", "same"]);
});
