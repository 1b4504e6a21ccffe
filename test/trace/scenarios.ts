import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../tools/paths.ts";

export interface Scenario {
  /** A class in `traced/`. */
  readonly name: string;
  readonly events: readonly string[];
  /** The trace's `framepop`, `watch` and `break`. */
  readonly requests: Readonly<Record<string, readonly string[]>>;
}

export const folder = join(root, "test/trace");
export const sources = readdirSync(join(folder, "traced")).map((name) => join(folder, "traced", name));

const EVENTS = [
  ...["ThreadStart", "ThreadEnd", "ClassFileLoadHook", "ClassLoad", "ClassPrepare", "MethodEntry", "MethodExit"],
  ...["FramePop", "Breakpoint", "Exception", "ExceptionCatch", "FieldAccess", "FieldModification"],
];
const STEPPING = [...EVENTS, "SingleStep"];

export const scenarios: readonly Scenario[] = [
  {
    name: "Calls",
    events: STEPPING,
    requests: {
      framepop: ["traced.Calls.fibonacci", "traced.Calls$Square.area"],
      watch: ["traced.Calls.calls", "traced.Calls$Square.side"],
      break: ["traced.Calls.fibonacci:29", "traced.Calls.main:36"],
    },
  },
  {
    name: "Unwinding",
    events: STEPPING,
    requests: {
      framepop: ["traced.Unwinding.descend", "traced.Unwinding.read", "traced.Unwinding.parse"],
      watch: ["traced.Unwinding.cleanups"],
      break: ["traced.Unwinding.main:44"],
    },
  },
  // HotSpot hides the steps of code that runs while it resolves a name: loaders, and class initializers.
  { name: "Loading", events: EVENTS, requests: { watch: ["traced.Loading$Plugin.runs"] } },
  // Its main thread polls, so the number of its steps varies.
  {
    name: "Waiting",
    events: [...EVENTS, "MonitorContendedEnter", "MonitorContendedEntered", "MonitorWait", "MonitorWaited"],
    requests: {},
  },
];

export function recordingOf({ name }: Scenario): string {
  return join(folder, "recorded", `${name}.txt`);
}

/** A trace's events, a line each, under the program's own threads. JVMTI fixes no order between threads. */
export function byThread(trace: string, { events }: Scenario): string {
  const threads = new Map<string, string[]>();
  for (const line of trace.trimEnd().split("\n")) {
    const { thread = "(no thread)", ...rest } = JSON.parse(line);
    if (!events.includes(rest.event) || !/^(main|traced-.*|\(no thread\))$/.test(thread)) continue;
    threads.set(thread, [...(threads.get(thread) ?? []), `  ${Object.values(rest).map(String).join(" ")}\n`]);
  }
  return [...threads.keys()]
    .sort()
    .map((thread) => `${thread}\n${threads.get(thread)?.join("")}`)
    .join("");
}
