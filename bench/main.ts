// npm run bench [-- PART-OF-A-NAME...]

import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { type Benchmark, GEOMETRIC_MEAN_TARGET, prepareBenchmarks } from "./benchmarks.ts";

/** The two sides take turns, so that a change in the machine's load meets both. */
function compare({ name, processes, measure }: Benchmark): { hotspotMs: number; vitrineMs: number } {
  const pairs = Array.from({ length: processes }, () => [measure("hotspot"), measure("vitrine")]);
  for (const [theirs, ours] of pairs) {
    if (ours.checksum !== theirs.checksum)
      throw new Error(`${name} gave ${ours.checksum}, and on HotSpot ${theirs.checksum}`);
  }
  const fastest = (side: number): number => Math.min(...pairs.map((pair) => pair[side].ms));
  return { hotspotMs: fastest(0), vitrineMs: fastest(1) };
}

function printRow(name: string, ...cells: string[]): void {
  console.log(`${name.padEnd(16)}${cells.map((cell) => cell.padStart(12)).join("")}`.trimEnd());
}

function verdict(ratio: number, target: number): string[] {
  return [`${ratio.toFixed(2)}×`, `${target}×`, ratio <= target ? "" : "missed"];
}

function report(benchmarks: readonly Benchmark[]): void {
  console.log(`Node ${process.version} on ${cpus().length} × ${cpus()[0].model}`);
  console.log("HotSpot runs with -Xint, but for Hello with -Xshare:off. Each time is the fastest of several.\n");
  printRow("", "HotSpot ms", "Vitrine ms", "ratio", "target");
  const logRatios: number[] = [];
  for (const benchmark of benchmarks) {
    const { hotspotMs, vitrineMs } = compare(benchmark);
    printRow(
      benchmark.name,
      hotspotMs.toFixed(0),
      vitrineMs.toFixed(0),
      ...verdict(vitrineMs / hotspotMs, benchmark.target),
    );
    if (benchmark.isWorkload) logRatios.push(Math.log(vitrineMs / hotspotMs));
  }
  if (logRatios.length === 0) return;
  const mean = Math.exp(logRatios.reduce((sum, each) => sum + each) / logRatios.length);
  printRow(`\nGeometric mean of ${logRatios.length} workloads`.padEnd(41), ...verdict(mean, GEOMETRIC_MEAN_TARGET));
}

const filters = process.argv.slice(2).map((filter) => filter.toLowerCase());
const folder = mkdtempSync(join(tmpdir(), "vitrine-bench-"));
try {
  const all = prepareBenchmarks(folder);
  const chosen = all.filter(
    ({ name }) => filters.length === 0 || filters.some((part) => name.toLowerCase().includes(part)),
  );
  if (chosen.length > 0) report(chosen);
  else {
    console.error(`No benchmark matches. There are: ${all.map(({ name }) => name).join("; ")}.`);
    process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
