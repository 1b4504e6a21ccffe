// The thread dump of `jstack` and `jcmd`, which IDEs and analyzers parse.

import { NULL, type Ref } from "../memory/layout.ts";
import { type JavaThread, ThreadState, threadStateName } from "../runtime/threads.ts";
import type { Location } from "../runtime/throwables.ts";
import type { Vm } from "../vm.ts";
import { awaitedBy, findDeadlocks, isBlocked, lockedStackOf, ownedSynchronizers, waitsForLock } from "./locks.ts";
import { asText, hexAddress, moduleLabel } from "./text.ts";

/** As in stack traces. */
const MOST_FRAMES = 1024;

/** By `ThreadState`: the end of the heading, the detail of the state, and what is done with the awaited object. */
const WAITS: Readonly<Record<number, readonly [string, string, string] | undefined>> = {
  [ThreadState.blocked]: ["waiting for monitor entry", "on object monitor", "waiting to lock"],
  [ThreadState.waiting]: ["in Object.wait()", "on object monitor", "waiting on"],
  [ThreadState.parked]: ["waiting on condition", "parking", "parking to wait for "],
  [ThreadState.sleeping]: ["waiting on condition", "sleeping", ""],
};

export interface DumpStyle {
  readonly withSynchronizers: boolean;
  readonly withCounts: boolean;
}

export function printThreads(vm: Vm, { withSynchronizers, withCounts }: DumpStyle): string {
  const synchronizers = withSynchronizers ? ownedSynchronizers(vm) : undefined;
  const threads = vm.threads.platform().flatMap((thread) => {
    const owned = synchronizers?.get(thread)?.map((object) => describeObject(vm, object));
    const listed = (owned?.length === 0 ? ["None"] : owned)?.map((each) => `\t- ${each}`);
    const locks = listed ? ["", "   Locked ownable synchronizers:", ...listed] : [];
    const [title, state] = heading(vm, thread, withCounts);
    const mounted = vm.carriers.runningOn(thread);
    if (mounted === thread) return [title, state, ...stack(vm, thread), ...locks, ""];
    const virtual = `virtual thread #${vm.objects.getLong(mounted.object, "tid")}`;
    const both = [`   Carrying ${virtual}`, ...stack(vm, thread), `   Mounted ${virtual}`, ...stack(vm, mounted)];
    return [title, ...both, ...locks, ""];
  });
  const time = new Date(vm.clock.wallMs()).toISOString().slice(0, 19).replace("T", " ");
  const mode = `${moduleLabel(vm, vm.classes.core.Object)?.split("@")[1] ?? ""} ${vm.options.compilation} mode`;
  return asText([time, `Full thread dump Vitrine (${mode.trim()}):`, "", ...threads, ...deadlocks(vm)]);
}

/** A thread that the VM has started has no name until its constructor has run. */
function nameOf({ threads }: Vm, thread: JavaThread): string {
  return `"${threads.nameOf(thread)}"`;
}

function heading(vm: Vm, thread: JavaThread, withCounts: boolean): string[] {
  const { objects } = vm;
  const { object, state } = thread;
  const wait = WAITS[state];
  const id = objects.getLong(object, "tid");
  const daemon = vm.threads.isDaemon(thread) ? " daemon" : "";
  const { blockedCount, waitedCount } = vm.threadAccounts.of(thread);
  const counts = withCounts ? ` blocked=${blockedCount} waited=${waitedCount}` : "";
  const numbers = `prio=${objects.getInt(vm.threads.fieldsOf(object), "priority")}${counts} tid=${hexAddress(thread.address)} nid=0x${id.toString(16)}`;
  const doing = wait?.[0] ?? (state === ThreadState.runnable ? "runnable" : "waiting on condition");
  return [
    `${nameOf(vm, thread)} #${id}${daemon} ${numbers} ${doing}`,
    `   java.lang.Thread.State: ${threadStateName(thread)}${wait ? ` (${wait[1]})` : ""}`,
  ];
}

function stack(vm: Vm, thread: JavaThread): string[] {
  const { locations, monitors } = lockedStackOf(vm, thread, MOST_FRAMES);
  const awaited = awaitedBy(vm, thread)?.object ?? NULL;
  const isRelocking = isBlocked(thread) && thread.get("resuming") !== 0;
  const verb = isRelocking ? "waiting to re-lock in wait()" : WAITS[thread.state]?.[2];
  return locations.flatMap((location, depth) => [
    `\tat ${describeLocation(vm, location)}`,
    ...(depth === 0 && awaited !== NULL ? [`\t- ${verb} ${describeObject(vm, awaited)}`] : []),
    ...monitors.filter((each) => each.depth === depth).map(({ object }) => `\t- locked ${describeObject(vm, object)}`),
  ]);
}

function describeLocation(vm: Vm, { method, bci }: Location): string {
  const { owner } = method;
  const module = moduleLabel(vm, owner);
  const line = method.lineAt(bci);
  const source = owner.sourceFile && (line < 0 ? owner.sourceFile : `${owner.sourceFile}:${line}`);
  const place = method.isNative ? "Native Method" : (source ?? "Unknown Source");
  return `${owner.binaryName}.${method.name}(${module ? `${module}/` : ""}${place})`;
}

function describeType({ objects, classes }: Vm, object: Ref): string {
  const type = objects.classOf(object);
  return `a ${type.binaryName}${type === classes.core.Class ? ` for ${classes.ofMirror(object).binaryName}` : ""}`;
}

function describeObject(vm: Vm, object: Ref): string {
  return `<${hexAddress(object)}> (${describeType(vm, object)})`;
}

function deadlocks(vm: Vm): string[] {
  const cycles = findDeadlocks(vm, waitsForLock);
  if (cycles.length === 0) return [];
  const describeWait = (thread: JavaThread): string => {
    const object = awaitedBy(vm, thread)?.object ?? NULL;
    const [address, type] = [hexAddress(object), describeType(vm, object)];
    return isBlocked(thread)
      ? `to lock monitor ${address} (object ${address}, ${type})`
      : `for ownable synchronizer ${address}, (${type})`;
  };
  const reports = cycles.flatMap((cycle) => [
    "Found one Java-level deadlock:",
    "=============================",
    ...cycle.flatMap((thread, index) => [
      `${nameOf(vm, thread)}:`,
      `  waiting ${describeWait(thread)},`,
      `  which is held by ${nameOf(vm, cycle[(index + 1) % cycle.length])}`,
      "",
    ]),
    "Java stack information for the threads listed above:",
    "===================================================",
    ...cycle.flatMap((thread) => [`${nameOf(vm, thread)}:`, ...stack(vm, thread)]),
    "",
  ]);
  return [...reports, `Found ${cycles.length} deadlock${cycles.length === 1 ? "" : "s"}.`, ""];
}
