import { MANAGERS, POOL_NAMES } from "../../../diagnostics/memory-pools.ts";
import type { Sensor } from "../../../diagnostics/notifications.ts";
import type { Ref } from "../../../memory/layout.ts";
import type { Vm } from "../../../vm.ts";
import { natives, nothingToDo } from "../../native.ts";
import { beanArray, indexOfBean, usageObject } from "./memory-beans.ts";
import { startNotificationThread } from "./notification-thread.ts";

const poolOf = (vm: Vm, bean: Ref): number => indexOfBean(vm, "pools", bean);
const managerOf = (vm: Vm, bean: Ref): number => indexOfBean(vm, "managers", bean);

function thresholdSetter(sensor: Sensor): (vm: Vm, self: Ref, before: bigint, bytes: bigint) => void {
  return (vm, self, _before, bytes) => {
    startNotificationThread(vm);
    vm.notifications.setThreshold(poolOf(vm, self), sensor, Number(bytes));
  };
}

export const memoryNatives = [
  natives("sun/management/MemoryImpl", {
    "static getMemoryPools0()[Ljava/lang/management/MemoryPoolMXBean;": (vm) =>
      beanArray(vm, "pools", POOL_NAMES.keys()),
    "static getMemoryManagers0()[Ljava/lang/management/MemoryManagerMXBean;": (vm) =>
      beanArray(vm, "managers", MANAGERS.keys()),
    "getMemoryUsage0(Z)Ljava/lang/management/MemoryUsage;": (vm, _self, isHeap) =>
      usageObject(vm, isHeap ? vm.pools.heapUsage() : vm.pools.nonHeapUsage()),
    "setVerboseGC(Z)V": (vm, _self, verboseGc) => vm.changeOptions({ verboseGc }),
  }),
  natives("sun/management/MemoryPoolImpl", {
    "getUsage0()Ljava/lang/management/MemoryUsage;": (vm, self) => usageObject(vm, vm.pools.usages()[poolOf(vm, self)]),
    "getPeakUsage0()Ljava/lang/management/MemoryUsage;": (vm, self) =>
      usageObject(vm, vm.pools.peakUsage(poolOf(vm, self))),
    "getCollectionUsage0()Ljava/lang/management/MemoryUsage;": (vm, self) =>
      usageObject(vm, vm.pools.collectionUsage(poolOf(vm, self))),
    "resetPeakUsage0()V": (vm, self) => vm.pools.resetPeak(poolOf(vm, self)),
    "getMemoryManagers0()[Ljava/lang/management/MemoryManagerMXBean;": (vm, self) => {
      const managers = [...MANAGERS.keys()].filter((manager) => MANAGERS[manager].pools.includes(poolOf(vm, self)));
      return beanArray(vm, "managers", managers);
    },
    "setUsageThreshold0(JJ)V": thresholdSetter("usageSensor"),
    "setCollectionThreshold0(JJ)V": thresholdSetter("gcSensor"),
    // The sensors are read from the pool's own fields.
    "setPoolUsageSensor(Lsun/management/Sensor;)V": nothingToDo,
    "setPoolCollectionSensor(Lsun/management/Sensor;)V": nothingToDo,
  }),
  natives("sun/management/MemoryManagerImpl", {
    "getMemoryPools0()[Ljava/lang/management/MemoryPoolMXBean;": (vm, self) =>
      beanArray(vm, "pools", MANAGERS[managerOf(vm, self)].pools),
  }),
  natives("sun/management/GarbageCollectorImpl", {
    "getCollectionCount()J": (vm, self) => vm.pools.totals(managerOf(vm, self)).count,
    "getCollectionTime()J": (vm, self) => Math.floor(vm.pools.totals(managerOf(vm, self)).pauseMs),
  }),
];
