import type { ThreadLane } from "../../protocol/index.ts";
import { prepareCanvas } from "../components/canvas.ts";
import { MARK_ROWS, MARKS, type Mark } from "./marks.ts";

export const ROW_HEIGHT = 20;

export interface Scene {
  marks: Mark[];
  /** They may be of an earlier stretch than the one in view, until the VM has answered again. */
  threads: { edges: number[]; lanes: ThreadLane[] } | undefined;
  x(ticks: number): number;
  width: number;
  height: number;
}

export function paintRecording(canvas: HTMLCanvasElement, { marks, threads, x, width, height }: Scene): void {
  const prepared = prepareCanvas(canvas, width, height, 13);
  if (!prepared) return;
  const { context, colour } = prepared;
  context.fillStyle = colour("--border");
  for (let row = 1; row <= MARK_ROWS.length; row++) context.fillRect(0, row * ROW_HEIGHT - 1, width, 1);

  context.textAlign = "center";
  for (const [kind, { row, sign, colour: variable }] of Object.entries(MARKS)) {
    context.fillStyle = colour(variable);
    for (const { moment } of marks.filter((mark) => mark.kind === kind)) {
      context.fillText(sign, x(moment.ticks), (row + 0.5) * ROW_HEIGHT);
    }
  }
  if (!threads) return;

  const { edges } = threads;
  const [fromTicks, toTicks] = [edges[0], edges[edges.length - 1]];
  const sides = edges.map((ticks) => x(ticks));
  threads.lanes.forEach(({ startTicks, endTicks = toTicks, running, system }, lane) => {
    const middle = (MARK_ROWS.length + lane + 0.5) * ROW_HEIGHT;
    const [born, died] = [x(Math.max(startTicks, fromTicks)), x(Math.min(endTicks, toTicks))];
    context.fillStyle = colour("--border-strong");
    context.fillRect(born, middle - 1, died - born, 2);
    context.fillStyle = colour(system ? "--muted" : "--accent");
    // One path, so that neighbouring columns leave no seam.
    context.beginPath();
    running.forEach((share, column) => {
      const bar = 4 + (8 * share) / 255;
      if (share > 0) context.rect(sides[column], middle - bar / 2, sides[column + 1] - sides[column], bar);
    });
    context.fill();
  });
}
