import { bisector, group } from "d3-array";
import type { Moment } from "../../protocol/index.ts";
import { lineAt, type Stream } from "../console/log.ts";
import { eventRows } from "../events/log.ts";
import { withoutPackage } from "../format.ts";
import type { AppState } from "../store/state.ts";

export type MarkKind = Stream | "class" | "pop" | "event" | "collection" | "change";

/** Each kind has a sign as well as a colour. Those of a row are drawn in this order. */
export const MARKS: Record<MarkKind, { row: 0 | 1; title: string; sign: string; colour: string }> = {
  stdout: { row: 0, title: "output", sign: "❙", colour: "--text" },
  debugger: { row: 0, title: "log", sign: "▪", colour: "--accent" },
  stdin: { row: 0, title: "input", sign: "›", colour: "--success" },
  stderr: { row: 0, title: "error", sign: "×", colour: "--error" },
  event: { row: 1, title: "event", sign: "•", colour: "--muted" },
  collection: { row: 1, title: "collection", sign: "○", colour: "--syntax-number" },
  class: { row: 1, title: "class load", sign: "↓", colour: "--accent" },
  pop: { row: 1, title: "frame pop", sign: "⚑", colour: "--syntax-keyword" },
  change: { row: 1, title: "your change", sign: "◆", colour: "--warning" },
};

export const MARK_ROWS = ["Output", "Events"];

export interface Mark {
  kind: MarkKind;
  moment: Moment;
  /** The moment lies in the JDK, and the program's own line that led there is the one to show. */
  inProgram: boolean;
  text(): string;
}

export type Happenings = Pick<
  AppState,
  "log" | "classHistory" | "framePops" | "eventLog" | "names" | "heap" | "recording"
>;

const inOrder = (a: Mark, b: Mark): number => a.moment.ticks - b.moment.ticks;

/** What happened in the recording: a list for each kind, in order. */
export function marksOf(state: Happenings): Mark[][] {
  const marks: Mark[] = [];
  function add(kind: MarkKind, at: Moment | number | undefined, text: () => string): void {
    const moment = typeof at === "number" ? { ticks: at } : at;
    if (!moment || moment.ticks < (state.recording?.startTicks ?? 0)) return;
    marks.push({ kind, moment, inProgram: moment !== at, text });
  }

  const { log, classHistory, framePops, eventLog, names, heap, recording } = state;
  for (const { stream, stamps = [] } of log.chunks) {
    for (const { offset, ticks, startsLine } of stamps) {
      if (startsLine && offset >= log.start) add(stream, ticks, () => lineAt(log, offset));
    }
  }
  for (const { name, library, ticks } of classHistory.classes) {
    if (!library && !name.includes("$$Lambda")) add("class", ticks, () => name);
  }
  for (const { watch, moment } of framePops) {
    add("pop", moment, () => `${withoutPackage(watch.className)}.${watch.methodName}`);
  }
  for (const { event, ticks, method, detail } of eventRows(eventLog, names)) {
    add("event", ticks, () => [event, method, detail].filter(Boolean).join(" "));
  }
  for (const { kind, cause, ticks } of heap.collections) add("collection", ticks, () => `${kind}: ${cause}`);
  for (const { moment, text, input } of recording?.changes ?? []) if (!input) add("change", moment, () => text);
  return [...group(marks, ({ kind }) => kind).values()].map((ofKind) => ofKind.sort(inOrder));
}

const { left: firstFrom } = bisector(({ moment }: Mark) => moment.ticks);

/** Of each kind, a column between two edges shows only its first. So a flood of output costs no more than a trickle. */
export function marksInView(byKind: Mark[][], edges: number[]): Mark[] {
  const firsts = byKind.flatMap((marks) => edges.flatMap((edge) => marks[firstFrom(marks, edge)] ?? []));
  const last = edges[edges.length - 1];
  return [...new Set(firsts)].filter(({ moment }) => moment.ticks <= last).sort(inOrder);
}
