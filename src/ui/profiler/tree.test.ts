import { expect, test } from "vitest";
import { drawnProfile } from "../../../test/harness/drawn-profile.ts";
import { callTree, invertedTree, rowsOf } from "./branches.ts";
import { move, nodeAt, offsetsOf } from "./flame/layout.ts";
import { METRICS } from "./metric.ts";
import { neighboursOf, treeOf } from "./tree.ts";

const PROFILE = drawnProfile(`
  main
    run 1 1
      parse 2 10
        read 4 5
        parse 3 20
          read 6 7
      print 1 50
  worker
    run 1 2
      read 1 3`);

const shaped = (shape = {}, profile = PROFILE) => treeOf(profile, METRICS.ticks, shape);
const draw = (top, isOpen = () => true) =>
  rowsOf(top, isOpen).map(
    ({ level, frame, calls, weight }) => `${" ".repeat(level - 1)}${frame.label} ${calls} ${weight}`,
  );

test("a call tree lists the heaviest callee first", () => {
  expect(draw(callTree(shaped()))).toEqual([
    "Thread main 0 93",
    " C.run 1 93",
    "  C.print 1 50",
    "  C.parse 2 42",
    "   C.parse 3 27",
    "    C.read 6 7",
    "   C.read 4 5",
    "Thread worker 0 5",
    " C.run 1 5",
    "  C.read 1 3",
  ]);
});

test("folding recursion and merging threads keep every call and every tick", () => {
  expect(draw(callTree(shaped({ foldRecursion: true, mergeThreads: true })))).toEqual([
    "C.run 2 98",
    " C.print 1 50",
    " C.parse 5 42",
    "  C.read 10 12",
    " C.read 1 3",
  ]);
});

test("a search keeps the paths that lead to what it finds", () => {
  const found = callTree(shaped(), ({ label }) => label === "C.print");
  expect(draw(found)).toEqual(["Thread main 0 93", " C.run 1 93", "  C.print 1 50"]);
});

test("an inverted tree splits a method's own cost among its callers", () => {
  expect(draw(invertedTree(shaped({ mergeThreads: true }), ({ label }) => label === "C.read"))).toEqual([
    "C.read 11 15",
    " C.parse 10 12",
    "  C.parse 6 7",
    "   C.run 6 7",
    "  C.run 4 5",
    " C.run 1 3",
  ]);
});

test("a node keeps its key as others appear before it", () => {
  const [before, after] = ["main\n  b 1 1", "main\n  a 1 1\n    b 1 1\n  b 1 1"].map((text) =>
    shaped({}, drawnProfile(text)),
  );
  expect(after.key.indexOf(before.key.at(-1))).toBe(4);
});

test("callers and callees count what lies under a recursive call once", () => {
  const profile = drawnProfile("main\n  f 1 1\n    f 1 2\n      f 1 4\n        g 2 8");
  const { callers, callees } = neighboursOf(profile, 0, METRICS.ticks);
  const list = (neighbours) => neighbours.map(({ frame, calls, total }) => [frame.label, calls, total]);
  expect(list(callers)).toEqual([
    ["Thread main", 1, 15],
    ["C.f", 2, 14],
  ]);
  expect(list(callees)).toEqual([
    ["C.f", 2, 14],
    ["C.g", 2, 8],
  ]);
});

test("in a flame graph, callees lie side by side under their caller", () => {
  const tree = shaped();
  const offsets = offsetsOf(tree);
  const labelAt = (depth, offset) => tree.frame[nodeAt(tree, offsets, depth, offset, 0)]?.label;
  expect([1, 43, 92.5, 94].map((offset) => labelAt(3, offset))).toEqual(["C.parse", "C.print", undefined, "C.read"]);
  expect(tree.frame[move(tree, 0, "End")].label).toBe("C.print");
});

test("a recursion far deeper than the host's stack is laid out, unfolded and inverted", () => {
  const depth = 50_000;
  const profile = drawnProfile("main\n  f 1 1");
  const column = (of) => Array.from({ length: depth + 1 }, (_, node) => of(node));
  const ones = column((node) => Math.min(node, 1));
  profile.tree = {
    parent: column((node) => node - 1),
    frame: ones.map((one) => one - 1),
    calls: ones,
    selfTicks: ones,
  };
  const tree = shaped({}, profile);
  expect(tree.depth[move(tree, 0, "End")]).toBe(depth + 1);
  expect(rowsOf(callTree(tree), () => true)).toHaveLength(depth + 1);
  expect(draw(invertedTree(tree), (_, level) => level < 2)).toEqual([
    "C.f 50000 50000",
    " C.f 49999 49999",
    " Thread main 1 1",
  ]);
  expect(draw(callTree(shaped({ foldRecursion: true }, profile)))).toEqual(["Thread main 0 50000", " C.f 50000 50000"]);
});
