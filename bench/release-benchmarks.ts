import { join } from "node:path";
import { hasImage } from "../src/cli/host/node-image.ts";
import { type Benchmark, type Measurement, type Section, timeCommand, timeWorkload, VITRINE } from "./measuring.ts";

const TARGET = 1.2;

/** The same class files, and the same source for javac, on both class libraries. */
export function releaseSections(
  workloads: readonly string[],
  classes: string,
  source: string,
  output: string,
): Section[] {
  if (!hasImage(25)) return [];
  const row = (name: string, processes: number, time: (release: string) => Measurement): Benchmark => ({
    name,
    target: TARGET,
    processes,
    baseline: () => time("17"),
    vitrine: () => time("25"),
  });
  const run = (release: string, ...options: string[]) => [
    ...VITRINE,
    "run",
    "--java",
    release,
    ...options,
    "-cp",
    classes,
  ];
  // The two compilers write different bytes.
  const timeOnly = ({ ms }: Measurement): Measurement => ({ ms, checksum: "" });
  const files = [`-Dsource=${source}`, `-Doutput=${output}`];
  const benchmarks = [
    ...workloads.map((name) => row(name, 1, (release) => timeWorkload(run(release, "-Dmillis=1500"), name))),
    row("javac, cold", 3, (release) =>
      timeOnly(timeCommand([...VITRINE, "javac", "--java", release, "-d", join(output, release), source])),
    ),
    row("javac, warm", 1, (release) => timeOnly(timeWorkload(run(release, "-Dmillis=10000", ...files), "WarmJavac"))),
    row("Hello", 5, (release) => timeCommand([...run(release), "Hello"])),
  ];
  return [{ baseline: "Java 17, on Java 25", benchmarks, meanTarget: TARGET }];
}
