import { NativeSite } from "../../../../memory/native-memory-sites.ts";
import { langError, nonNull } from "../../../../runtime/requests.ts";
import type { Vm } from "../../../../vm.ts";
import { natives, nothingToDo } from "../../../native.ts";

const LONG_BYTES = 8;
const BUFFER = "java/nio/DirectByteBuffer";

function counter(vm: Vm, size: number, value: Uint8Array): never {
  const address = vm.nativeMemory.allocate(size, NativeSite.perfCounter);
  if (address === 0) throw langError("OutOfMemoryError");
  vm.memory.u8.fill(0, address, address + size).set(value.subarray(0, size), address);
  return vm.construct(BUFFER, vm.release.constructors.directBuffer, [address, size]);
}

/** The library keeps its counters in buffers that the VM hands out. No tool outside can read them. */
export const perfNatives = natives("jdk/internal/perf/Perf", {
  "static registerNatives()V": nothingToDo,
  "createLong(Ljava/lang/String;IIJ)Ljava/nio/ByteBuffer;": (vm, _self, _name, _variability, _units, value) =>
    counter(vm, LONG_BYTES, new Uint8Array(BigInt64Array.of(value).buffer)),
  "createByteArray(Ljava/lang/String;II[BI)Ljava/nio/ByteBuffer;": (
    vm,
    _self,
    _name,
    _variability,
    _units,
    value,
    size,
  ) => counter(vm, size, vm.arrays.bytes(nonNull(value))),
  "highResCounter()J": (vm) => Math.floor(vm.clock.elapsedMs() * 1e6),
  "highResFrequency()J": () => 1e9,
});
