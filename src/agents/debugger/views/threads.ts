import type { ThreadInfo, Value } from "../../../protocol/index.ts";
import type { Environment, JavaObject, JavaThread } from "../../api/index.ts";
import { readNumber, readObject } from "../../support/fields.ts";
import { isA } from "../../support/value-text.ts";
import type { Parts } from "../parts.ts";
import type { Values } from "./values.ts";

interface Awaited {
  readonly kind: "monitor" | "lock";
  readonly object: JavaObject;
  readonly owner: JavaThread | undefined;
}

export function isSystemThread({ groupName }: JavaThread): boolean {
  return groupName === "system" || groupName === "InnocuousThreadGroup";
}

/** Finds the live thread of a `Thread`, by the field in which the VM keeps its record's address. */
function threadFinder(env: Environment): (object: JavaObject) => JavaThread | undefined {
  let threads: Map<number, JavaThread> | undefined;
  return (object) => {
    threads ??= new Map(env.getAllThreads().map((each) => [readNumber(env.getThreadObject(each), "eetop"), each]));
    return threads.get(readNumber(object, "eetop"));
  };
}

export function awaitedBy(env: Environment, thread: JavaThread, threadOf = threadFinder(env)): Awaited | undefined {
  const monitor = env.getCurrentContendedMonitor(thread);
  if (monitor) return { kind: "monitor", object: monitor, owner: env.getObjectMonitorUsage(monitor).owner };
  const object = readObject(env.getThreadObject(thread), "parkBlocker");
  // Latches, semaphores and the workers of a pool are synchronizers too, but only a lock has an owner to wait for.
  if (!object || !isA(object, "java.util.concurrent.locks.AbstractOwnableSynchronizer")) return undefined;
  const holder = readObject(object, "exclusiveOwnerThread");
  if (!holder && !object.class.name.includes("Lock$")) return undefined;
  return { kind: "lock", object, owner: holder && threadOf(holder) };
}

/** The running thread if it is in the user's code, else the likeliest other that is. */
export function likeliestThread({ env, classes }: Parts): JavaThread {
  const score = (thread: JavaThread): number =>
    (env.getStackTrace(thread).some(({ method }) => classes.isUserCode(method)) ? 8 : 0) +
    (thread.isDaemon ? 0 : 4) +
    (env.getThreadState(thread) !== "RUNNABLE" ? 0 : thread === env.getCurrentThread() ? 3 : 2);
  const scored = env.getAllThreads().map((thread) => ({ thread, score: score(thread) }));
  return scored.reduce((best, each) => (each.score > best.score ? each : best)).thread;
}

export function describeThreads({ env, holds }: Parts, values: Values): ThreadInfo[] {
  /** Users know a `ReentrantLock`, and not the `NonfairSync` inside it. */
  const describeLock = (object: JavaObject): Value => {
    const value = values.describe(object);
    const type = /^java\..*\.(\w+)\$/.exec(object.class.name)?.[1];
    return type ? { ...value, type, text: type } : value;
  };
  const threadOf = threadFinder(env);
  const waits = new Map(env.getAllThreads().map((thread) => [thread, awaitedBy(env, thread, threadOf)]));
  const locks = new Map<JavaThread, JavaObject[]>();
  for (const awaited of waits.values()) {
    if (awaited?.kind !== "lock" || !awaited.owner) continue;
    const held = locks.get(awaited.owner) ?? [];
    held.push(awaited.object);
    locks.set(awaited.owner, held);
  }
  return [...waits].map(([thread, awaited]) => {
    const owned = locks.get(thread)?.map(describeLock) ?? [];
    const owner = awaited?.owner?.id;
    return {
      id: thread.id,
      name: thread.name,
      state: env.getThreadState(thread),
      daemon: thread.isDaemon,
      system: isSystemThread(thread),
      ownedMonitors: env.getOwnedMonitorInfo(thread).map((object) => values.describe(object)),
      ...(awaited?.kind === "monitor" && { awaitedMonitor: { object: values.describe(awaited.object), owner } }),
      ...(awaited?.kind === "lock" && { awaitedLock: { object: describeLock(awaited.object), owner } }),
      ...(owned.length > 0 && { ownedLocks: [...new Map(owned.map((lock) => [lock.objectId, lock])).values()] }),
      ...(holds.frozen.has(thread) && { frozen: true }),
      ...(holds.pausedAlone.has(thread) && { paused: true }),
    };
  });
}
