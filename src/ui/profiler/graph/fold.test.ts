import fc from "fast-check";
import { expect, test } from "vitest";
import { around, foldGraph, readableLevel } from "./fold.ts";
import { layOut } from "./layout.ts";

function graphOf(names, calls = []) {
  const nodes = names.map((name, id) => {
    const [, type, method] = /(.*)\.(.*)/.exec(name);
    return { id, class: type, method, descriptor: "()V", role: id === 0 ? "root" : "method", state: "instrumented" };
  });
  return { nodes, edges: { caller: calls.map(([from]) => from), callee: calls.map(([, to]) => to) } };
}

const GRAPH = graphOf(
  ["a.Main.main", "a.Main.help", "b.Cart.add", "b.Cart$Item.price", "b.Tax.of"],
  [
    [0, 1],
    [1, 2],
    [1, 3],
    [2, 3],
    [3, 4],
    [4, 4],
  ],
);

function folded(level, open = {}) {
  const { boxes, links } = foldGraph(GRAPH, level, new Map(Object.entries(open)));
  return links.map(({ from, to }) => `${boxes[from].label} > ${boxes[to].label}`);
}

test("methods fold into their outermost class and their package, but for roots", () => {
  expect(folded("class")).toEqual(["Main.main > Main", "Main > Cart", "Cart > Tax"]);
  expect(folded("package")).toEqual(["Main.main > a", "a > b"]);
  expect(folded("package", { "b.*": true, "b.Tax": true })).toEqual([
    "Main.main > a",
    "a > Cart",
    "Cart > Tax.of",
    "Tax.of > Tax.of",
  ]);
  expect(folded("method", { "b.*": false })).toEqual(["Main.main > Main.help", "Main.help > b"]);
});

test("a box is shown alone with its callers and callees", () => {
  const { boxes, links, starts } = around(foldGraph(GRAPH, "method", new Map()), 3);
  expect(starts.map((box) => boxes[box].label)).toEqual(["Main.help", "Cart.add"]);
  expect(links.map(({ to }) => boxes[to].label)).toEqual(["Cart$Item.price", "Cart$Item.price", "Tax.of"]);
});

test("the level rises with the graph's size", () => {
  const levelOf = (name) => readableLevel(graphOf(Array.from({ length: 5000 }, (_, i) => name(i))));
  expect(readableLevel(GRAPH)).toBe("method");
  expect(levelOf((i) => `p${i % 3}.C${i % 60}.m${i}`)).toBe("class");
  expect(levelOf((i) => `p${i % 3}.C${i % 600}.m${i}`)).toBe("package");
});

test("every box gets a place of its own, one column after a caller", () => {
  const box = fc.nat(29);
  const property = fc.property(
    fc.array(fc.record({ from: box, to: box }), { size: "large" }),
    fc.array(box),
    (links, starts) => {
      const positions = layOut(30, links, starts);
      for (const [to, { column, row, parent }] of positions.entries()) {
        expect(column).toBe(parent < 0 ? 0 : positions[parent].column + 1);
        if (parent >= 0) expect(links.some((link) => link.from === parent && link.to === to)).toBe(true);
        expect(positions.filter((other) => other.column === column && Math.abs(other.row - row) < 0.999)).toHaveLength(
          1,
        );
      }
    },
  );
  fc.assert(property, { seed: 5, numRuns: 50 });
});
