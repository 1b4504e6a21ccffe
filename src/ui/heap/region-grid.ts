import type { HeapRegion } from "../../protocol/index.ts";
import { prepareCanvas } from "../components/canvas.ts";
import { SPACES } from "./words.ts";

const LARGEST_CELL = 40;
const ALWAYS_DRAWN = 256;
const SMALLEST_WITH_LETTER = 13;

/** Square cells, in rows from the top left. */
export interface Grid {
  cell: number;
  columns: number;
}

/**
 * The indices of the regions to draw. A large heap is mostly one run of free regions, between the small objects at its
 * bottom and the humongous at its top. Enough of that is left out to leave a power of two, so that the map seldom shifts.
 */
export function drawnRegions(regions: HeapRegion[], committed: number): number[] {
  let longest = { end: 0, length: 0 };
  let length = 0;
  for (const [index, { kind }] of regions.entries()) {
    length = kind === "free" ? length + 1 : 0;
    if (length > longest.length) longest = { end: index + 1, length };
  }
  const needed = Math.max(regions.length - longest.length, committed, ALWAYS_DRAWN);
  const omitted = Math.max(regions.length - 2 ** Math.ceil(Math.log2(needed)), 0);
  return [...regions.keys()].filter((index) => index < longest.end - omitted || index >= longest.end);
}

/** The largest cells with which all fit. */
export function gridFor(count: number, width: number, height: number): Grid {
  const withCell = (cell: number): Grid => ({ cell, columns: Math.max(Math.floor(width / cell), 1) });
  let grid = withCell(LARGEST_CELL);
  while (grid.cell > 2 && Math.ceil(count / grid.columns) * grid.cell > height) grid = withCell(grid.cell - 1);
  return grid;
}

export function cornerOf({ cell, columns }: Grid, index: number): [x: number, y: number] {
  return [(index % columns) * cell, Math.floor(index / columns) * cell];
}

export function indexAt({ cell, columns }: Grid, x: number, y: number): number | undefined {
  return x < 0 || x >= cell * columns ? undefined : Math.floor(y / cell) * columns + Math.floor(x / cell);
}

interface Scene {
  regions: HeapRegion[];
  regionBytes: number;
  grid: Grid;
  width: number;
  height: number;
}

/** A cell fills from the bottom. The regions of one humongous object are joined, and only the first has a letter. */
export function paintRegions(canvas: HTMLCanvasElement, { regions, regionBytes, grid, width, height }: Scene): void {
  const prepared = prepareCanvas(canvas, width, height, Math.min(grid.cell * 0.5 + 2, 12));
  if (!prepared) return;
  const { context, colour } = prepared;
  const gap = grid.cell >= SMALLEST_WITH_LETTER ? 2 : 1;
  const side = grid.cell - gap;
  context.textAlign = "center";
  for (const [index, { kind, usedBytes }] of regions.entries()) {
    const [x, y] = cornerOf(grid, index);
    if (kind === "free") {
      context.fillStyle = colour("--free-region");
      context.fillRect(x, y, side, side);
      continue;
    }
    const space = kind === "continued" ? "humongous" : kind;
    const isJoined = regions[index + 1]?.kind === "continued" && (index + 1) % grid.columns > 0;
    const across = isJoined ? grid.cell : side;
    const filled = Math.ceil((side * usedBytes) / regionBytes);
    context.fillStyle = colour(`--${space}`);
    context.globalAlpha = 0.3;
    context.fillRect(x, y, across, side);
    context.globalAlpha = 1;
    context.fillRect(x, y + side - filled, across, filled);
    if (kind === "continued" || grid.cell < SMALLEST_WITH_LETTER) continue;
    context.fillStyle = colour("--text");
    context.fillText(SPACES[space].letter, x + side / 2, y + side / 2 + 0.5);
  }
}
