// What `HotSpotDiagnosticMXBean.dumpThreads` writes of each thread, virtual ones too.

import { awaitedBy, isBlocked, lockedStackOf } from "../../diagnostics/locks.ts";
import { NULL, type Ref } from "../../memory/layout.ts";
import { natives } from "../../natives/native.ts";
import { defineRoutine } from "../../runtime/routine.ts";
import { RUNNABLE_STATUS, statusOf, ThreadState } from "../../runtime/threads.ts";
import { stackTraceElements } from "../../runtime/throwables.ts";
import type { Vm } from "../../vm.ts";

const SNAPSHOT = "jdk/internal/vm/ThreadSnapshot";
const ELEMENT = "java/lang/StackTraceElement";

/** The ordinals of `BlockerLockType`. */
const Blocker = { park: 0, monitor: 1, wait: 2 } as const;

/** Reference: a snapshot. The library decides which of its frames name their loader and their module's version. */
const formatTrace = defineRoutine({
  steps: [
    (frame, vm) => {
      const of = vm.bootClass(ELEMENT).method("of", `([L${ELEMENT};)[L${ELEMENT};`);
      frame.call(of, vm.objects.getReference(frame.reference(0), "stackTrace"));
    },
    (frame) => frame.returnFromNative(frame.reference(0)),
  ],
});

function create(vm: Vm, object: Ref): Ref {
  const { threads, objects, arrays, carriers } = vm;
  const lockClass = vm.bootClass(`${SNAPSHOT}$ThreadLock`);
  const thread = threads.ofObject(object);
  if (thread === undefined) return NULL;
  const { locations, monitors } = lockedStackOf(vm, thread, Number.POSITIVE_INFINITY);
  const carrier = carriers.beneath(thread);
  const isReady = carriers.isReady(thread);
  const waiting = thread.state === ThreadState.waiting ? Blocker.wait : Blocker.park;
  const snapshot = objects.create(vm.bootClass(SNAPSHOT), {
    stackTrace: stackTraceElements(vm, locations),
    name: objects.getReference(object, "name"),
    threadStatus: isReady ? RUNNABLE_STATUS : statusOf(thread),
    carrierThread: carrier === thread ? NULL : carrier.object,
    locks: arrays.ofReferences(
      vm.loading.arrayOf(lockClass),
      monitors.map(({ object: obj, depth }) => objects.create(lockClass, { obj, depth })),
    ),
    blockerTypeOrdinal: isBlocked(thread) ? Blocker.monitor : waiting,
    blockerObject: isReady ? NULL : (awaitedBy(vm, thread)?.object ?? NULL),
  });
  return vm.routines.request(formatTrace, [], [snapshot]);
}

export const snapshotNatives = natives(SNAPSHOT, {
  "static create(Ljava/lang/Thread;)Ljdk/internal/vm/ThreadSnapshot;": create,
});
