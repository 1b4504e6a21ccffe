import { natives, nothingToDo } from "../../native.ts";

/**
 * One thread runs at a time, but the library sizes its pools by this number. With fewer than three, parallel streams
 * and `CompletableFuture` would take other paths than on users' machines. It is fixed, so that a run repeats anywhere.
 */
export const PROCESSORS = 4;

export const runtimeNatives = [
  natives("java/lang/Runtime", {
    "availableProcessors()I": () => PROCESSORS,
    "freeMemory()J": ({ heap }) => Math.max(0, heap.committedBytes - heap.usedBytes),
    "totalMemory()J": ({ heap }) => heap.committedBytes,
    "maxMemory()J": ({ heap }) => heap.maxBytes,
    "gc()V": ({ collector, options: { explicitGc } }) => {
      if (explicitGc !== "disabled") collector.request("System.gc()", explicitGc);
    },
  }),
  natives("java/lang/Shutdown", {
    "static beforeHalt()V": nothingToDo,
    "static halt0(I)V": ({ life }, status) => life.exit(status),
  }),
];
