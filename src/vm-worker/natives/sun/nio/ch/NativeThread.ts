import { natives, nothingToDo } from "../../../native.ts";

/** A call on a file ends before any other thread runs, so none needs a signal. The library takes -1 to mean that. */
export const nativeThreadNatives = natives("sun/nio/ch/NativeThread", {
  "static init()V": nothingToDo,
  "static current()J": () => -1,
  "static signal(J)V": nothingToDo,
  "static supportPendingSignals0()Z": () => false,
});
