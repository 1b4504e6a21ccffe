import { join } from "node:path";
import { quantile } from "d3-array";
import { root } from "../tools/paths.ts";
import { type Benchmark, type Section, timeCommand } from "./measuring.ts";

const STEP_BUDGET_MS = 50;

/** HotSpot has no page, so these are held against a time. */
export function pageSection(): Section {
  let times: number[] | undefined;
  const step = (name: string, share: number): Benchmark => ({
    name,
    target: 1,
    processes: 1,
    baseline: () => ({ ms: STEP_BUDGET_MS, checksum: "" }),
    vitrine() {
      times ??= JSON.parse(timeCommand([process.execPath, "--import", "tsx", join(root, "bench/step.ts")]).checksum);
      return { ms: quantile(times ?? [], share) ?? Number.NaN, checksum: "" };
    },
  });
  return {
    baseline: "a budget, in Chromium",
    benchmarks: [step("step to paint, median", 0.5), step("step to paint, 95th percentile", 0.95)],
  };
}
