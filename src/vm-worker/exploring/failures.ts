// Failures in words.

import type { Failure } from "../../protocol/index.ts";
import type { Ref } from "../memory/layout.ts";
import { type JavaThread, ThreadState } from "../runtime/threads.ts";
import { backtraceOf, captureBacktrace } from "../runtime/throwables.ts";
import { type Alarm, causesOf } from "../steering/alarms.ts";
import { isOfProgram } from "../steering/points.ts";
import type { Standstill } from "../steering/standstill.ts";
import type { Vm } from "../vm.ts";
import { placeIn, placeOf, type Words } from "./words.ts";

const TITLES = {
  exception: "Uncaught exception",
  assertion: "Failed assertion",
  test: "Failed test",
  task: "Failed task",
};
const MOST_FRAMES = 12;
const MOST_THREADS = 12;

/** Two runs with one `signature` have failed in the same way. */
export interface Fault extends Failure {
  readonly signature: string;
}

function numberOf({ steering }: Vm, { address }: JavaThread): number {
  return steering?.state.runners.get(address)?.number ?? 0;
}

function headline({ objects, strings }: Vm, exception: Ref): string {
  const message = strings.readOrUndefined(objects.getReference(exception, "detailMessage"));
  return `${objects.classOf(exception).binaryName}${message === undefined ? "" : `: ${message}`}`;
}

/** Down to the program's last frame: below that is only the thread's or the framework's start. */
function stackTrace(vm: Vm, exception: Ref): string {
  const { locations } = backtraceOf(vm, exception);
  const end = locations.findLastIndex(({ method }) => isOfProgram(method.owner)) + 1 || locations.length;
  const frames = locations.slice(0, Math.min(end, MOST_FRAMES)).map((location) => {
    const { className, methodName, file = "Unknown Source", line } = placeOf(location);
    return `\tat ${className}.${methodName}(${file}${line === undefined ? "" : `:${line}`})`;
  });
  return [headline(vm, exception), ...frames].join("\n");
}

export function thrownFault(vm: Vm, alarm: Alarm): Fault {
  const { thread, objects } = vm;
  const causes = causesOf(vm, alarm.exception);
  const root = causes[causes.length - 1];
  const type = objects.classOf(root);
  let isAssertion = false;
  for (let each: typeof type | undefined = type; each; each = each.superclass)
    isAssertion ||= each.name === "java/lang/AssertionError";
  const kind = isAssertion && alarm.kind !== "test" ? "assertion" : alarm.kind;
  const { place } = placeIn(causes.toReversed().flatMap((each) => backtraceOf(vm, each).locations));
  const [firstLine] = headline(vm, root).trim().split("\n");
  return {
    kind,
    summary: `${TITLES[kind]} in ${vm.threads.nameOf(thread)}: ${firstLine}`,
    threads: [
      { thread: numberOf(vm, thread), text: `throws ${type.binaryName.replace(/.*\./, "")}`, ...(place && { place }) },
    ],
    stackTrace: causes.map((each) => stackTrace(vm, each)).join("\nCaused by: "),
    signature: `${kind} ${type.name} ${place?.className}:${place?.line}`,
  };
}

function standing(vm: Vm, words: Words, threads: readonly JavaThread[]): Failure["threads"] {
  return threads.slice(0, MOST_THREADS).map((thread) => ({
    thread: numberOf(vm, thread),
    text: thread.state === ThreadState.runnable ? "still runs" : words.wait(thread),
    ...placeIn(captureBacktrace(vm, thread)),
  }));
}

export function deadlockFault(vm: Vm, words: Words, { threads, isCycle }: Standstill & { kind: "deadlock" }): Fault {
  const names = threads.slice(0, MOST_THREADS).map((thread) => vm.threads.nameOf(thread));
  const list = new Intl.ListFormat("en").format(threads.length > MOST_THREADS ? [...names, "others"] : names);
  const what = isCycle ? "wait for each other's locks" : `${names.length === 1 ? "waits" : "wait"} for good`;
  const summary = `Deadlock: ${list} ${what}`;
  return { kind: "deadlock", summary, threads: standing(vm, words, threads), signature: "deadlock" };
}

export function endlessFault(vm: Vm, words: Words): Fault {
  const threads = vm.threads.all().filter(({ address }) => vm.steering?.state.runners.has(address));
  const summary = "Endless run: it was cut off after ten times the work that another schedule needs to end";
  return { kind: "endless", summary, threads: standing(vm, words, threads), signature: "endless" };
}
