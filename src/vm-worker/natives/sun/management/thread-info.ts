// `ThreadInfo` and its parts hold plain values, so they are filled in without their constructors, all at one moment.

import { awaitedBy, lockedStackOf, NO_FRAME } from "../../../diagnostics/locks.ts";
import { NULL, type Ref } from "../../../memory/layout.ts";
import { type JavaThread, ThreadState, threadStateName } from "../../../runtime/threads.ts";
import { stackTraceElements } from "../../../runtime/throwables.ts";
import type { Vm } from "../../../vm.ts";

const NOT_MEASURED = -1;
const NO_OWNER = -1;

export interface InfoRequest {
  readonly maxDepth: number;
  readonly withMonitors: boolean;
  readonly synchronizers: readonly Ref[];
}

export function threadInfo(vm: Vm, thread: JavaThread, { maxDepth, withMonitors, synchronizers }: InfoRequest): Ref {
  const { objects, arrays, strings, threadAccounts } = vm;
  const [infoClass, lockClass, monitorClass] = ["Thread", "Lock", "Monitor"].map((name) =>
    vm.bootClass(`java/lang/management/${name}Info`),
  );
  const states = vm.bootClass("java/lang/Thread$State");
  const { locations, monitors } = lockedStackOf(vm, thread, maxDepth);
  const stackTrace = stackTraceElements(vm, locations);
  const lockFields = (object: Ref): Record<string, number> => ({
    className: strings.create(objects.classOf(object).binaryName),
    identityHashCode: objects.identityHash(object),
  });
  const lockedMonitors = monitors
    .filter(({ object, depth }) => {
      const isInTrace = depth !== NO_FRAME || locations.length < maxDepth;
      return withMonitors && isInTrace && object !== thread.awaited;
    })
    .map(({ object, depth }) => {
      const stackFrame = depth === NO_FRAME ? NULL : arrays.get(stackTrace, depth);
      return objects.create(monitorClass, { ...lockFields(object), stackDepth: depth, stackFrame });
    });
  const locks = synchronizers.map((object) => objects.create(lockClass, lockFields(object)));
  const awaited = awaitedBy(vm, thread);
  // As on HotSpot, a virtual owner goes by its carrier, if it has one.
  const holder = awaited?.owner && vm.carriers.beneath(awaited.owner);
  const owner = holder?.isVirtual ? undefined : holder?.object;
  const { object } = thread;
  const { blockedCount, blockedMs, waitedCount, waitedMs } = threadAccounts.of(thread);
  const timed = (ms: number): number => (threadAccounts.state.timesWaits ? Math.floor(ms) : NOT_MEASURED);
  const nameOf = (lock: Ref): string =>
    `${objects.classOf(lock).binaryName}@${objects.identityHash(lock).toString(16)}`;
  return objects.create(infoClass, {
    threadId: objects.getLong(object, "tid"),
    threadName: objects.getReference(object, "name"),
    daemon: vm.threads.isDaemon(thread),
    priority: objects.getInt(vm.threads.fieldsOf(object), "priority"),
    threadState: objects.read(states.mirror, states.field(threadStateName(thread))),
    suspended: vm.scheduler.state.suspended.has(thread.address),
    inNative: thread.state === ThreadState.awaitingInput || thread.state === ThreadState.awaitingPipe,
    blockedCount,
    blockedTime: timed(blockedMs),
    waitedCount,
    waitedTime: timed(waitedMs),
    lock: awaited ? objects.create(lockClass, lockFields(awaited.object)) : NULL,
    lockName: strings.createOrNull(awaited && nameOf(awaited.object)),
    lockOwnerId: owner ? objects.getLong(owner, "tid") : NO_OWNER,
    lockOwnerName: owner ? objects.getReference(owner, "name") : NULL,
    stackTrace,
    lockedMonitors: arrays.ofReferences(vm.loading.arrayOf(monitorClass), lockedMonitors),
    lockedSynchronizers: arrays.ofReferences(vm.loading.arrayOf(lockClass), locks),
  });
}
