import { expect, test } from "vitest";
import { drawnProfile } from "../../../test/harness/drawn-profile.ts";
import { compareProfiles, describeChange } from "./compare.ts";
import { METRICS } from "./metric.ts";

const BEFORE = drawnProfile("main\n  round 2 20\n    scan 4 200");
const AFTER = drawnProfile("main\n  round 10 100\n    search 20 30");

test("per call of a root, profiles of different lengths compare", () => {
  const { whole, methods } = compareProfiles(BEFORE, AFTER, METRICS.ticks, true);
  expect(whole).toEqual({ before: 110, after: 13 });
  expect(methods.map(({ method, self, total }) => [method, describeChange(self), describeChange(total)])).toEqual([
    ["scan", "gone", "gone"],
    ["search", "new", "new"],
    ["round", "the same", "8.46× less"],
  ]);
});

test("otherwise the totals do", () => {
  const { whole } = compareProfiles(BEFORE, AFTER, METRICS.time, false);
  expect([METRICS.time.format(whole.before), describeChange(whole)]).toEqual(["220 µs", "41% less"]);
});
