import { findDeadlocks, isBlocked, ownedSynchronizers, waitsForLock } from "../../../diagnostics/locks.ts";
import type { ThreadAccount } from "../../../diagnostics/thread-accounts.ts";
import { NULL, type Ref } from "../../../memory/layout.ts";
import { langError } from "../../../runtime/requests.ts";
import type { JavaThread } from "../../../runtime/threads.ts";
import type { Vm } from "../../../vm.ts";
import { natives, nothingToDo } from "../../native.ts";
import { threadInfo } from "./thread-info.ts";

const CURRENT_THREAD = 0n;
const NOT_ALIVE = -1;

/** One that the VM has started has no id until its constructor has run. */
function threadsById({ threads, objects }: Vm): Map<bigint, JavaThread> {
  const entries = threads.platform().map((thread) => [objects.getLong(thread.object, "tid"), thread] as const);
  return new Map(entries.filter(([id]) => id > 0n));
}

function threadsWithIds(vm: Vm, ids: Ref): (JavaThread | undefined)[] {
  const byId = threadsById(vm);
  return Array.from({ length: vm.arrays.length(ids) }, (_, index) => {
    const id = vm.memory.read("J", vm.arrays.elementAddress(ids, index)) as bigint;
    if (id <= 0n) throw langError("IllegalArgumentException", "Invalid thread ID entry");
    return byId.get(id);
  });
}

function threadArray(vm: Vm, threads: Iterable<JavaThread>): Ref {
  return vm.arrays.ofReferences(
    "[Ljava/lang/Thread;",
    Array.from(threads, ({ object }) => object),
  );
}

function deadlocked(vm: Vm, isStuck: (thread: JavaThread) => boolean): Ref {
  const threads = findDeadlocks(vm, isStuck).flat();
  return threads.length === 0 ? NULL : threadArray(vm, threads);
}

interface Meter {
  one(vm: Vm, id: bigint): number;
  many(vm: Vm, ids: Ref, results: Ref): void;
}

function meter(read: (account: ThreadAccount) => number): Meter {
  const of = (vm: Vm, thread: JavaThread | undefined): number =>
    thread ? read(vm.threadAccounts.of(thread)) : NOT_ALIVE;
  return {
    one: (vm, id) => of(vm, id === CURRENT_THREAD ? vm.thread : threadsById(vm).get(id)),
    many(vm, ids, results) {
      for (const [index, thread] of threadsWithIds(vm, ids).entries()) {
        vm.memory.write("J", vm.arrays.elementAddress(results, index), of(vm, thread));
      }
    },
  };
}

const cpuTime = meter(({ runMs }) => Math.floor(runMs * 1e6));
const allocation = meter(({ allocatedBytes }) => allocatedBytes);

export const threadBeanNatives = natives("sun/management/ThreadImpl", {
  "static getThreads()[Ljava/lang/Thread;": (vm) => threadArray(vm, threadsById(vm).values()),
  "static getThreadInfo1([JI[Ljava/lang/management/ThreadInfo;)V": (vm, ids, depth, results) => {
    const request = { maxDepth: depth < 0 ? Number.POSITIVE_INFINITY : depth, withMonitors: false, synchronizers: [] };
    for (const [index, thread] of threadsWithIds(vm, ids).entries()) {
      if (thread) vm.arrays.set(results, index, threadInfo(vm, thread, request));
    }
  },
  "static dumpThreads0([JZZI)[Ljava/lang/management/ThreadInfo;": (
    vm,
    ids,
    withMonitors,
    withSynchronizers,
    maxDepth,
  ) => {
    const threads = ids === NULL ? [...threadsById(vm).values()] : threadsWithIds(vm, ids);
    const owned = withSynchronizers ? ownedSynchronizers(vm) : undefined;
    const infos = threads.map((thread) =>
      thread ? threadInfo(vm, thread, { maxDepth, withMonitors, synchronizers: owned?.get(thread) ?? [] }) : NULL,
    );
    return vm.arrays.ofReferences("[Ljava/lang/management/ThreadInfo;", infos);
  },
  "static findMonitorDeadlockedThreads0()[Ljava/lang/Thread;": (vm) => deadlocked(vm, isBlocked),
  "static findDeadlockedThreads0()[Ljava/lang/Thread;": (vm) => deadlocked(vm, waitsForLock),
  "static resetPeakThreadCount0()V": ({ threadAccounts, threads }) => {
    threadAccounts.state.peakCount = threads.count;
  },
  "static resetContentionTimes0(J)V": ({ threadAccounts }) => threadAccounts.resetWaitTimes(),
  "static setThreadContentionMonitoringEnabled0(Z)V": ({ threadAccounts }, isEnabled) => {
    threadAccounts.state.timesWaits = isEnabled;
  },
  // The bean itself answers -1 while a meter is off.
  "static setThreadCpuTimeEnabled0(Z)V": nothingToDo,
  "static setThreadAllocatedMemoryEnabled0(Z)V": nothingToDo,
  "static getThreadTotalCpuTime0(J)J": cpuTime.one,
  "static getThreadTotalCpuTime1([J[J)V": cpuTime.many,
  // No thread ever enters a kernel of its own.
  "static getThreadUserCpuTime0(J)J": cpuTime.one,
  "static getThreadUserCpuTime1([J[J)V": cpuTime.many,
  "static getThreadAllocatedMemory0(J)J": allocation.one,
  "static getThreadAllocatedMemory1([J[J)V": allocation.many,
  "static getTotalThreadAllocatedMemory()J": ({ pools }) => pools.totalAllocatedBytes,
});
