import fc from "fast-check";
import { expect, test } from "vitest";
import { layOut } from "./layout.ts";

const pointer = (objectId) => ({ name: "next", value: { objectId, type: "Node", text: "Node{…}" } });

test("in any graph, each object has one box, no two overlap, and each reference has an arrow", () => {
  const graphs = fc.array(fc.array(fc.nat(11), { maxLength: 4 }), { minLength: 12, maxLength: 12 });
  const check = fc.property(graphs, (edges) => {
    const objects = edges.map((targets, id) => {
      const variables = [...targets, (id + 1) % 12].map(pointer);
      return { value: pointer(id).value, variables, total: variables.length };
    });
    const frames = [{ frame: { methodName: "main" }, variables: [pointer(0)] }];
    const { boxes, arrows, width, height } = layOut({ frames, statics: [], objects });
    expect([boxes.length, arrows.length]).toEqual([13, 13 + edges.flat().length]);
    const overlaps = (a, b) =>
      a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    expect(
      boxes.filter((a) => a.x + a.width > width || a.y + a.height > height || boxes.some((b) => overlaps(a, b))),
    ).toEqual([]);
  });
  fc.assert(check, { seed: 1, numRuns: 50 });
});

test("a list lies in one line, and stays there while its links are turned", () => {
  const list = (head, nexts) => ({
    statics: [],
    frames: [{ frame: { methodName: "main" }, variables: [pointer(head)] }],
    objects: nexts.map((next, id) => ({ value: pointer(id).value, variables: [pointer(next)], total: 1 })),
  });
  const places = ({ boxes }) => boxes.slice(1).map(({ column, y }) => [column, y]);
  const before = layOut(list(0, [1, 2, 0]));
  expect(places(before)).toEqual([1, 2, 3].map((column) => [column, before.boxes[1].y]));
  expect(places(layOut(list(2, [2, 0, 1]), before))).toEqual(places(before));
});
