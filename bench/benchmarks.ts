import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compileNativeAgent } from "../tools/native-agent.ts";
import { root } from "../tools/paths.ts";
import { compilerSections } from "./compiler-benchmarks.ts";
import { conditionSection } from "./condition/section.ts";
import { heapSections } from "./heap-benchmarks.ts";
import { type Benchmark, type Measurement, type Section, timeCommand, timeWorkload, VITRINE } from "./measuring.ts";
import { pageSection } from "./page-benchmarks.ts";
import { profilerSection } from "./profiler/section.ts";
import { recordingSections } from "./recording/sections.ts";
import { releaseSections } from "./release-benchmarks.ts";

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
  "Options",
  "Validation",
];

const sourceFolder = join(root, "bench/workloads");
const swappingAgent = `-agentpath:${join(root, "bench/agents/swapping.ts")}`;

/** Compiles the workloads into `folder`, which the benchmarks also write to. */
export function prepareSections(folder: string): Section[] {
  const classes = join(folder, "classes");
  execFileSync("javac", ["-d", classes, ...readdirSync(sourceFolder).map((name) => join(sourceFolder, name))]);
  const java = (...options: string[]): string[] => ["java", ...options, "-cp", classes];
  const vitrine = (...options: string[]): string[] => [...VITRINE, "run", ...options, "-cp", classes];

  const workload = (name: string, ...options: string[]): Benchmark => ({
    name,
    target: 2.5,
    processes: 2,
    baseline: () => timeWorkload(java("-Xint", ...options), name),
    vitrine: () => timeWorkload(vitrine("-Xint", ...options), name),
  });

  const [source, output] = [join(sourceFolder, "SalesReport.java"), join(folder, "output")];
  const compileOnce = (...javac: string[]): Measurement => ({
    ms: timeCommand([...javac, "-d", output, source]).ms,
    checksum: readFileSync(join(output, "SalesReport.class"), "base64"),
  });
  const coldJavac: Benchmark = {
    name: "javac, cold",
    target: 2,
    processes: 3,
    baseline: () => compileOnce("javac", "-J-Xint"),
    vitrine: () => compileOnce(...VITRINE, "javac"),
  };
  const warmJavac: Benchmark = {
    ...workload("WarmJavac", `-Dsource=${source}`, `-Doutput=${output}`),
    name: "javac, warm, with -Xint",
    target: 2,
    processes: 1,
  };

  const hotSwap: Benchmark = {
    ...warmJavac,
    name: "HotSwap, edit to swapped code",
    baseline: () => ({ ms: warmJavac.baseline().ms, checksum: "" }),
    vitrine() {
      const { checksum } = timeCommand([process.execPath, "--import", "tsx", join(root, "bench/hotswap.ts"), source]);
      return { ms: Math.min(...JSON.parse(checksum)), checksum: "" };
    },
  };

  const hello: Benchmark = {
    name: "Hello",
    target: 6,
    processes: 9,
    baseline: () => timeCommand([...java("-Xshare:off"), "Hello"]),
    vitrine: () => timeCommand([...vitrine(), "Hello"]),
  };

  let library: string | undefined;
  const nativeAgent = (options: string): string => {
    library ??= compileNativeAgent(join(root, "bench/agents/hotspot.c"), folder);
    return `-agentpath:${library}=${options}`;
  };
  // The workload stays in its own code, so both VMs send the same events, and the ratio of times is that of their rates.
  const stress = (level: string, size: string): Benchmark => ({
    name: level,
    target: 1 / 3,
    processes: 2,
    baseline: () => timeWorkload(java(nativeAgent(level), size), "Interpreter"),
    vitrine: () => timeWorkload(vitrine(`-agentlib:stress=${level}`, size), "Interpreter"),
  });
  const swaps = "-Dswaps=2000";
  const redefinitions: Benchmark = {
    name: "redefinitions",
    target: 1 / 5,
    processes: 2,
    baseline: () => timeWorkload(java(nativeAgent("swap"), swaps), "Swapping"),
    vitrine: () => timeWorkload(vitrine(swappingAgent, swaps), "Swapping"),
  };
  const idleAgent: Benchmark = {
    name: "idle agent",
    target: 1.02,
    // A difference of 2% is well within the noise of a few.
    processes: 15,
    baseline: () => timeWorkload(vitrine("-Dmillis=300"), "Interpreter"),
    vitrine: () => timeWorkload(vitrine("-Dmillis=300", swappingAgent), "Interpreter"),
  };

  return [
    ...compilerSections(WORKLOADS, classes, source, output),
    ...releaseSections(WORKLOADS, classes, source, output),
    ...heapSections(classes),
    { baseline: "java -Xint, with -Xint", benchmarks: WORKLOADS.map((name) => workload(name)), meanTarget: 1.3 },
    { baseline: "javac under -Xint", benchmarks: [coldJavac, warmJavac, hotSwap] },
    { baseline: "java -Xshare:off", benchmarks: [hello] },
    {
      baseline: "HotSpot with a native agent",
      benchmarks: [stress("stress2", "-Dnumbers=300"), stress("stress3", "-Dnumbers=120"), redefinitions],
    },
    { baseline: "Vitrine without an agent", benchmarks: [idleAgent] },
    profilerSection(folder, {
      warm: (...options) => vitrine(...options, `-Dsource=${source}`, `-Doutput=${output}`),
      cold: (...options) => compileOnce(...VITRINE, "javac", ...options),
    }),
    ...recordingSections(classes, source),
    conditionSection(folder),
    pageSection(),
  ];
}
