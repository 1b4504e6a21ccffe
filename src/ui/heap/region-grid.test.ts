import { expect, test } from "vitest";
import { cornerOf, drawnRegions, gridFor, indexAt } from "./region-grid.ts";

test("a large heap's map leaves out only free regions, and grows with what is committed", () => {
  const regions = Array.from({ length: 4096 }, (_, index) => ({
    kind: [0, 70, 4090].includes(index) ? "old" : "free",
  }));
  expect(drawnRegions(regions, 64)).toHaveLength(256);
  expect(drawnRegions(regions, 64).filter((index) => regions[index].kind === "old")).toEqual([0, 70, 4090]);
  expect(drawnRegions(regions, 600)).toHaveLength(1024);
  expect(drawnRegions(regions.slice(0, 192), 24)).toHaveLength(192);
});

test.each([8, 192, 4096])("%i regions fit the map, and each is found where it is drawn", (count) => {
  const grid = gridFor(count, 500, 200);
  const [x, y] = cornerOf(grid, count - 1);
  expect([grid.columns * grid.cell <= 500, y + grid.cell <= 200]).toEqual([true, true]);
  expect(indexAt(grid, x + 1, y + 1)).toBe(count - 1);
  expect(indexAt(grid, grid.columns * grid.cell, 0)).toBeUndefined();
});
