import { defineAgent, type Environment, type JavaThread, type Location } from "../api/index.ts";
import { lineOf } from "../support/lines.ts";

/** As in HotSpot's stack traces. */
const MOST_FRAMES = 1024;

/** Logs every thread's state, monitors and stack on each DataDumpRequest, as HotSpot does on SIGQUIT. */
export const threadDumpAgent = defineAgent({
  name: "thread-dump",
  onLoad(env) {
    env.addCapabilities({
      canGetCurrentContendedMonitor: true,
      canGetLineNumbers: true,
      canGetMonitorInfo: true,
      canGetOwnedMonitorInfo: true,
      canGetSourceFileName: true,
    });
    env.on("DataDumpRequest", () => {
      env.log(["Full thread dump:\n", ...env.getAllThreads().map((thread) => describe(env, thread))].join("\n"));
    });
  },
});

function describe(env: Environment, thread: JavaThread): string {
  const state = env.getThreadState(thread);
  const lines = [`"${thread.name}"${thread.isDaemon ? " daemon" : ""}`, `   java.lang.Thread.State: ${state}`];
  const awaited = env.getCurrentContendedMonitor(thread);
  if (awaited) {
    const { owner } = env.getObjectMonitorUsage(awaited);
    const verb = state === "BLOCKED" ? "waiting to lock" : "waiting on";
    lines.push(`\t- ${verb} a ${awaited.class.name}${owner ? `, held by "${owner.name}"` : ""}`);
  }
  for (const object of env.getOwnedMonitorInfo(thread)) lines.push(`\t- locked a ${object.class.name}`);
  for (const location of env.getStackTrace(thread, 0, MOST_FRAMES)) {
    const { declaringClass, name, isHidden } = location.method;
    if (!isHidden) lines.push(`\tat ${declaringClass.name}.${name}(${place(env, location)})`);
  }
  return `${lines.join("\n")}\n`;
}

function place(env: Environment, location: Location): string {
  if (location.method.isNative) return "Native Method";
  const file = env.getSourceFileName(location.method.declaringClass);
  const line = lineOf(env, location);
  return file === undefined ? "Unknown Source" : line === undefined ? file : `${file}:${line}`;
}
