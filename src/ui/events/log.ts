import { bisectLeft, sum } from "d3-array";
import type { EventName, EventsBatch } from "../../protocol/index.ts";
import type { LoggedEvent } from "../automation/api.ts";
import type { NameTable } from "../workers/name-table.ts";

export const MAX_EVENT_ROWS = 5000;
const RATE_WINDOW_MS = 1000;

/** Batches stay in columns until someone looks: in a flood, most are dropped unseen. */
export interface EventLog {
  batches: Pick<EventsBatch, "log" | "texts">[];
  /** The rows in `batches`. */
  held: number;
  /** All rows so far, dropped ones too. */
  total: number;
}

export const EMPTY_EVENT_LOG: EventLog = { batches: [], held: 0, total: 0 };

export function appendEvents(before: EventLog, { log, texts, dropped }: EventsBatch): EventLog {
  const added = log.event.length;
  if (added + dropped === 0) return before;
  // What came before a gap goes too, so that the log has no hole.
  const batches = [...(dropped > 0 ? [] : before.batches), { log, texts }];
  let held = (dropped > 0 ? 0 : before.held) + added;
  while (held - batches[0].log.event.length >= MAX_EVENT_ROWS) held -= batches.shift()?.log.event.length ?? 0;
  return { batches, held, total: before.total + dropped + added };
}

/** The log as it was before these ticks. */
export function eventsBefore(before: EventLog, ticks: number): EventLog {
  const batches = before.batches.map(({ log, texts }) => {
    const count = bisectLeft(log.ticks, ticks);
    const columns = Object.entries(log).map(([name, column]) => [name, column.subarray(0, count)]);
    return { log: Object.fromEntries(columns) as typeof log, texts };
  });
  const held = sum(batches, ({ log }) => log.event.length);
  return { batches: batches.filter(({ log }) => log.event.length > 0), held, total: before.total - before.held + held };
}

export const droppedEvents = ({ held, total }: EventLog): number => total - Math.min(held, MAX_EVENT_ROWS);

/** Oldest first. */
export function eventRows({ batches, held }: EventLog, names: NameTable): LoggedEvent[] {
  const rows: LoggedEvent[] = [];
  const number = (value: number): number | undefined => (value < 0 ? undefined : value);
  let skip = Math.max(held - MAX_EVENT_ROWS, 0);
  for (const { log, texts } of batches) {
    for (let i = skip; i < log.event.length; i++) {
      rows.push({
        event: texts[log.event[i]] as EventName,
        ticks: log.ticks[i],
        thread: names.threads.get(log.thread[i]),
        class: names.classes.get(log.class[i])?.name,
        method: names.methods.get(log.method[i])?.name,
        bci: number(log.bci[i]),
        line: number(log.line[i]),
        detail: texts[log.detail[i]],
      });
    }
    skip = 0;
  }
  return rows;
}

export type Tally = Pick<EventsBatch, "elapsedMs" | "enabled" | "counts">;

/** The tallies of about the last second, oldest first. */
export function recentTallies(before: Tally[], { elapsedMs, enabled, counts }: Tally): Tally[] {
  const first = before.findLastIndex((tally) => elapsedMs - tally.elapsedMs >= RATE_WINDOW_MS);
  return [...before.slice(Math.max(first, 0)), { elapsedMs, enabled, counts }];
}

/** Events a second, or undefined where it is off or too early to tell. */
export function rateOf(tallies: Tally[], name: EventName): number | undefined {
  const last = tallies.at(-1);
  const first = tallies.find(({ enabled }) => enabled.includes(name));
  if (!first || !last?.enabled.includes(name) || last.elapsedMs <= first.elapsedMs) return undefined;
  return ((last.counts[name] - first.counts[name]) * 1000) / (last.elapsedMs - first.elapsedMs);
}
