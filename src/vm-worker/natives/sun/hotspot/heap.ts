import { REGION_BYTES } from "../../../memory/layout.ts";
import { MAX_HEAP_BYTES } from "../../../options.ts";
import { nonNull } from "../../../runtime/requests.ts";
import { natives } from "../../native.ts";

export const heapNatives = natives("sun/hotspot/WhiteBox", {
  "getObjectAddress(Ljava/lang/Object;)J": (_vm, _, object) => object,
  "getHeapOopSize()I": ({ memory }) => memory.i32.BYTES_PER_ELEMENT,
  "getCompressedOopsMaxHeapSize()J": () => MAX_HEAP_BYTES,
  "printHeapSizes()V": (vm) => {
    const { initialBytes, maxBytes } = vm.heap;
    // The heap never shrinks.
    const sizes = `Minimum heap ${initialBytes} Initial heap ${initialBytes} Maximum heap ${maxBytes}`;
    vm.print(1, `${sizes} Min alignment ${REGION_BYTES} Max alignment ${REGION_BYTES}\n`);
  },
  "isClassAlive0(Ljava/lang/String;)Z": ({ classes, strings }, _, text) => {
    const name = strings.read(nonNull(text));
    return classes.loaded().some((type) => type.name === name);
  },
  "isInStringTable(Ljava/lang/String;)Z": ({ strings }, _, text) => strings.isInterned(strings.read(nonNull(text))),
  "fullGC()V": ({ collector }) => collector.request("WhiteBox Initiated Full GC", "fullClearingSoft"),
  "g1InConcurrentMark()Z": ({ collector }) => collector.isMarking,
  "g1IsHumongous(Ljava/lang/Object;)Z": ({ heap }, _, object) => heap.isHumongous(nonNull(object)),
  "g1NumFreeRegions()J": ({ heap }) => heap.freeRegionCount,
  "g1RegionSize()I": () => REGION_BYTES,
});
