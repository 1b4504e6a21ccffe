import { natives, nothingToDo } from "../../../native.ts";

/** No call needs a signal to end it: a file never waits, and closing a pipe wakes. The library takes -1 to mean that. */
export const nativeThreadNatives = natives("sun/nio/ch/NativeThread", {
  "static init()V": nothingToDo,
  "static current()J": () => -1,
  "static signal(J)V": nothingToDo,
  "static supportPendingSignals0()Z": () => false,
});
