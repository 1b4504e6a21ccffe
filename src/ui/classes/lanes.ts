import type { Span } from "./history.ts";

export type Grouping = "thread" | "loader";

/** Later threads or loaders share one lane, so that a thousand of them still fit. */
const MAX_LANES = 12;
export const LANE_HEADER = 15;
const MAX_ROW_HEIGHT = 20;
/** Deeper loads are drawn in the last row. */
const MAX_ROWS = 24;

export interface Lane {
  name: string;
  top: number;
  spans: { span: Span; row: number }[];
  rows: number;
}

export interface Lanes {
  lanes: Lane[];
  rowHeight: number;
}

function laneOf({ thread, class: type }: Span, grouping: Grouping): { id: number; name: string } {
  return grouping === "thread" ? thread : (type?.loader ?? { id: -1, name: "failed loads" });
}

/** Stacks the lanes in `height` pixels. A span lies in the row of its nesting; rows that nothing uses are left out. */
export function layOut(spans: Span[], grouping: Grouping, height: number): Lanes {
  const groups = new Map<number | "others", { name: string; spans: Span[] }>();
  for (const span of spans) {
    const { id, name } = laneOf(span, grouping);
    const key = groups.has(id) || groups.size < MAX_LANES - 1 ? id : "others";
    const group = groups.get(key) ?? { name: key === "others" ? `other ${grouping}s` : name, spans: [] };
    groups.set(key, group);
    group.spans.push(span);
  }

  const lanes = [...groups.values()].map(({ name, spans }): Lane => {
    const depths = [...new Set(spans.map(({ depth }) => depth))].sort((a, b) => a - b);
    const rowOf = new Map(depths.map((depth, row) => [depth, Math.min(row, MAX_ROWS - 1)]));
    const placed = spans.map((span) => ({ span, row: rowOf.get(span.depth) ?? 0 }));
    return { name, top: 0, spans: placed, rows: Math.min(depths.length, MAX_ROWS) };
  });
  const rows = lanes.reduce((sum, lane) => sum + lane.rows, 0);
  const rowHeight = Math.max(Math.min((height - lanes.length * LANE_HEADER) / rows, MAX_ROW_HEIGHT), 1);
  let top = 0;
  for (const lane of lanes) {
    lane.top = top;
    top += LANE_HEADER + lane.rows * rowHeight;
  }
  return { lanes, rowHeight };
}

export const rowTop = (lane: Lane, row: number, rowHeight: number): number => lane.top + LANE_HEADER + row * rowHeight;

export interface Placed {
  span: Span;
  y: number;
}

export function findSpan({ lanes, rowHeight }: Lanes, wanted: (span: Span) => boolean): Placed | undefined {
  for (const lane of lanes) {
    const found = lane.spans.find(({ span }) => wanted(span));
    if (found) return { span: found.span, y: rowTop(lane, found.row, rowHeight) };
  }
  return undefined;
}

/** The span under the pointer: the shortest of those within `slackMs`, so that a mere instant can be reached too. */
export function spanAt({ lanes, rowHeight }: Lanes, timeMs: number, y: number, slackMs: number): Placed | undefined {
  const lane = lanes.findLast(({ top }) => top <= y);
  if (!lane) return undefined;
  const pointed = Math.floor((y - lane.top - LANE_HEADER) / rowHeight);
  const length = ({ startMs, endMs }: Span): number => endMs - startMs;
  let best: Span | undefined;
  for (const { span, row } of lane.spans) {
    const near = row === pointed && span.startMs - slackMs <= timeMs && timeMs <= span.endMs + slackMs;
    if (near && (!best || length(span) < length(best))) best = span;
  }
  return best && { span: best, y: rowTop(lane, pointed, rowHeight) };
}
