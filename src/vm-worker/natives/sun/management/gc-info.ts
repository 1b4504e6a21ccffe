import type { CollectionRecord } from "../../../diagnostics/memory-pools.ts";
import type { Ref } from "../../../memory/layout.ts";
import type { RoutineFrame } from "../../../runtime/routines.ts";
import type { Vm } from "../../../vm.ts";
import { usageObject } from "./memory-beans.ts";

/** A routine's step: constructs a `GcInfo`, which it leaves as the frame's first reference. */
export function constructGcInfo(frame: RoutineFrame, vm: Vm, builder: Ref, record: CollectionRecord): void {
  const type = vm.bootClass("com/sun/management/GcInfo");
  const usages = [record.before, record.after].map((each) =>
    vm.arrays.ofReferences(
      "[Ljava/lang/management/MemoryUsage;",
      each.map((usage) => usageObject(vm, usage)),
    ),
  );
  const constructorMethod = type.method(
    "<init>",
    "(Lcom/sun/management/internal/GcInfoBuilder;JJJ[Ljava/lang/management/MemoryUsage;" +
      "[Ljava/lang/management/MemoryUsage;[Ljava/lang/Object;)V",
  );
  const numbers = [record.count, Math.floor(record.startMs), Math.floor(record.endMs)];
  const info = vm.objects.newInstance(type);
  frame.call(constructorMethod, info, builder, ...numbers, ...usages, vm.arrays.create("[Ljava/lang/Object;", 0));
  frame.setReference(0, info);
}
