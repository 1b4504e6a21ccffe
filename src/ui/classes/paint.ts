import type { ClassActivity } from "../../protocol/index.ts";
import { type Palette, prepareCanvas } from "../components/canvas.ts";
import type { ClassHistory, Span } from "./history.ts";
import { isInstant, labelOf, MIN_LABELLED_WIDTH, sideLabels } from "./labels.ts";
import { LANE_HEADER, type Lanes, rowTop } from "./lanes.ts";

/** Each activity has a sign as well as a colour. One that takes no time is drawn as its sign alone. */
export const ACTIVITIES: Record<ClassActivity, { title: string; sign: string; colour: string }> = {
  load: { title: "load", sign: "↓", colour: "--accent" },
  prepare: { title: "prepare", sign: "▾", colour: "--text" },
  initialize: { title: "initialize", sign: "▸", colour: "--syntax-keyword" },
  redefine: { title: "redefine", sign: "◆", colour: "--syntax-number" },
  loadFailed: { title: "failed load", sign: "×", colour: "--error" },
  initializeFailed: { title: "failed initializer", sign: "×", colour: "--error" },
  unload: { title: "unload", sign: "○", colour: "--muted" },
};

export interface Scene {
  layout: Lanes;
  phases: ClassHistory["phases"];
  x(timeMs: number): number;
  width: number;
  height: number;
  selectedClass: number | undefined;
}

export function paintTimeline(canvas: HTMLCanvasElement, scene: Scene): void {
  const { layout, width, height } = scene;
  const prepared = prepareCanvas(canvas, width, height, 10.5);
  if (!prepared) return;
  const { context, colour } = prepared;

  paintPhases(context, scene, colour);
  for (const lane of layout.lanes) {
    context.fillStyle = colour("--border");
    context.fillRect(0, lane.top, width, 1);
    context.fillStyle = colour("--text");
    context.fillText(lane.name, 2, lane.top + LANE_HEADER / 2 + 1);

    // Thousands of spans may share a pixel. One of each kind is enough there.
    const painted = new Set<string>();
    const instantsLast = [false, true].flatMap((instant) =>
      lane.spans.filter(({ span }) => isInstant(span) === instant),
    );
    for (const { span, row } of instantsLast) {
      const [left, right] = [scene.x(span.startMs), scene.x(span.endMs)];
      if (right < -8 || left > width + 8) continue;
      const selected = span.class !== undefined && span.class.id === scene.selectedClass;
      const pixel = `${row} ${Math.round(left)} ${Math.round(right)} ${span.activity} ${span.class?.library}`;
      if (painted.has(pixel) && !selected) continue;
      painted.add(pixel);
      const box = {
        x: Math.max(left, -2),
        y: rowTop(lane, row, layout.rowHeight),
        height: Math.max(layout.rowHeight - 1, 1),
      };
      paintSpan(context, span, { ...box, width: Math.max(Math.min(right, width + 2) - box.x, 1.5) }, selected, colour);
    }

    context.fillStyle = colour("--text");
    for (const { text, x, row, room } of layout.rowHeight < 11 ? [] : sideLabels(lane, scene.x, width)) {
      if (context.measureText(text).width > room * 1.2) continue;
      context.fillText(text, x, rowTop(lane, row, layout.rowHeight) + layout.rowHeight / 2, room);
    }
  }
}

function paintPhases(context: CanvasRenderingContext2D, { phases, x, height }: Scene, colour: Palette): void {
  for (const { name, atMs } of phases) {
    if (name === "launch") {
      context.fillStyle = colour("--hover");
      context.fillRect(0, 0, Math.max(x(atMs), 0), height);
    }
    context.fillStyle = colour("--border-strong");
    context.fillRect(Math.round(x(atMs)), 0, 1, height);
  }
}

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

function paintSpan(context: CanvasRenderingContext2D, span: Span, box: Box, selected: boolean, colour: Palette): void {
  const { sign, colour: variable } = ACTIVITIES[span.activity];
  const { x, y, width, height } = box;
  const middle = y + height / 2 + 0.5;
  const library = Boolean(span.class?.library) && !selected;
  context.fillStyle = colour(variable);
  if (isInstant(span)) {
    context.globalAlpha = library ? 0.3 : 1;
    if (height < 8) context.fillRect(x, y, 1, height);
    else context.fillText(sign, x - context.measureText(sign).width / 2, middle);
    context.globalAlpha = 1;
    return;
  }

  context.globalAlpha = library ? 0.3 : 1;
  context.fillRect(x, y, width, height);
  context.globalAlpha = 1;
  if (selected) {
    context.strokeStyle = colour("--text");
    context.lineWidth = 1.5;
    context.strokeRect(x - 1, y - 1, width + 2, height + 2);
  }
  if (width < MIN_LABELLED_WIDTH || height < 10) return;
  context.save();
  context.beginPath();
  context.rect(x, y, width - 2, height);
  context.clip();
  context.fillStyle = colour(library ? "--text" : "--surface");
  context.fillText(`${sign} ${labelOf(span)}`, Math.max(x, 0) + 3, middle);
  context.restore();
}
