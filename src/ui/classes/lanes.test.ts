import { expect, test } from "vitest";
import { LANE_HEADER, layOut, spanAt } from "./lanes.ts";

const span = (thread, depth, startMs, endMs, loader = "app") => ({
  thread: { id: thread, name: `t${thread}` },
  class: { loader: { id: loader.length, name: loader } },
  depth,
  startMs,
  endMs,
});

test("a nested load lies under its cause, and the pointer finds the shortest span", () => {
  const [outer, inner, instant, other] = [
    span(1, 0, 0, 10),
    span(1, 5, 2, 4, "boot"),
    span(1, 0, 8, 8),
    span(2, 3, 0, 1),
  ];
  const layout = layOut([inner, outer, instant, other], "thread", 2 * LANE_HEADER + 30);
  const at = (timeMs, y) => spanAt(layout, timeMs, LANE_HEADER + y, 0.5)?.span;
  expect(layout.rowHeight).toBe(10);
  expect([at(3, 5), at(3, 15), at(8.3, 5), at(6, 15), at(1, LANE_HEADER + 25)]).toEqual([
    outer,
    inner,
    instant,
    undefined,
    other,
  ]);
  expect(layOut([inner, outer, other], "loader", 100).lanes.map(({ name }) => name)).toEqual(["boot", "app"]);
});

test("many threads share the last lane", () => {
  const spans = Array.from({ length: 500 }, (_, thread) => span(thread, 0, 0, 1));
  const { lanes } = layOut(spans, "thread", 300);
  expect([lanes.length, lanes.at(-1).name, lanes.at(-1).spans.length]).toEqual([12, "other threads", 489]);
});
