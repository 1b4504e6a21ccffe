import { NativeSite } from "../../../../memory/native-memory-sites.ts";
import { langError } from "../../../../runtime/requests.ts";
import { natives, nothingToDo } from "../../../native.ts";

const LONG_BYTES = 8;
const BUFFER = "java/nio/DirectByteBuffer";

/** The library keeps its counters in buffers that the VM hands out. No tool outside can read them. */
export const perfNatives = natives("jdk/internal/perf/Perf", {
  "static registerNatives()V": nothingToDo,
  "createLong(Ljava/lang/String;IIJ)Ljava/nio/ByteBuffer;": (vm, _self, _name, _variability, _units, value) => {
    const address = vm.nativeMemory.allocate(LONG_BYTES, NativeSite.perfCounter);
    if (address === 0) throw langError("OutOfMemoryError");
    vm.memory.write("J", address, value);
    return vm.construct(BUFFER, "(JI)V", [address, LONG_BYTES]);
  },
  "highResCounter()J": (vm) => Math.floor(vm.clock.elapsedMs() * 1e6),
  "highResFrequency()J": () => 1e9,
});
