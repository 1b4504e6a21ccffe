import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../tools/paths.ts";

export type Side = "hotspot" | "vitrine";

export interface Measurement {
  readonly ms: number;
  /** What the run computed. Both sides must agree on it. */
  readonly checksum: string;
}

export interface Benchmark {
  readonly name: string;
  /** Whether it counts toward the geometric mean. */
  readonly isWorkload: boolean;
  /** The highest ratio to HotSpot that meets the target. */
  readonly target: number;
  /** How many processes each side starts, in turns. The fastest counts. */
  readonly processes: number;
  measure(side: Side): Measurement;
}

export const GEOMETRIC_MEAN_TARGET = 1.3;

const WORKLOADS = [
  "Sudoku",
  "Planets",
  "Interpreter",
  "VersionedTree",
  "WordIndex",
  "Routes",
  "SalesReport",
  "LogParser",
  "Digits",
  "Bank",
];
/** Timed rounds in one process, after one that warms it up. */
const ROUNDS = 3;

const sourceFolder = join(root, "bench/workloads");
const vitrine = [process.execPath, join(root, "dist/node/vitrine.js")];

function timed([command, ...args]: readonly string[]): Measurement {
  const start = performance.now();
  const checksum = execFileSync(command, args, { encoding: "utf8" });
  return { ms: performance.now() - start, checksum };
}

/** Compiles the workloads into `folder`, which the benchmarks also write to. */
export function prepareBenchmarks(folder: string): Benchmark[] {
  const classes = join(folder, "classes");
  execFileSync("javac", ["-d", classes, ...readdirSync(sourceFolder).map((name) => join(sourceFolder, name))]);
  const source = join(sourceFolder, "SalesReport.java");

  const java = (side: Side, hotspotOption: string, ...args: string[]): Measurement =>
    timed([...(side === "hotspot" ? ["java", hotspotOption] : [...vitrine, "run"]), "-cp", classes, ...args]);

  const inProcess = (side: Side, name: string, ...options: string[]): Measurement => {
    const [checksum, nanos] = java(side, "-Xint", ...options, "Measure", name, String(ROUNDS)).checksum.split(" ");
    return { ms: Number(nanos) / 1e6, checksum };
  };

  const coldJavac = (side: Side): Measurement => {
    const output = join(folder, side);
    const { ms } = timed([
      ...(side === "hotspot" ? ["javac", "-J-Xint"] : [...vitrine, "javac"]),
      "-d",
      output,
      source,
    ]);
    return { ms, checksum: readFileSync(join(output, "SalesReport.class"), "base64") };
  };

  const warmJavac = (side: Side): Measurement =>
    inProcess(side, "WarmJavac", `-Dsource=${source}`, `-Doutput=${join(folder, side)}`);

  return [
    ...WORKLOADS.map((name) => ({
      name,
      isWorkload: true,
      target: 2.5,
      processes: 2,
      measure: (side: Side) => inProcess(side, name),
    })),
    { name: "javac, cold", isWorkload: false, target: 2, processes: 3, measure: coldJavac },
    { name: "javac, warm", isWorkload: false, target: 2, processes: 1, measure: warmJavac },
    {
      name: "Hello",
      isWorkload: false,
      target: 6,
      processes: 9,
      measure: (side) => java(side, "-Xshare:off", "Hello"),
    },
  ];
}
