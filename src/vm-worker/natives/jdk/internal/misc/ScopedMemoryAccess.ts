import { natives, nothingToDo } from "../../../native.ts";

/** Buffers go through this class. Its other native serves only `jdk.incubator.foreign`, which the image lacks. */
export const scopedMemoryNatives = natives("jdk/internal/misc/ScopedMemoryAccess", {
  "static registerNatives()V": nothingToDo,
});
