import { join } from "node:path";
import { quantile } from "d3-array";
import { root } from "../../tools/paths.ts";
import { type Benchmark, once, parseMeasure, type Section, timeCommand } from "../measuring.ts";

/** javac, a program that keeps changing a large heap, one that computes, and one whose threads take turns. */
const WORKLOADS = ["WarmJavac", "Sessions", "Sudoku", "Bank"];

const script = (name: string, ...args: string[]): string =>
  timeCommand([process.execPath, "--import", "tsx", join(root, "bench/recording", name), ...args]).checksum;

export function recordingSections(classes: string, source: string): Section[] {
  const recording = (name: string): Benchmark => ({
    name: `recording, ${name}`,
    target: 1.15,
    processes: 2,
    baseline: () => parseMeasure(script("running.ts", "run", classes, source, name)),
    vitrine: () => parseMeasure(script("running.ts", "debug", classes, source, name)),
  });
  const figures = once((): Record<string, number[]> => JSON.parse(script("travelling.ts", classes, source)));
  const within = (name: string, budget: number, key: string, share: number): Benchmark => ({
    name,
    target: 1,
    processes: 1,
    baseline: () => ({ ms: budget, checksum: "" }),
    vitrine: () => ({ ms: quantile(figures()[key], share) ?? Number.NaN, checksum: "" }),
  });
  return [
    { baseline: "a run without recording", benchmarks: WORKLOADS.map(recording) },
    {
      baseline: "budgets for time travel",
      benchmarks: [
        within("first jump, median", 2000, "jumps", 0.5),
        within("first jump, longest", 2000, "jumps", 1),
        within("step back, median", 200, "steps", 0.5),
        within("step back, longest", 200, "steps", 1),
      ],
    },
    { baseline: "memory for time travel", unit: "MB", benchmarks: [within("checkpoints, most", 256, "megabytes", 1)] },
  ];
}
