import { join } from "node:path";
import { root } from "../../tools/paths.ts";
import { type Benchmark, type Measurement, once, type Section, timeWorkload } from "../measuring.ts";

/** Enough for the compiler to have caught up, also with the code that comes back after a removal. */
const WARMING = "-Dmillis=25000";

export interface Javac {
  /** The command that runs `WarmJavac` with these options. */
  warm(...options: string[]): string[];
  cold(...options: string[]): Measurement;
}

export function profilerSection(folder: string, javac: Javac): Section {
  const settings = (root: string, how: string): string =>
    `root=com.sun.tools.javac.${root},include=com.sun.tools.javac.*,${how},file=${join(folder, "profile.json")}`;
  const baseline = once(() => timeWorkload(javac.warm(WARMING), "WarmJavac"));
  const warm = (name: string, target: number, agent: string, how: string): Benchmark => ({
    name: `profiler, ${name}`,
    target,
    processes: 1,
    baseline,
    vitrine: () => timeWorkload(javac.warm(WARMING, `${agent}=${settings("api.JavacTool.run", how)}`), "WarmJavac"),
  });
  const lazy = "scheme=lazy,timing=sampled";
  const cold: Benchmark = {
    name: "profiler, lazy, cold",
    target: 1.5,
    processes: 3,
    baseline: () => javac.cold(),
    vitrine: () => javac.cold(`-J-agentlib:profile=${settings("Main.main", lazy)}`),
  };
  return {
    baseline: "javac without a profiler",
    benchmarks: [
      warm("lazy", 1.5, "-agentlib:profile", lazy),
      warm("sample", 1.05, "-agentlib:profile", "scheme=sample"),
      warm("removed", 1.02, `-agentpath:${join(root, "bench/profiler/removing.ts")}`, lazy),
      cold,
    ],
  };
}
