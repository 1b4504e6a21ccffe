import { prepareCanvas } from "../../components/canvas.ts";
import type { TreeFrame } from "../methods.ts";
import type { Tree } from "../tree.ts";

export const ROW_HEIGHT = 19;
const MIN_LABELLED_WIDTH = 24;
const FLAMES = 5;

export interface Scene {
  tree: Tree;
  offsets: Float64Array;
  x(offset: number): number;
  scrollTop: number;
  width: number;
  height: number;
  cursor: number;
  /** The selected method's key: all its calls are outlined. */
  selected: string | undefined;
  /** Where there is a search, the frames that it finds keep their colour. */
  matches: ((frame: TreeFrame) => boolean) | undefined;
}

/** A method keeps its colour in every profile. */
function fillOf({ method, label }: TreeFrame): string {
  if (!method) return "--flame-label";
  if (method.library) return "--flame-library";
  return `--flame-${[...label].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 9973, 0) % FLAMES}`;
}

export function paintFlames(canvas: HTMLCanvasElement, scene: Scene): void {
  const { tree, offsets, x, scrollTop, width, height, cursor, selected, matches } = scene;
  const prepared = prepareCanvas(canvas, width, height, 11.5);
  if (!prepared) return;
  const { context, colour } = prepared;
  const firstRow = Math.floor(scrollTop / ROW_HEIGHT);
  const rows = Math.ceil(height / ROW_HEIGHT) + 1;
  // Thousands of calls may share a pixel. The first stands for them all.
  const painted = new Uint8Array(rows * (width + 1));

  tree.depth.forEach((depth, node) => {
    if (depth < firstRow || depth >= firstRow + rows || (tree.total[node] === 0 && node !== cursor)) return;
    const [left, right] = [Math.max(x(offsets[node]), 0), Math.min(x(offsets[node] + tree.total[node]), width)];
    if (right < left) return;
    const pixel = (depth - firstRow) * (width + 1) + Math.floor(left);
    if (right - left < 1 && painted[pixel]++ > 0 && node !== cursor) return;

    const frame = tree.frame[node];
    const [top, room] = [depth * ROW_HEIGHT - scrollTop, Math.max(right - left - 1, 0.75)];
    context.fillStyle = colour(matches && !matches(frame) ? "--flame-label" : fillOf(frame));
    context.fillRect(left, top, room, ROW_HEIGHT - 1);
    context.fillStyle = context.strokeStyle = colour("--text");
    if (node === cursor || (frame.key === selected && room > 2)) {
      context.lineWidth = node === cursor ? 2 : 1;
      const inset = context.lineWidth / 2;
      context.strokeRect(left + inset, top + inset, Math.max(room - 2 * inset, 0), ROW_HEIGHT - 1 - 2 * inset);
    }
    if (room >= MIN_LABELLED_WIDTH) context.fillText(fitted(context, frame, room - 8), left + 5, top + ROW_HEIGHT / 2);
  });
}

/** The method's name says more than its class's, so the class is dropped first. */
function fitted(context: CanvasRenderingContext2D, { label, method }: TreeFrame, room: number): string {
  if (context.measureText(label).width <= room) return label;
  const name = method?.method ?? label;
  const { width } = context.measureText(name);
  return width <= room ? name : `${name.slice(0, Math.max(Math.floor((name.length * room) / width) - 2, 1))}…`;
}
