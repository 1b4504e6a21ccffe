import { ChangeSet, Text } from "@codemirror/state";
import { expect, test } from "vitest";
import { composeEdits, followLine, invertEdit, movedLines, replacement } from "./edits.ts";

const SOURCE = "a();\n  b();\nc();";

/** Replaces the first `old` in the text. */
function edit(old, insert, text = SOURCE) {
  const before = Text.of(text.split("\n"));
  const from = text.indexOf(old);
  const changes = ChangeSet.of({ from, to: from + old.length, insert }, before.length);
  return { before, after: changes.apply(before), changes };
}

function insertAt(from, insert) {
  const before = Text.of(SOURCE.split("\n"));
  const changes = ChangeSet.of({ from, insert }, before.length);
  return { before, after: changes.apply(before), changes };
}

test.each([
  ["a line is added above", insertAt(0, "x\n"), 3],
  ["Enter is pressed before its code", insertAt(7, "\n  "), 3],
  ["Enter is pressed at its end", insertAt(11, "\n  "), 2],
  ["the line above is deleted", edit("a();\n", ""), 1],
  ["its code is typed anew", edit("b();", "d();"), 2],
  ["it is joined to the line above", edit("\n  ", " "), 1],
  ["it is deleted with the break after it", edit("  b();\n", ""), undefined],
  ["it is deleted with the break before it", edit("\n  b();", ""), undefined],
  ["a new version is pasted over the file", replacement(SOURCE, "x\r\ny\r\n\tb();\r\n"), 3],
  ["a pasted version retouches it", replacement(SOURCE, "a();\nx = 1;\n  b(x);\ny = 2;\nc();"), 3],
  ["a pasted version lacks it", replacement(SOURCE, "a();\nc();"), undefined],
  ["a pasted version moves it", replacement(SOURCE, "a();\nc();\nd();\nb();"), 4],
  ["another program is pasted over the file", replacement(SOURCE, "x\ny\nz"), undefined],
])("line 2 is followed when %s", (_, change, line) => {
  expect(followLine(2, change)).toBe(line);
});

test("edits compose, and run backwards", () => {
  const first = insertAt(0, "x\n");
  const both = composeEdits(first, edit("x", "x\ny", first.after.toString()));
  expect(followLine(2, both)).toBe(4);
  expect([1, 4].map((line) => followLine(line, invertEdit(both)))).toEqual([undefined, 2]);
});

test("every old line has a place in a pasted version", () => {
  const pasted = replacement("{\n  gone();\n  sleep(1000);\n}\n}", "// new\n{\n  sleep(30);\n}\n}");
  expect(movedLines(pasted)).toEqual([0, 2, 3, 3, 4, 5]);
});
