import type { Finding, SourcePlace } from "../../protocol/index.ts";
import { formatCount } from "../format.ts";

export interface ScheduleRow {
  kind: "step" | "omitted" | "end" | "switch" | "failure";
  /** Absent where turns of several threads are left out. */
  thread?: number;
  text: string;
  place?: SourcePlace;
  step?: number;
}

/** In the order of time. */
export function scheduleRows({ turns, failure }: Finding): ScheduleRow[] {
  const rows: ScheduleRow[] = [];
  for (const { thread, turnsOmitted, steps, end } of turns) {
    if (turnsOmitted > 0) rows.push({ kind: "omitted", text: formatCount(turnsOmitted, "more turn") });
    for (const { stepsOmitted, ...step } of steps) {
      if (stepsOmitted > 0) rows.push({ kind: "omitted", thread, text: formatCount(stepsOmitted, "more step") });
      rows.push({ kind: "step", thread, ...step });
    }
    if (end) rows.push({ kind: end.isForced ? "switch" : "end", thread, text: end.text, place: end.place });
  }
  return [...rows, ...failure.threads.map((each) => ({ kind: "failure" as const, ...each }))];
}
