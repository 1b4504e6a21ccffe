import { LiveProfiler } from "../../agents/profile/live.ts";
import type { ProfilerUpdate } from "../../protocol/index.ts";

const SHORTEST_INTERVAL_MS = 250;
/** Summing a large tree takes a while, and may take one part in this many of the program's time. */
const INTERVAL_PER_COST = 20;

/** Decides when the page gets the profiler's results. */
export class ProfilerFeed {
  readonly profiler = new LiveProfiler();
  private dueAtMs = 0;

  /** Absent where the page has the latest. */
  get msUntilDue(): number | undefined {
    return this.profiler.isBehind ? Math.max(0, this.dueAtMs - performance.now()) : undefined;
  }

  take(isUrgent: boolean): ProfilerUpdate | undefined {
    const startMs = performance.now();
    const update = this.profiler.takeUpdate(isUrgent || startMs >= this.dueAtMs);
    const endMs = performance.now();
    if (update?.profile) this.dueAtMs = endMs + Math.max(SHORTEST_INTERVAL_MS, (endMs - startMs) * INTERVAL_PER_COST);
    return update;
  }
}
