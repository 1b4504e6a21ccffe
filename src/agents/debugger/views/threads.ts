import type { ThreadInfo, Value } from "../../../protocol/index.ts";
import type { Environment, JavaObject, JavaThread } from "../../api/index.ts";
import { readObject } from "../../support/fields.ts";
import { isA } from "../../support/value-text.ts";
import type { Parts } from "../parts.ts";
import type { Values } from "./values.ts";

interface Awaited {
  readonly kind: "monitor" | "lock";
  readonly object: JavaObject;
  readonly owner: JavaThread | undefined;
}

/** How many virtual threads a pause lists unasked, beside those that matter to it. */
const FIRST_VIRTUAL_THREADS = 50;

const CARRIERS = "CarrierThreads";

export function isSystemThread({ groupName }: JavaThread): boolean {
  return groupName === "system" || groupName === "InnocuousThreadGroup" || groupName === CARRIERS;
}

/** Whether all of the program's threads wait without a timeout. Unmounted ones go on only through their scheduler's. */
export function allWaitForGood(env: Environment): boolean {
  return env.getPlatformThreads().every((each) => {
    const thread = env.getMountedThread(each) ?? each;
    const state = env.getThreadState(thread);
    if (state === "BLOCKED" || state === "WAITING") return true;
    // An idle carrier has a timeout too, after which it ends.
    if (thread.groupName === CARRIERS) return state !== "RUNNABLE" && !thread.name.endsWith("-delayScheduler");
    return isSystemThread(thread);
  });
}

/** The platform threads, the virtual ones that they carry, and the first few others. */
function foremostThreads(env: Environment): JavaThread[] {
  const platform = env.getPlatformThreads();
  const mounted = platform.flatMap((thread) => env.getMountedThread(thread) ?? []);
  return [...platform, ...mounted, ...env.getVirtualThreads(0, FIRST_VIRTUAL_THREADS)];
}

export function awaitedBy(env: Environment, thread: JavaThread): Awaited | undefined {
  const monitor = env.getCurrentContendedMonitor(thread);
  if (monitor) return { kind: "monitor", object: monitor, owner: env.getObjectMonitorUsage(monitor).owner };
  const object = readObject(env.getThreadObject(thread), "parkBlocker");
  // Latches, semaphores and the workers of a pool are synchronizers too, but only a lock has an owner to wait for.
  if (!object || !isA(object, "java.util.concurrent.locks.AbstractOwnableSynchronizer")) return undefined;
  const holder = readObject(object, "exclusiveOwnerThread");
  if (!holder && !object.class.name.includes("Lock$")) return undefined;
  return { kind: "lock", object, owner: holder && env.getThreadOf(holder) };
}

/** The running thread if it is in the user's code, else the likeliest other that is. */
export function likeliestThread({ env, classes }: Parts): JavaThread {
  const score = (thread: JavaThread): number =>
    (env.getStackTrace(thread).some(({ method }) => classes.isUserCode(method)) ? 8 : 0) +
    (thread.isDaemon ? 0 : 4) +
    (env.getThreadState(thread) !== "RUNNABLE" ? 0 : thread === env.getCurrentThread() ? 3 : 2);
  const scored = foremostThreads(env).map((thread) => ({ thread, score: score(thread) }));
  return scored.reduce((best, each) => (each.score > best.score ? each : best)).thread;
}

/** For a pause, with the threads that it names. */
export function listThreads(parts: Parts, values: Values, named: readonly JavaThread[]): ThreadInfo[] {
  const { env, holds } = parts;
  const held = [...holds.frozen, ...holds.pausedAlone].filter(({ id }) => env.getThread(id));
  return describeThreads(parts, values, [...foremostThreads(env), ...held, ...named]);
}

/** These and the owners of what they wait for, in the order of their start. */
export function describeThreads({ env, holds }: Parts, values: Values, threads: readonly JavaThread[]): ThreadInfo[] {
  /** Users know a `ReentrantLock`, and not the `NonfairSync` inside it. */
  const describeLock = (object: JavaObject): Value => {
    const value = values.describe(object);
    const type = /^java\..*\.(\w+)\$/.exec(object.class.name)?.[1];
    return type ? { ...value, type, text: type } : value;
  };
  const listed = new Set(threads);
  const waits: [JavaThread, Awaited | undefined][] = [];
  for (const thread of listed) {
    const awaited = awaitedBy(env, thread);
    waits.push([thread, awaited]);
    if (awaited?.owner) listed.add(awaited.owner);
  }
  waits.sort(([a], [b]) => a.id - b.id);
  const locks = new Map<JavaThread, JavaObject[]>();
  for (const [, awaited] of waits) {
    if (awaited?.kind !== "lock" || !awaited.owner) continue;
    const held = locks.get(awaited.owner) ?? [];
    held.push(awaited.object);
    locks.set(awaited.owner, held);
  }
  return waits.map(([thread, awaited]) => {
    const owned = locks.get(thread)?.map(describeLock) ?? [];
    const owner = awaited?.owner?.id;
    return {
      id: thread.id,
      name: thread.name,
      state: env.getThreadState(thread),
      daemon: thread.isDaemon,
      system: isSystemThread(thread),
      ...(thread.isVirtual && { virtual: true }),
      ownedMonitors: env.getOwnedMonitorInfo(thread).map((object) => values.describe(object)),
      ...(awaited?.kind === "monitor" && { awaitedMonitor: { object: values.describe(awaited.object), owner } }),
      ...(awaited?.kind === "lock" && { awaitedLock: { object: describeLock(awaited.object), owner } }),
      ...(owned.length > 0 && { ownedLocks: [...new Map(owned.map((lock) => [lock.objectId, lock])).values()] }),
      ...(holds.frozen.has(thread) && { frozen: true }),
      ...(holds.pausedAlone.has(thread) && { paused: true }),
    };
  });
}
