import type { CollectionRequest } from "../../protocol/index.ts";
import type { Command } from "../commands/commands.ts";
import { isLive } from "../store/session.ts";

function collect(title: string, kind: CollectionRequest): Command {
  return {
    title: `Collect garbage: ${title}`,
    enabled: isLive,
    changesProgram: true,
    run: (state) => state.collectGarbage(kind),
  };
}

export const heapCommands = {
  collectYoung: collect("young", "young"),
  collectMarking: collect("young, and start a marking cycle", "marking"),
  collectFull: collect("full", "full"),
  collectSoft: collect("full, clearing soft references", "fullClearingSoft"),
  histogram: {
    title: "Take a class histogram",
    enabled: isLive,
    // The view takes one as it opens.
    run: (state) =>
      state.bottomTab === "heap" && state.heapView === "classes" ? state.takeHistogram() : state.showHeap("classes"),
  },
  nativeMemory: { title: "Show native memory", run: (state) => state.showHeap("native") },
  dumpHeap: { title: "Download a heap dump", enabled: isLive, run: (state) => state.downloadHeapDump() },
} satisfies Record<string, Command>;
