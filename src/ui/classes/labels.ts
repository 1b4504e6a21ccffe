import { withoutPackage } from "../format.ts";
import type { Span } from "./history.ts";
import type { Lane } from "./lanes.ts";

/** A span at least this wide holds its own label. */
export const MIN_LABELLED_WIDTH = 40;
/** Spans nearer than this share one label. */
const NEAR = 50;
const GAP = 6;

export const nameOfSpan = (span: Span): string => span.class?.name ?? span.detail ?? "";

/** A load can be too quick for the browser's clock, and is still a bar. */
export const isInstant = ({ activity }: Span): boolean => ["prepare", "redefine", "unload"].includes(activity);

/** Without the package, a lambda's number, or a failure's error. */
export const labelOf = (span: Span): string => withoutPackage(nameOfSpan(span).replace(/\$\d+\/0x.*|:.*/s, ""));

export interface SideLabel {
  text: string;
  x: number;
  row: number;
  /** The pixels up to the next span. */
  room: number;
}

/** Most loads are a hair's width at first sight, so each huddle of them is named on its right. */
export function sideLabels({ spans, rows }: Lane, x: (timeMs: number) => number, width: number): SideLabel[] {
  const labels: SideLabel[] = [];
  for (let row = 0; row < rows; row++) {
    const inView = spans
      .filter((placed) => placed.row === row && x(placed.span.endMs) >= 0 && x(placed.span.startMs) <= width)
      .map(({ span }) => ({ span, left: x(span.startMs), right: x(span.endMs) }))
      .sort((a, b) => a.left - b.left);
    let [names, end] = [new Set<string>(), 0];
    for (const [i, { span, left, right }] of inView.entries()) {
      if (right - left >= MIN_LABELLED_WIDTH) names.clear();
      else if (!isInstant(span) && !span.class?.library) names.add(labelOf(span));
      end = Math.max(end, right);
      const next = inView[i + 1]?.left ?? Infinity;
      if (next - end < NEAR) continue;
      const [first] = names;
      const text = names.size > 1 ? `${first} +${names.size - 1}` : first;
      if (text) labels.push({ text, x: end + GAP, row, room: Math.min(next, width) - end - GAP });
      names = new Set();
    }
  }
  return labels;
}
