import type { CollectionRecord } from "../../../../../diagnostics/memory-pools.ts";
import { NULL } from "../../../../../memory/layout.ts";
import { defineRoutine } from "../../../../../runtime/routine.ts";
import { natives, nothingToDo } from "../../../../native.ts";
import { constructGcInfo } from "../../../../sun/management/gc-info.ts";
import { indexOfBean } from "../../../../sun/management/memory-beans.ts";
import { startNotificationThread } from "../../../../sun/management/notification-thread.ts";

/** Word: the manager. Reference: the builder. */
const returnGcInfo = defineRoutine({
  steps: [
    (frame, vm) =>
      constructGcInfo(frame, vm, frame.reference(0), vm.pools.lastCollection(frame.word(0)) as CollectionRecord),
    (frame) => frame.returnFromNative(frame.reference(0)),
  ],
});

export const collectorNatives = [
  natives("com/sun/management/internal/GcInfoBuilder", {
    // HotSpot's only further attribute is the number of its collector's threads.
    "getNumGcExtAttributes(Ljava/lang/management/GarbageCollectorMXBean;)I": () => 0,
    "fillGcAttributeInfo(Ljava/lang/management/GarbageCollectorMXBean;I[Ljava/lang/String;[C[Ljava/lang/String;)V":
      nothingToDo,
    "getLastGcInfo0(Ljava/lang/management/GarbageCollectorMXBean;I[Ljava/lang/Object;[C[Ljava/lang/management/MemoryUsage;[Ljava/lang/management/MemoryUsage;)Lcom/sun/management/GcInfo;":
      (vm, self, collector) => {
        const manager = indexOfBean(vm, "managers", collector);
        return vm.pools.lastCollection(manager) ? vm.routines.request(returnGcInfo, [manager], [self]) : NULL;
      },
  }),
  natives("com/sun/management/internal/GarbageCollectorExtImpl", {
    "setNotificationEnabled(Lcom/sun/management/GarbageCollectorMXBean;Z)V": (vm, self, _collector, isEnabled) => {
      startNotificationThread(vm);
      vm.notifications.state.heard[isEnabled ? "add" : "delete"](indexOfBean(vm, "managers", self));
    },
  }),
];
