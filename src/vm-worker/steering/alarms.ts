// The methods of the class library and of JUnit to which a failure is handed.

import { NULL, type Ref } from "../memory/layout.ts";
import type { Method } from "../runtime/method.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";

export interface Alarm {
  readonly kind: "exception" | "task" | "test";
  readonly exception: Ref;
}

/** By class: a method of one parameter, and what its call means. */
const ALARMS = new Map<string, readonly [string, Alarm["kind"]]>([
  ["java/lang/Thread", ["dispatchUncaughtException", "exception"]],
  ["java/util/concurrent/FutureTask", ["setException", "task"]],
  ["java/util/concurrent/ForkJoinTask", ["trySetException", "task"]],
  ["java/util/concurrent/CompletableFuture", ["encodeThrowable", "task"]],
  ["org/junit/runner/notification/RunNotifier", ["fireTestFailure", "test"]],
  ["org/junit/platform/engine/TestExecutionResult", ["failed", "test"]],
]);

/** Exceptions that mostly say that another thread has asked for the end. */
const ASKED_FOR = /^java\/(lang\/(InterruptedException|ThreadDeath)|util\/concurrent\/CancellationException)$/;
const MOST_CAUSES = 20;

export function isAlarm(method: Method): boolean {
  return ALARMS.get(method.owner.name)?.[0] === method.name && method.type.parameters.length === 1;
}

/** For a thread that has just entered such a method. Absent where nothing has gone wrong. */
export function alarmAt(vm: Vm, thread: JavaThread, method: Method): Alarm | undefined {
  const { objects, memory } = vm;
  const [, kind] = ALARMS.get(method.owner.name) as [string, Alarm["kind"]];
  const argument = memory.reference(thread.fp + (method.isStatic ? 0 : 4));
  if (argument === NULL) return undefined;
  const isWrapped = objects.classOf(argument).findField("fThrownException") !== undefined;
  const exception = isWrapped ? objects.getReference(argument, "fThrownException") : argument;
  const isAskedFor =
    kind !== "test" && causesOf(vm, exception).some((each) => ASKED_FOR.test(objects.classOf(each).name));
  return isAskedFor ? undefined : { kind, exception };
}

/** With the exception itself first. */
export function causesOf({ objects }: Vm, exception: Ref): Ref[] {
  const causes: Ref[] = [];
  for (let each = exception; each !== NULL && !causes.includes(each) && causes.length < MOST_CAUSES; ) {
    causes.push(each);
    each = objects.getReference(each, "cause");
  }
  return causes;
}
