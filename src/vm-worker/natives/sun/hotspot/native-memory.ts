import { endWithFault } from "../../../diagnostics/fatal-error.ts";
import { PAGE_BYTES, TestMemory } from "../../../diagnostics/test-memory.ts";
import { langError } from "../../../runtime/requests.ts";
import type { Vm } from "../../../vm.ts";
import { natives } from "../../native.ts";

const isTracking = ({ options }: Vm): boolean => options.nativeMemoryTracking !== "off";

function changeRange(action: "commit" | "uncommit" | "release") {
  return (vm: Vm, _: unknown, address: bigint, bytes: bigint): void => {
    // A test goes on with the 0 that it was given.
    if (!isTracking(vm) || new TestMemory(vm)[action](Number(address), Number(bytes))) return;
    throw langError(
      "IllegalArgumentException",
      `The ${bytes} bytes at 0x${address.toString(16)} are not all reserved.`,
    );
  };
}

export const nativeMemoryNatives = natives("sun/hotspot/WhiteBox", {
  "NMTMalloc(J)J": (vm, _, bytes) => (isTracking(vm) ? new TestMemory(vm).allocate(Number(bytes)) : 0),
  "NMTFree(J)V": (vm, _, address) => {
    if (!new TestMemory(vm).free(Number(address)))
      throw langError("IllegalArgumentException", `0x${address.toString(16)} is not a live block of NMTMalloc.`);
  },
  "NMTReserveMemory(J)J": (vm, _, bytes) => (isTracking(vm) ? new TestMemory(vm).reserve(Number(bytes)) : 0),
  "NMTCommitMemory(JJ)V": changeRange("commit"),
  "NMTUncommitMemory(JJ)V": changeRange("uncommit"),
  "NMTReleaseMemory(JJ)V": changeRange("release"),
  // The totals are always current.
  "NMTWaitForDataMerge()Z": isTracking,
  "NMTIsDetailSupported()Z": ({ options }) => options.nativeMemoryTracking === "detail",
  "readReservedMemory()V": (vm) => {
    const memory = new TestMemory(vm);
    const page = memory.reserve(PAGE_BYTES);
    if (page === 0) throw langError("OutOfMemoryError", "Failed to reserve memory");
    if (memory.read(page) === undefined) endWithFault(vm, page);
  },
});
