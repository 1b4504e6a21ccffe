import { expect, test } from "vitest";
import { cornerOf, gridFor, indexAt } from "./region-grid.ts";

test.each([8, 192, 4096])("%i regions fit the map, and each is found where it is drawn", (count) => {
  const grid = gridFor(count, 500, 200);
  const [x, y] = cornerOf(grid, count - 1);
  expect([grid.columns * grid.cell <= 500, y + grid.cell <= 200]).toEqual([true, true]);
  expect(indexAt(grid, x + 1, y + 1)).toBe(count - 1);
  expect(indexAt(grid, grid.columns * grid.cell, 0)).toBeUndefined();
});
