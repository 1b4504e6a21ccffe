import { NULL, type Ref } from "../../memory/layout.ts";
import { sleep, threadNatives } from "../../natives/java/lang/Thread.ts";
import { natives, nothingToDo } from "../../natives/native.ts";
import { javaFramesOf } from "../../runtime/frames.ts";
import { langError } from "../../runtime/requests.ts";
import { captureBacktrace, stackTraceElements } from "../../runtime/throwables.ts";
import type { Vm } from "../../vm.ts";
import { withZero } from "./renamed.ts";

/** The library gives the main thread 3. */
const SECOND_THREAD_ID = 4n;

/** The library counts it up by itself. */
function addressOfNextId({ nativeMemory, memory }: Vm): number {
  const address = nativeMemory.allocate(8);
  memory.view.setBigInt64(address, SECOND_THREAD_ID, true);
  return address;
}

/** Each `runWith` has them as its first argument. The library asks only after a stack overflow has lost them. */
function findScopedValueBindings(vm: Vm): Ref {
  for (const frame of javaFramesOf(vm, vm.thread)) {
    const { name, owner } = frame.method;
    if (name === "runWith" && owner.isBoot && /^java\/lang\/(Thread|ScopedValue\$Carrier)$/.test(owner.name))
      return vm.memory.reference(frame.slotAddress(1));
  }
  return NULL;
}

/** A thread that has checked the session, and has yet to reach its memory, gets the error in place of that. */
function closeScope(vm: Vm, _: Ref, session: Ref, error: Ref): void {
  for (const thread of vm.threads.all()) {
    if (thread.isUnmounted) continue;
    for (const frame of javaFramesOf(vm, thread)) {
      if (!frame.method.hasVmAnnotation("Ljdk/internal/misc/ScopedMemoryAccess$Scoped;")) continue;
      frame.forEachReference((slot) => {
        if (vm.memory.reference(slot) === session) thread.set("asyncException", error);
      });
    }
  }
}

export const threadNatives25 = [
  withZero(threadNatives, "yield"),
  natives("java/lang/Thread", {
    "static getNextThreadIdOffset()J": addressOfNextId,
    "static sleepNanos0(J)V": (vm, nanos) => {
      if (nanos < 0n) throw langError("IllegalArgumentException", "nanosecond timeout value out of range");
      sleep(vm, Number(nanos) / 1e6);
    },
    "getStackTrace0()Ljava/lang/Object;": (vm, self) => {
      const thread = vm.threads.ofObject(self);
      return thread ? stackTraceElements(vm, captureBacktrace(vm, thread)) : NULL;
    },
    "static scopedValueCache()[Ljava/lang/Object;": ({ objects, thread }) =>
      objects.getReference(thread.object, "vmScopedValueCache"),
    "static setScopedValueCache([Ljava/lang/Object;)V": ({ objects, thread }, cache) =>
      objects.setReference(thread.object, "vmScopedValueCache", cache),
    "static findScopedValueBindings()Ljava/lang/Object;": findScopedValueBindings,
    // Every tier keeps a local until it is overwritten.
    "static ensureMaterializedForStackWalk(Ljava/lang/Object;)V": nothingToDo,
  }),
  natives("jdk/internal/misc/ScopedMemoryAccess", {
    "closeScope0(Ljdk/internal/foreign/MemorySessionImpl;Ljdk/internal/misc/ScopedMemoryAccess$ScopedAccessError;)V":
      closeScope,
  }),
];
