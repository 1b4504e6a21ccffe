import type { Collection, HeapBatch, HeapQueries } from "../../protocol/index.ts";
import { defineAgent, type JavaObject } from "../api/index.ts";
import { answerRequests } from "../support/requests.ts";
import { Census } from "./census.ts";

export type HeapCommand =
  /** Posts a `HeapBatch`, if anything changed. */
  | { readonly type: "flush"; readonly isLast: boolean }
  /** For an agent that joins later: the clock at the launch. */
  | { readonly type: "launched"; readonly atMs: number }
  /** Hands over the object of a `PathStep`, if it still lives. */
  | { readonly type: "find"; readonly object: number; onFound(object: JavaObject | undefined): void };

/**
 * Serves the page's Heap panel. Unasked, it only notes each collection and the spaces' sizes, so that the chart has a past
 * when it is opened.
 */
export const heapAgent = defineAgent({
  name: "vitrine:heap",
  onLoad(env) {
    env.addCapabilities({
      canAccessLocalVariables: true,
      canGenerateGarbageCollectionEvents: true,
      canGetLineNumbers: true,
      canTagObjects: true,
    });
    let launchMs = env.elapsedMs;
    const census = new Census(env);
    const collections: Collection[] = [];
    let watchesRegions = false;
    let posted = "";

    env.on("GarbageCollectionFinish", (report) =>
      collections.push({ ...report, startMs: report.startMs - launchMs, ticks: env.ticks }),
    );

    function flush(withRegions: boolean): void {
      const state = env.getHeapState();
      const text = JSON.stringify([state, withRegions]);
      if (text === posted) return;
      posted = text;
      env.post({
        status: { ...state, atMs: env.elapsedMs - launchMs },
        collections: collections.splice(0),
        ...(withRegions && { regions: env.getHeapRegions() }),
      } satisfies HeapBatch);
    }
    // The last update follows VMDeath, when nothing can be asked any more.
    env.on("VMDeath", () => flush(true));

    answerRequests<Exclude<keyof HeapQueries, "inspectObject">>(
      env,
      {
        watchRegions({ on }) {
          watchesRegions = on;
          return null;
        },
        regions: () => env.getHeapRegions(),
        collect({ kind }) {
          env.collectGarbage(kind);
          return collections[collections.length - 1];
        },
        histogram: () => ({ atMs: env.elapsedMs - launchMs, ticks: env.ticks, classes: census.count() }),
        instances: (params) => census.instancesOf(params.class),
        nativeMemory: () => env.getNativeMemory().map((each) => ({ ...each, details: [...each.details] })),
        dumpHeap: () => env.dumpHeap(),
      },
      (given) => {
        const command = given as HeapCommand;
        if (command.type === "find") command.onFound(census.find(command.object));
        else if (command.type === "launched") launchMs = command.atMs;
        else if (env.phase === "live") flush(watchesRegions || command.isLast);
      },
    );
  },
});
