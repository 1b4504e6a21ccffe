import { nativeMemoryUse, totalOf } from "../../../../../diagnostics/native-memory-use.ts";
import type { Vm } from "../../../../../vm.ts";
import { natives, nothingToDo } from "../../../../native.ts";
import { DESCRIPTOR_LIMIT, descriptors } from "../../../../unix/descriptors.ts";

const UNAVAILABLE = -1;

const committedBytes = (vm: Vm): number => totalOf(nativeMemoryUse(vm)).committed;

/** The program's machine is the VM's one memory, which has no swap space. A browser tells nothing of its processors. */
export const operatingSystemNatives = natives("com/sun/management/internal/OperatingSystemImpl", {
  "static initialize0()V": nothingToDo,
  "getCommittedVirtualMemorySize0()J": committedBytes,
  "getTotalMemorySize0()J": ({ memory }) => memory.u8.length,
  "getFreeMemorySize0()J": (vm) => Math.max(0, vm.memory.u8.length - committedBytes(vm)),
  "getTotalSwapSpaceSize0()J": () => 0,
  "getFreeSwapSpaceSize0()J": () => 0,
  "getMaxFileDescriptorCount0()J": () => DESCRIPTOR_LIMIT,
  "getOpenFileDescriptorCount0()J": (vm) => descriptors(vm).count,
  "getProcessCpuTime0()J": () => UNAVAILABLE,
  "getProcessCpuLoad0()D": () => UNAVAILABLE,
  "getCpuLoad0()D": () => UNAVAILABLE,
});
