// The text of `VM.native_memory`, in HotSpot's layout.

import type { Vm } from "../vm.ts";
import { type CategoryUse, nativeMemoryUse, totalOf, type Use, type UsePart } from "./native-memory-use.ts";

export const SCALES = { B: 1, KB: 2 ** 10, MB: 2 ** 20, GB: 2 ** 30 } as const;
export type Scale = keyof typeof SCALES;

const INDENT = " ".repeat(28);

const hex = (address: number): string => `0x${address.toString(16).padStart(16, "0")}`;
const amount = (bytes: number, scale: Scale): string =>
  `${Math.round(bytes / SCALES[scale])}${scale === "B" ? "" : scale}`;
const amounts = ({ reserved, committed }: Use, scale: Scale): string =>
  `reserved=${amount(reserved, scale)}, committed=${amount(committed, scale)}`;

function summaryOf(vm: Vm, use: CategoryUse, scale: Scale): string[] {
  const taken = use.parts.filter(({ blocks }) => blocks !== undefined);
  const mapped = use.parts.filter(({ start }) => start !== undefined);
  const count = taken.reduce((sum, { blocks = 0 }) => sum + blocks, 0);
  const notes = [
    use.category === "Class" && `classes #${vm.stats().classesLoaded}`,
    use.category === "Class" && `used=${amount(vm.classes.metaspaceBytes, scale)}`,
    use.category === "Thread" && `thread #${vm.threads.count}`,
    taken.length > 0 && `malloc=${amount(totalOf(taken).committed, scale)} #${count}`,
    mapped.length > 0 && `mmap: ${amounts(totalOf(mapped), scale)}`,
  ];
  const lines = notes.flatMap((note) => (note ? `${INDENT}(${note})` : []));
  return [`-${use.category.padStart(26)} (${amounts(use, scale)})`, ...lines, ""];
}

function mapOf(part: UsePart & { start: number; category: string }, scale: Scale): string[] {
  const { start, reserved, committed, name, category } = part;
  const span = (from: number, to: number, state: string): string =>
    `[${hex(from)} - ${hex(to)}] ${state} ${amount(to - from, scale)}`;
  const head = (state: string): string => `${span(start, start + reserved, state)} for ${category} from ${name}`;
  if (committed === reserved) return [head("reserved and committed"), ""];
  const ranges = part.committedRanges?.map((range) => span(range.start, range.end, "committed"));
  return [head("reserved"), ...(ranges ?? [`committed ${amount(committed, scale)}`]).map((line) => `\t${line}`), ""];
}

function detailOf(uses: readonly CategoryUse[], scale: Scale): string[] {
  const parts = uses.flatMap(({ category, parts }) => parts.map((part) => ({ ...part, category })));
  const mapped = parts.flatMap(({ start, ...rest }) => (start === undefined ? [] : { start, ...rest }));
  const taken = parts
    .filter(({ blocks }) => blocks !== undefined)
    .sort((left, right) => right.committed - left.committed);
  return [
    "Virtual memory map:",
    "",
    ...mapped.sort((left, right) => left.start - right.start).flatMap((part) => mapOf(part, scale)),
    "Details:",
    "",
    ...taken.flatMap(({ name, committed, category, blocks }) => [
      name,
      `${INDENT}(malloc=${amount(committed, scale)} type=${category} #${blocks})`,
      "",
    ]),
  ];
}

/** Where `-XX:NativeMemoryTracking` does not allow that level, the text says so. */
export function nativeMemoryReport(vm: Vm, level: "summary" | "detail", scale: Scale = "KB"): string {
  const tracking = vm.options.nativeMemoryTracking;
  const advice = `: run with -XX:NativeMemoryTracking=${level}\n`;
  if (tracking === "off") return `Native memory tracking is not enabled${advice}`;
  if (level === "detail" && tracking !== level) return `Detail tracking is not enabled${advice}`;
  const uses = nativeMemoryUse(vm).filter(({ parts }) => parts.length > 0);
  return [
    "",
    "Native Memory Tracking:",
    "",
    `Total: ${amounts(totalOf(uses), scale)}`,
    "",
    ...uses.flatMap((use) => summaryOf(vm, use, scale)),
    ...(level === "detail" ? detailOf(uses, scale) : []),
  ].join("\n");
}
