import { expect, test } from "vitest";
import { sideLabels } from "./labels.ts";

const placed = (name, startMs, endMs) => ({ row: 0, span: { class: { name }, startMs, endMs } });

test("thin spans that huddle share a label, and a wide one needs none", () => {
  const spans = [
    placed("a.B", 4, 5),
    placed("a.A", 0, 1),
    placed("a.Wide", 100, 200),
    placed("a.A$$Lambda$1/0x01", 300, 301),
  ];
  expect(sideLabels({ spans, rows: 1 }, (ms) => ms, 400)).toEqual([
    { text: "A +1", x: 11, row: 0, room: 89 },
    { text: "A$$Lambda", x: 307, row: 0, room: 93 },
  ]);
});
