import { defineAgent } from "../api/index.ts";

/** Logs every thread's state, stack and locks on each DataDumpRequest, as HotSpot does on SIGQUIT. */
export const threadDumpAgent = defineAgent({
  name: "thread-dump",
  onLoad(env) {
    env.on("DataDumpRequest", () => env.log(env.runDiagnosticCommand("Thread.print").trimEnd()));
  },
});
