import { natives } from "../../../native.ts";
import { ioException } from "../../../unix/errors.ts";

/** Linux's `inotify_event`: the offsets of its five fields, the last of which is its size. */
const EVENT_OFFSETS = [0, 4, 8, 12, 16];

/** Enough for the class to initialize, and then to refuse. */
export const watchServiceNatives = natives("sun/nio/fs/LinuxWatchService", {
  "static eventSize()I": () => EVENT_OFFSETS[4],
  "static eventOffsets()[I": ({ arrays }) => {
    const offsets = arrays.create("[I", EVENT_OFFSETS.length);
    arrays.ints(offsets).set(EVENT_OFFSETS);
    return offsets;
  },
  "static inotifyInit()I": () => {
    throw ioException("Vitrine cannot watch files for changes");
  },
});
