import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../tools/paths.ts";

export interface Measurement {
  readonly ms: number;
  /** What the run computed. Both sides must agree on it. */
  readonly checksum: string;
}

export interface Benchmark {
  readonly name: string;
  /** The highest ratio to the baseline that meets the target. */
  readonly target: number;
  /** How many processes each side starts, in turns. The fastest counts. */
  readonly processes: number;
  baseline(): Measurement;
  vitrine(): Measurement;
}

/** Benchmarks with one kind of baseline. */
export interface Section {
  readonly baseline: string;
  readonly benchmarks: readonly Benchmark[];
  /** Where the figures are not times. */
  readonly unit?: string;
  /** The target for the geometric mean of their ratios. */
  readonly meanTarget?: number;
}

export const VITRINE = [process.execPath, join(root, "dist/node/vitrine.js")];

/** Timed rounds in one process, after one that warms it up. */
const ROUNDS = 3;

/** Node parses the file that this variable names at every start, whatever it runs. */
const environment = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

/** From the start of the process to its end. */
export function timeCommand([command, ...args]: readonly string[]): Measurement {
  const start = performance.now();
  const checksum = execFileSync(command, args, { encoding: "utf8", env: environment });
  return { ms: performance.now() - start, checksum };
}

/** By the VM's own clock, without the boot. `vm` is a command with its options and class path. */
export function timeWorkload(vm: readonly string[], name: string, rounds = ROUNDS): Measurement {
  return parseMeasure(timeCommand([...vm, "Measure", name, String(rounds)]).checksum);
}

export function parseMeasure(output: string): Measurement {
  const [checksum, nanos] = output.split(" ");
  return { ms: Number(nanos) / 1e6, checksum };
}

/** For a measurement that several rows share. */
export function once<Result>(measure: () => Result): () => Result {
  let result: Result | undefined;
  return () => {
    result ??= measure();
    return result;
  };
}
