import { expect, test } from "vitest";
import { diffFiles } from "./diff.ts";

const files = (contents) => new Map(Object.entries(contents));
const shown = ({ path, state, lines }) => [
  path,
  state,
  ...lines.map(({ kind, number, text }) => `${kind} ${number ?? ""} ${text}`),
];

test("a diff numbers its lines, skips what is far from a change, and ignores line ends", () => {
  const before = files({
    "A.java": "a\r\nb\r\nc\r\nd\r\ne\r\nf\r\ng\r\nh",
    "Same.java": "x",
    "Old.java": "o",
    "B.class": Uint8Array.of(1),
  });
  const after = files({ "A.java": "A\nb\nc\nd\ne\nf\ng\nh\ni\n", "Same.java": "x", "B.class": Uint8Array.of(2) });
  expect(diffFiles(before, after).map(shown)).toEqual([
    [
      "A.java",
      "changed",
      "removed 1 a",
      "added 1 A",
      "same 2 b",
      "same 3 c",
      "gap  ⋯",
      "same 7 g",
      "same 8 h",
      "added 9 i",
    ],
    ["Old.java", "removed", "removed 1 o"],
    ["B.class", "changed"],
  ]);
});
