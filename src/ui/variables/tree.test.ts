import { expect, test } from "vitest";
import { loadRows } from "./tree.ts";

test("any element of a million is three rows away, and only what is unfolded is read", async () => {
  let read = 0;
  const ask = async (_, { start, count }) => {
    read += count;
    return { variables: Array.from({ length: count }, (_, i) => ({ name: `[${start + i}]`, value: {} })) };
  };
  const roots = [{ name: "a", role: "local", value: { children: { ref: 1, count: 1_000_000 } } }];
  const unfolded = new Set(["local:a"]);
  let rows = [];
  for (let clicks = 0; clicks < 3; clicks++) {
    read = 0;
    rows = await loadRows(roots, { unfolded, isRaw: () => false }, ask);
    unfolded.add(rows.findLast(({ first, last }) => first <= 543_210 && 543_210 <= last).key);
  }
  expect(rows.find(({ name }) => name === "[543210]").target).toMatchObject({ ref: 1, index: 543_210 });
  expect([read, rows.length, new Set(rows.map(({ key }) => key)).size]).toEqual([200, 401, 401]);
});
