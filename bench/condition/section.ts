import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../tools/paths.ts";
import { type Measurement, type Section, timeCommand } from "../measuring.ts";

const here = join(root, "bench/condition");

/** A breakpoint in a hot loop whose condition is never true. */
export function conditionSection(folder: string): Section {
  const [source, classes] = [join(here, "HotLoop.java"), join(folder, "condition")];
  const lines = readFileSync(source, "utf8").split("\n");
  const line = String(lines.findIndex((text) => text.includes("// breakpoint")) + 1);
  const measure = (...command: string[]): Measurement => {
    const [checksum, nanos] = timeCommand([...command, line]).checksum.split(" ");
    return { ms: Number(nanos) / 1e6, checksum };
  };
  const condition = {
    name: "false condition",
    target: 1 / 100,
    processes: 1,
    baseline() {
      execFileSync("javac", ["-g", "-d", classes, source, join(here, "JdiCondition.java")]);
      return measure("java", "-cp", classes, "JdiCondition", classes);
    },
    vitrine: () => measure(process.execPath, "--import", "tsx", join(here, "in-page.ts"), source),
  };
  return { baseline: "HotSpot through JDI", benchmarks: [condition] };
}
