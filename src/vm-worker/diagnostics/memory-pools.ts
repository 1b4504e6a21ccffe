// The memory as `java.lang.management` divides it. The names are those of HotSpot's G1, by which tools find their pools.

import { type CollectionKind, type CollectionReport, type SpaceUse, totalOf } from "../memory/collections.ts";
import { CODE, METASPACE } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";

export const UNDEFINED = -1;

/** As `MemoryUsage` has it. */
export interface Usage {
  readonly init: number;
  readonly used: number;
  readonly committed: number;
  readonly max: number;
}

export const Pool = { eden: 0, survivor: 1, old: 2, metaspace: 3, decodedCode: 4, codeCache: 5 } as const;
export const POOL_NAMES = [
  "G1 Eden Space",
  "G1 Survivor Space",
  "G1 Old Gen",
  "Metaspace",
  "Decoded Code",
  "CodeCache",
];
export const HEAP_POOLS: readonly number[] = [Pool.eden, Pool.survivor, Pool.old];

export interface Manager {
  readonly name: string;
  readonly pools: readonly number[];
  /** For a collector: the pauses that it counts, and what its notifications call them. */
  readonly collects?: { readonly kinds: readonly CollectionKind[]; readonly action: string };
}

export const MANAGERS: readonly Manager[] = [
  {
    name: "G1 Young Generation",
    pools: HEAP_POOLS,
    collects: { kinds: ["young", "mixed", "remark"], action: "end of minor GC" },
  },
  { name: "G1 Old Generation", pools: HEAP_POOLS, collects: { kinds: ["full"], action: "end of major GC" } },
  { name: "Metaspace Manager", pools: [Pool.metaspace] },
  { name: "CodeCacheManager", pools: [Pool.decodedCode, Pool.codeCache] },
];

/** One collection, as `GcInfo` has it. */
export interface CollectionRecord {
  readonly manager: number;
  /** How many its manager has made, with this one. */
  readonly count: number;
  readonly cause: string;
  readonly startMs: number;
  readonly endMs: number;
  /** By pool. */
  readonly before: readonly Usage[];
  readonly after: readonly Usage[];
}

interface PoolsState {
  freedBytes: number;
  /** While a collection runs. */
  before: readonly Usage[];
  readonly peaks: (Usage | undefined)[];
  /** After the last collection that was meant to free the pool. */
  readonly collected: (Usage | undefined)[];
  /** By manager. */
  readonly last: (CollectionRecord | undefined)[];
}

export class MemoryPools {
  private readonly vm: Vm;
  private readonly state: PoolsState;

  constructor(vm: Vm) {
    this.vm = vm;
    this.state = vm.saved("pools", () => ({ freedBytes: 0, before: [], peaks: [], collected: [], last: [] }));
  }

  get totalAllocatedBytes(): number {
    return this.state.freedBytes + this.vm.heap.usedBytes;
  }

  /** By pool. */
  usages(): Usage[] {
    const { heap, classes, compiler } = this.vm;
    const { usedBytes, maxBytes } = compiler.cacheUse;
    const area = (used: number, max: number): Usage => ({ init: 0, used, committed: used, max: Math.max(used, max) });
    const usages = [
      ...this.heapUsages(heap.use()),
      area(classes.metaspaceBytes, METASPACE.end - METASPACE.start),
      area(this.vm.asRecorded(classes.codeBytes), CODE.end - CODE.start),
      area(this.vm.asRecorded(usedBytes), maxBytes),
    ];
    const { peaks } = this.state;
    usages.forEach((usage, pool) => {
      const { used, committed } = peaks[pool] ?? usage;
      const peak = { used: Math.max(used, usage.used), committed: Math.max(committed, usage.committed) };
      peaks[pool] = {
        ...usage,
        ...peak,
        max: usage.max === UNDEFINED ? UNDEFINED : Math.max(usage.max, peak.committed),
      };
    });
    return usages;
  }

  heapUsage(): Usage {
    const { initialBytes, usedBytes, committedBytes, maxBytes } = this.vm.heap;
    // Natives may overdraw the heap until the next tick.
    return { init: initialBytes, used: Math.min(usedBytes, committedBytes), committed: committedBytes, max: maxBytes };
  }

  nonHeapUsage(): Usage {
    const usages = this.usages().slice(HEAP_POOLS.length);
    const sum = (name: keyof Usage): number => usages.reduce((total, usage) => total + usage[name], 0);
    return { init: sum("init"), used: sum("used"), committed: sum("committed"), max: sum("max") };
  }

  /** The most that a collection or a reading has seen. */
  peakUsage(pool: number): Usage {
    this.usages();
    return this.state.peaks[pool] as Usage;
  }

  resetPeak(pool: number): void {
    this.state.peaks[pool] = this.usages()[pool];
  }

  /** Absent for a pool outside the heap. */
  collectionUsage(pool: number): Usage | undefined {
    if (!HEAP_POOLS.includes(pool)) return undefined;
    return this.state.collected[pool] ?? { ...this.usages()[pool], used: 0, committed: 0 };
  }

  lastCollection(manager: number): CollectionRecord | undefined {
    return this.state.last[manager];
  }

  totals(manager: number): { count: number; pauseMs: number } {
    const totals = MANAGERS[manager].collects?.kinds.map((kind) => this.vm.collector.totals[kind]) ?? [];
    const sum = (name: "count" | "pauseMs"): number => totals.reduce((total, each) => total + each[name], 0);
    return { count: sum("count"), pauseMs: sum("pauseMs") };
  }

  beforeCollection(): void {
    this.state.before = this.usages();
  }

  /** The collector's totals include it by now. */
  afterCollection({ kind, cause, startMs, pauseMs, before, after }: CollectionReport): void {
    const { state, vm } = this;
    const manager = MANAGERS.findIndex(({ collects }) => collects?.kinds.includes(kind));
    const { count } = this.totals(manager);
    const record = {
      manager,
      count,
      cause,
      startMs,
      endMs: startMs + pauseMs,
      before: state.before,
      after: this.usages(),
    };
    const collected = HEAP_POOLS.filter((pool) => pool !== Pool.old || kind !== "young");
    state.freedBytes += Math.max(0, totalOf(before) - totalOf(after));
    state.last[manager] = record;
    for (const pool of collected) state.collected[pool] = record.after[pool];
    vm.notifications.afterCollection(record, collected);
  }

  /** Regions belong to no space until they are used, so the old one gets all that the young ones do not count on. */
  private heapUsages({ eden, survivor, old, humongous }: SpaceUse): Usage[] {
    const { initialBytes, edenBytes, committedBytes, maxBytes } = this.vm.heap;
    const tenured = old + humongous;
    const forEden = Math.max(eden, Math.min(edenBytes, committedBytes - survivor - tenured));
    const forOld = Math.max(tenured, committedBytes - forEden - survivor);
    return [
      { init: initialBytes, used: eden, committed: forEden, max: UNDEFINED },
      { init: 0, used: survivor, committed: survivor, max: UNDEFINED },
      { init: 0, used: tenured, committed: forOld, max: Math.max(forOld, maxBytes) },
    ];
  }
}
