// Native memory tracking: what the VM has set aside and what it uses, by category. The totals are kept in every run.

import { positionAddress } from "../interpreter/code-writer.ts";
import {
  type Area,
  CARDS,
  CELLS,
  CODE,
  CODE_DATA,
  FIXED_END,
  HEAP_START,
  METASPACE,
  PROFILES,
} from "../memory/layout.ts";
import { NativeSite } from "../memory/native-memory-sites.ts";
import type { Vm } from "../vm.ts";
import { type AddressRange, TestMemory } from "./test-memory.ts";

/** In bytes. */
export interface Use {
  readonly reserved: number;
  readonly committed: number;
}

export interface UsePart extends Use {
  readonly name: string;
  /** For memory that comes in blocks, as from `malloc`: how many. */
  readonly blocks?: number;
  /** For a range of addresses. */
  readonly start?: number;
  /** Its committed pages, where they are known one by one. */
  readonly committedRanges?: readonly AddressRange[];
}

export interface CategoryUse extends Use {
  /** HotSpot's name for it. */
  readonly category: "Java Heap" | "Class" | "Thread" | "Code" | "GC" | "Other" | "Test";
  readonly parts: readonly UsePart[];
}

export function totalOf(uses: readonly Use[]): Use {
  const sum = (key: keyof Use): number => uses.reduce((total, use) => total + use[key], 0);
  return { reserved: sum("reserved"), committed: sum("committed") };
}

/** Always all seven categories, without the parts that are empty. */
export function nativeMemoryUse(vm: Vm): CategoryUse[] {
  const { memory, heap, compiler } = vm;
  const range = (name: string, start: number, end: number, top: number): UsePart => ({
    name,
    start,
    reserved: end - start,
    committed: top - start,
  });
  const topOf = ({ topAddress }: Area): number => memory.word(topAddress);
  const area = (name: string, each: Area): UsePart => range(name, each.start, each.end, topOf(each));
  const taken = (name: string, bytes: number, blocks: number): UsePart => ({
    name,
    reserved: bytes,
    committed: bytes,
    blocks,
  });
  const site = (name: string, which: NativeSite): UsePart => {
    const { bytes, blocks } = vm.nativeMemory.useBy(which);
    return taken(name, bytes, blocks);
  };
  const category = (name: CategoryUse["category"], ...parts: UsePart[]): CategoryUse => ({
    category: name,
    ...totalOf(parts),
    parts: parts.filter(({ reserved, blocks }) => reserved > 0 || blocks),
  });
  const { generated } = vm.engine;
  const reservations = new TestMemory(vm).reservations().map(({ start, end, committed }) => ({
    ...range("NMTReserveMemory", start, end, start + committed.reduce((sum, each) => sum + each.end - each.start, 0)),
    committedRanges: committed,
  }));
  return [
    category("Java Heap", range("regions", HEAP_START, HEAP_START + heap.maxBytes, HEAP_START + heap.committedBytes)),
    category("Class", area("class and method records, statics and constants", METASPACE)),
    category(
      "Thread",
      site("stacks", NativeSite.threadStack),
      site("lock stacks", NativeSite.lockStack),
      site("thread records", NativeSite.threadRecord),
    ),
    category(
      "Code",
      area("decoded instructions", CODE),
      area("their switch tables", CODE_DATA),
      range("their positions", positionAddress(CODE.start), positionAddress(CODE.end), positionAddress(topOf(CODE))),
      range("the compiler's profiles", PROFILES.start, PROFILES.end, PROFILES.start + compiler.profileBytes),
      taken("compiled code", compiler.cacheUse.usedBytes, compiler.units().length),
      taken(
        "the interpreter",
        generated.reduce((sum, { bytes }) => sum + bytes, 0),
        generated.length,
      ),
    ),
    category(
      "GC",
      range("cards and marks", CARDS, HEAP_START, CARDS + vm.collector.tableBytes),
      area("root cells", CELLS),
    ),
    category(
      "Other",
      range("registers and the dispatch cache", 0, FIXED_END, FIXED_END),
      site("Unsafe and direct buffers", NativeSite.unsafe),
      site("mapped files", NativeSite.mappedFile),
      site("monitors", NativeSite.monitor),
      site("performance counters", NativeSite.perfCounter),
      site("the profiler's call tree", NativeSite.callTree),
    ),
    category("Test", site("NMTMalloc", NativeSite.testBlock), ...reservations),
  ];
}
