// npm run bench [-- PART-OF-A-NAME...]

import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { prepareSections } from "./benchmarks.ts";
import type { Benchmark, Section } from "./measuring.ts";

/** The two sides take turns, so that a change in the machine's load meets both. */
function compare({ name, processes, baseline, vitrine }: Benchmark): [baselineMs: number, vitrineMs: number] {
  const pairs = Array.from({ length: processes }, () => [baseline(), vitrine()]);
  for (const [theirs, ours] of pairs) {
    if (ours.checksum !== theirs.checksum)
      throw new Error(`${name} gave ${ours.checksum}, and its baseline ${theirs.checksum}`);
  }
  const fastest = (side: number): number => Math.min(...pairs.map((pair) => pair[side].ms));
  return [fastest(0), fastest(1)];
}

function printRow(name: string, ...cells: string[]): void {
  console.log(`${name.padEnd(36)}${cells.map((cell) => cell.padStart(12)).join("")}`.trimEnd());
}

function figure(value: number): string {
  return value.toFixed(value < 20 ? 1 : 0);
}

function verdict(ratio: number, target: number): string[] {
  return [`${ratio.toFixed(ratio < 0.02 ? 4 : 2)}×`, `${target.toFixed(2)}×`, ratio <= target ? "" : "missed"];
}

function report({ baseline, benchmarks, meanTarget, unit = "ms" }: Section): void {
  console.log();
  printRow(`Against ${baseline}`, `its ${unit}`, `Vitrine ${unit}`, "ratio", "at most");
  let product = 1;
  for (const benchmark of benchmarks) {
    const [theirs, ours] = compare(benchmark);
    printRow(`  ${benchmark.name}`, figure(theirs), figure(ours), ...verdict(ours / theirs, benchmark.target));
    product *= ours / theirs;
  }
  if (meanTarget)
    printRow(
      `  geometric mean of ${benchmarks.length}`,
      "",
      "",
      ...verdict(product ** (1 / benchmarks.length), meanTarget),
    );
}

const filters = process.argv.slice(2).map((filter) => filter.toLowerCase());
const isChosen = ({ baseline }: Section, { name }: Benchmark): boolean =>
  filters.length === 0 || filters.some((part) => `${baseline}: ${name}`.toLowerCase().includes(part));

const folder = mkdtempSync(join(tmpdir(), "vitrine-bench-"));
try {
  const all = prepareSections(folder);
  const chosen = all
    .map((section) => ({ ...section, benchmarks: section.benchmarks.filter((each) => isChosen(section, each)) }))
    .filter(({ benchmarks }) => benchmarks.length > 0);
  if (chosen.length > 0) {
    console.log(
      `Node ${process.version} on ${cpus().length} × ${cpus()[0].model}. Each time is the fastest of several.`,
    );
    if (process.env.NODE_EXTRA_CA_CERTS)
      console.log("NODE_EXTRA_CA_CERTS is unset for the runs: it slows Node's start.");
    chosen.forEach(report);
  } else {
    const names = all.flatMap(({ benchmarks }) => benchmarks.map(({ name }) => name));
    console.error(`No benchmark matches. There are: ${names.join("; ")}.`);
    process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
