import { join } from "node:path";
import { root } from "../tools/paths.ts";
import {
  type Benchmark,
  type Measurement,
  once,
  parseMeasure,
  type Section,
  timeCommand,
  timeWorkload,
  VITRINE,
} from "./measuring.ts";

/** How long a workload runs, in either VM. Its fastest round counts. javac has a thousand times their code. */
const WARMING = { workload: "-Dmillis=2000", javac: "-Dmillis=20000" };

/** `source` is the file that javac compiles, into `output`. */
export function compilerSections(
  workloads: readonly string[],
  classes: string,
  source: string,
  output: string,
): Section[] {
  const vitrine = (...options: string[]): string[] => [...VITRINE, "run", ...options, "-cp", classes];
  const files = [`-Dsource=${source}`, `-Doutput=${output}`];
  const cases = [...workloads, "WarmJavac"].map((main) => {
    const warming = main === "WarmJavac" ? WARMING.javac : WARMING.workload;
    const inPage = [
      process.execPath,
      "--import",
      "tsx",
      join(root, "bench/in-page.ts"),
      classes,
      source,
      warming,
      main,
    ];
    return {
      name: main === "WarmJavac" ? "javac, warm" : main,
      hotSpot: once(() => timeWorkload(["java", warming, ...files, "-cp", classes], main)),
      node: once(() => timeWorkload(vitrine(warming, ...files), main)),
      chromium: () => parseMeasure(timeCommand(inPage).checksum),
    };
  });
  const againstHotSpot = (host: "node" | "chromium"): Benchmark[] =>
    cases.map((each) => ({ name: each.name, target: 5, processes: 1, baseline: each.hotSpot, vitrine: each[host] }));

  const warmJavac: Benchmark = {
    name: "javac, warm",
    target: 1 / 3,
    processes: 1,
    baseline: () => timeWorkload(vitrine("-Xint", "-Dmillis=5000", ...files), "WarmJavac"),
    vitrine: cases[cases.length - 1].node,
  };
  const short = (name: string, processes: number, ...args: string[]): Benchmark => {
    const time = (...options: string[]): Measurement => timeCommand([...vitrine(...options, ...files), ...args]);
    return { name, target: 1.1, processes, baseline: () => time("-Xint"), vitrine: () => time() };
  };
  const runOnce = (main: string): Benchmark => short(`${main}, once`, 5, "Once", main);

  return [
    { baseline: "warm HotSpot, in Node", benchmarks: againstHotSpot("node"), meanTarget: 2.5 },
    { baseline: "warm HotSpot, in Chromium", benchmarks: againstHotSpot("chromium"), meanTarget: 2.5 },
    {
      baseline: "Vitrine with -Xint",
      benchmarks: [
        warmJavac,
        short("Hello", 9, "Hello"),
        ...["Interpreter", "WordIndex", "SalesReport", "LogParser", "Bank", "WarmJavac"].map(runOnce),
      ],
    },
  ];
}
