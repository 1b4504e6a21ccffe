import { extent } from "d3-array";
import { linkHorizontal } from "d3-shape";
import { type ZoomTransform, zoomIdentity } from "d3-zoom";
import { around, type Box, type FoldedGraph } from "./fold.ts";
import { type Link, layOut, type Position } from "./layout.ts";

export const BOX = { width: 188, height: 24 };
const COLUMN_WIDTH = 220;
const ROW_HEIGHT = 30;
const MARGIN = 14;
/** Below this scale the names cannot be read. */
const LEGIBLE = 0.72;

export interface Placed extends Box, Position {
  x: number;
  y: number;
}

export interface Scene {
  boxes: Placed[];
  links: Link[];
  /** The box that stays in view where not all of them fit. */
  anchor: number;
}

export interface Size {
  width: number;
  height: number;
}

export const boxOf = (boxes: Box[], node: number | undefined): number =>
  boxes.findIndex(({ members }) => members.some(({ id }) => id === node));

/** The whole graph from its roots or, with a node's id, what is next to that. */
export function sceneOf(graph: FoldedGraph, focus: number | undefined): Scene {
  const centre = boxOf(graph.boxes, focus);
  const roots = [...graph.boxes.keys()].filter((index) => graph.boxes[index].members[0].role === "root");
  const { boxes, links, starts } = centre < 0 ? { ...graph, starts: roots } : around(graph, centre);
  const positions = layOut(boxes.length, links, starts);
  const placed = positions.map((at, i) => ({
    ...boxes[i],
    ...at,
    x: at.column * COLUMN_WIDTH,
    y: at.row * ROW_HEIGHT,
  }));
  return { boxes: placed, links, anchor: centre < 0 ? (starts[0] ?? 0) : 0 };
}

/** All of it, where that can be read, and else as much as can be, around its anchor. */
export function fitted({ boxes, anchor }: Scene, { width, height }: Size, least = LEGIBLE): ZoomTransform {
  const [, right = 0] = extent(boxes, ({ x }) => x + BOX.width);
  const [top = 0, bottom = 0] = extent(boxes, ({ y }) => y);
  const tall = bottom - top + BOX.height;
  const k = Math.max(Math.min((width - 2 * MARGIN) / right, (height - 2 * MARGIN) / tall, 1), least);
  const middle = tall * k > height ? boxes[anchor].y : (top + bottom) / 2;
  return zoomIdentity.translate(MARGIN, height / 2 - (middle + BOX.height / 2) * k).scale(k);
}

export function isInView({ x, y }: Placed, transform: ZoomTransform, { width, height }: Size, wholly = false): boolean {
  const [left, top] = transform.apply([x, y]);
  const [right, bottom] = transform.apply([x + BOX.width, y + BOX.height]);
  return wholly
    ? left >= 0 && right <= width && top >= 0 && bottom <= height
    : right >= 0 && left <= width && bottom >= 0 && top <= height;
}

export function centredOn({ x, y }: Placed, scale: number, { width, height }: Size): ZoomTransform {
  const k = Math.max(scale, LEGIBLE);
  return zoomIdentity.translate(width / 2 - (x + BOX.width / 2) * k, height / 2 - (y + BOX.height / 2) * k).scale(k);
}

const curve = linkHorizontal();

/** From the caller's right edge to an arrowhead at the callee. A call within one column bows out to the right. */
export function pathOf(from: Placed, to: Placed): string {
  const [startX, startY, endY] = [from.x + BOX.width, from.y + BOX.height / 2, to.y + BOX.height / 2];
  if (to.column > from.column) {
    return `${curve({ source: [startX, startY], target: [to.x - 5, endY] })}h5m-4,-3l4,3l-4,3`;
  }
  if (to.column === from.column) {
    const [top, bottom] = from === to ? [startY - 6, endY + 6] : [startY, endY];
    return `M${startX},${top}C${startX + 22},${top} ${startX + 22},${bottom} ${startX},${bottom}m4,-3l-4,3l4,3`;
  }
  const end = to.x + BOX.width;
  return `${curve({ source: [from.x, startY + 6], target: [end + 5, endY + 6] })}h-5m4,-3l-4,3l4,3`;
}

/** Where an arrow key leads: along the column, to the first caller, or to the first box that this one reveals. */
export function neighbour({ boxes }: Scene, index: number, key: string): number | undefined {
  const { column, parent } = boxes[index];
  const inColumn = (wanted: number): number[] =>
    [...boxes.keys()].filter((other) => boxes[other].column === wanted).sort((a, b) => boxes[a].y - boxes[b].y);
  switch (key) {
    case "ArrowUp":
    case "ArrowDown": {
      const own = inColumn(column);
      return own[own.indexOf(index) + (key === "ArrowUp" ? -1 : 1)] ?? index;
    }
    case "ArrowLeft":
      return parent < 0 ? index : parent;
    case "ArrowRight":
      return inColumn(column + 1).find((other) => boxes[other].parent === index) ?? index;
    case "Home":
      return inColumn(0)[0];
    default:
      return undefined;
  }
}
