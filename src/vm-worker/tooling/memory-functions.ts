import type * as api from "../../agents/api/index.ts";
import { AgentError } from "../../agents/api/index.ts";
import { classHistogram } from "../diagnostics/histogram.ts";
import { writeHprof } from "../diagnostics/hprof.ts";
import { nativeMemoryUse, type Use } from "../diagnostics/native-memory-use.ts";
import { REGION_BYTES } from "../memory/layout.ts";
import { RegionKind } from "../memory/regions.ts";
import type { AgentState } from "./agent-state.ts";
import { Reachability } from "./reachability.ts";
import { RootPaths } from "./root-paths.ts";

/** As HotSpot names those that WhiteBox asks for. */
const CAUSES: Record<api.CollectionRequest, string> = {
  young: "WhiteBox Initiated Young GC",
  marking: "WhiteBox Initiated Concurrent Mark",
  full: "WhiteBox Initiated Full GC",
  fullClearingSoft: "WhiteBox Initiated Full GC",
};

const REGION_KINDS = Object.fromEntries(
  Object.entries(RegionKind).map(([name, kind]) => [kind, name as keyof typeof RegionKind]),
);

function useOf(name: string, { reserved, committed }: Use): api.NativeMemoryUse {
  return { name, reservedBytes: reserved, committedBytes: committed };
}

export function memoryFunctions(agent: AgentState): api.MemoryFunctions {
  return {
    getHeapState() {
      const { heap, collector } = agent.allow().vm;
      const totalOf = (kind: api.CollectionReport["kind"]): { count: number; pauseMs: number } => {
        const { count, pauseMs } = collector.totals[kind];
        return { count, pauseMs };
      };
      return {
        use: heap.use(),
        committedBytes: heap.committedBytes,
        maxBytes: heap.maxBytes,
        regionBytes: REGION_BYTES,
        phase: collector.phase,
        collections: {
          young: totalOf("young"),
          mixed: totalOf("mixed"),
          remark: totalOf("remark"),
          full: totalOf("full"),
        },
      };
    },

    getHeapRegions() {
      const { heap } = agent.allow().vm;
      heap.recordTop();
      const { kinds, usedBytes } = heap.regions.map();
      return Array.from(kinds, (kind, index) => ({ kind: REGION_KINDS[kind], usedBytes: usedBytes[index] }));
    },

    collectGarbage(kind) {
      if (!Object.hasOwn(CAUSES, kind))
        throw new AgentError("ILLEGAL_ARGUMENT", `a collection is one of ${Object.keys(CAUSES).join(", ")}`);
      agent.collect(CAUSES[kind], kind);
    },

    getClassHistogram({ reachable = false } = {}) {
      const { vm, mirrors } = agent.allow();
      const rows = classHistogram(vm, reachable ? (visit) => new Reachability(vm).forEachInHeap(visit) : undefined);
      return rows.map(({ type, instances, bytes }) => ({ class: mirrors.ofClass(type), count: instances, bytes }));
    },

    getPathToRoot: (object) => new RootPaths(agent.allow("canTagObjects")).pathTo(agent.reference(object)),

    getInstancesByRoot(type, mostPaths) {
      const shared = agent.allow("canTagObjects");
      if (!Number.isInteger(mostPaths) || mostPaths < 0)
        throw new AgentError("ILLEGAL_ARGUMENT", `${mostPaths} is no number of paths`);
      return new RootPaths(shared).instancesByRoot(shared.mirrors.requireLoaded(shared.mirrors.class(type)), mostPaths);
    },

    dumpHeap() {
      const parts: Uint8Array[] = [];
      writeHprof(agent.allow().vm, (bytes) => void parts.push(bytes.slice()));
      return parts;
    },

    getNativeMemory: () =>
      nativeMemoryUse(agent.allow().vm).map((use) => ({
        ...useOf(use.category, use),
        details: use.parts.map((part) => useOf(part.name, part)),
      })),
  };
}
