import { ErrnoError } from "../host/file-system.ts";
import { HEAP_START, REGION_BYTES } from "../memory/layout.ts";
import { RegionKind } from "../memory/regions.ts";
import type { Vm } from "../vm.ts";
import { type Command, CommandError, defineCommand, toggle } from "./command.ts";
import { DUMP_CAUSE, dumpHeapAndReport } from "./heap-dump.ts";
import { classHistogram } from "./histogram.ts";
import { Pool } from "./memory-pools.ts";
import { asText, hexAddress, moduleLabel } from "./text.ts";

const HEAVY = "High: it walks the whole heap, after a full collection unless -all is given.";
const ALL = toggle("-all", "Include unreachable objects");

function printHeap({ heap, pools, collector }: Vm): string {
  const kib = (bytes: number): string => `${Math.floor(bytes / 1024)}K`;
  const range = [HEAP_START, HEAP_START + heap.maxBytes].map(hexAddress).join(", ");
  const regions = (name: string, ...kinds: number[]): string => {
    const count = heap.regions.ofKinds(...kinds).length;
    return `${count} ${name} (${kib(count * REGION_BYTES)})`;
  };
  const { eden, survivor, old, humongous, continued } = RegionKind;
  const { used, committed, max } = pools.usages()[Pool.metaspace];
  return asText([
    ` garbage-first heap   total ${kib(heap.committedBytes)}, used ${kib(heap.usedBytes)} [${range})`,
    `  region size ${kib(REGION_BYTES)}, ${regions("young", eden, survivor)}, ${regions("survivors", survivor)}`,
    `  ${regions("old", old)}, ${regions("humongous", humongous, continued)}, marking cycle: ${collector.phase}`,
    ` Metaspace       used ${kib(used)}, committed ${kib(committed)}, reserved ${kib(max)}`,
  ]);
}

function printHistogram(vm: Vm): string {
  const rows = classHistogram(vm);
  const columns = (first: string, instances: number, bytes: number): string =>
    `${first.padStart(5)} ${String(instances).padStart(13)} ${String(bytes).padStart(14)}`;
  const total = (name: "instances" | "bytes"): number => rows.reduce((sum, row) => sum + row[name], 0);
  return asText([
    " num     #instances         #bytes  class name (module)",
    "-".repeat(55),
    ...rows.map(({ type, instances, bytes }, index) => {
      const module = moduleLabel(vm, type);
      return `${columns(`${index + 1}:`, instances, bytes)}  ${type.binaryName}${module ? ` (${module})` : ""}`;
    }),
    columns("Total", total("instances"), total("bytes")),
  ]);
}

export const GC_COMMANDS: readonly Command[] = [
  defineCommand(
    {
      name: "GC.class_histogram",
      description: "Count the instances of each class, and their bytes.",
      impact: HEAVY,
      parameters: [ALL],
    },
    ({ vm, collect }, values) => {
      if (!values["-all"]) collect("Heap Inspection Initiated GC");
      return printHistogram(vm);
    },
  ),
  defineCommand(
    {
      name: "GC.heap_dump",
      description: "Write the heap to a file in the HPROF format.",
      impact: HEAVY,
      parameters: [
        { name: "filename", type: "STRING", isPositional: true, isMandatory: true, description: "The file to write" },
        ALL,
        { name: "-gz", type: "JLONG", description: "Compress it with gzip, from 1 (fastest) to 9 (smallest)" },
        toggle("-overwrite", "Replace the file if it exists"),
      ],
    },
    ({ vm, collect }, { filename, "-all": all, "-gz": level, "-overwrite": overwrites }) => {
      if (filename === "") throw new CommandError("The argument 'filename' is empty.");
      if (level < 0n || level > 9n) throw new CommandError(`The argument '-gz' must be from 1 to 9, not ${level}.`);
      if (!all) collect(DUMP_CAUSE);
      try {
        return dumpHeapAndReport(vm, filename, { overwrites, gzipLevel: Number(level) || undefined });
      } catch (error) {
        if (!(error instanceof ErrnoError)) throw error;
        const advice = error.code === "EEXIST" && !overwrites ? ". Add -overwrite to replace it." : "";
        throw new CommandError(`Unable to create ${filename}: ${error.message}${advice}`, { cause: error });
      }
    },
  ),
  defineCommand(
    {
      name: "GC.heap_info",
      description: "Print the sizes of the heap and of Metaspace.",
      impact: "Low",
      parameters: [],
    },
    ({ vm }) => printHeap(vm),
  ),
  defineCommand(
    {
      name: "GC.run",
      description: "Run a full collection.",
      impact: "Medium: it grows with the live objects.",
      parameters: [],
    },
    ({ collect }) => {
      collect("Diagnostic Command");
      return "";
    },
  ),
];
