// The Java objects that stand for the pools and their managers. Each is made once, when first asked for.

import { HEAP_POOLS, MANAGERS, POOL_NAMES, Pool, UNDEFINED, type Usage } from "../../../diagnostics/memory-pools.ts";
import type { Cell } from "../../../memory/cells.ts";
import { NULL, type Ref } from "../../../memory/layout.ts";
import { BOOT_LOADER } from "../../../runtime/java-class.ts";
import type { Argument } from "../../../runtime/requests.ts";
import { defineRoutine, type Routine } from "../../../runtime/routine.ts";
import type { Vm } from "../../../vm.ts";

type Kind = "pools" | "managers";

/** `recipe` gives the class of the bean with that number, and the arguments of its only constructor. */
function maker(kind: Kind, recipe: (vm: Vm, index: number) => [string, ...Argument[]]): Routine {
  return defineRoutine({
    steps: [
      (frame, vm) => {
        const [className, ...args] = recipe(vm, frame.word(0));
        const type = vm.bootClass(className);
        frame.setReference(0, vm.objects.newInstance(type));
        frame.call(type.method("<init>"), frame.reference(0), ...args);
      },
      (frame, vm) => {
        cellsOf(vm, kind)[frame.word(0)] ??= vm.cells.create(frame.reference(0));
      },
    ],
  });
}

const MAKERS: Readonly<Record<Kind, Routine>> = {
  pools: maker("pools", (_, pool) => {
    const isHeap = HEAP_POOLS.includes(pool);
    const thresholds = [pool === Pool.old, isHeap].map((isSupported) => (isSupported ? 0 : UNDEFINED));
    return ["sun/management/MemoryPoolImpl", POOL_NAMES[pool], isHeap, ...thresholds];
  }),
  managers: maker("managers", ({ modules }, manager) => {
    const { name, collects } = MANAGERS[manager];
    if (!collects) return ["sun/management/MemoryManagerImpl", name];
    // `--limit-modules` can leave jdk.management out.
    const isExtended = modules.ofPackage(BOOT_LOADER, "com/sun/management/internal") !== undefined;
    return [
      isExtended ? "com/sun/management/internal/GarbageCollectorExtImpl" : "sun/management/GarbageCollectorImpl",
      name,
    ];
  }),
};

function cellsOf(vm: Vm, kind: Kind): (Cell | undefined)[] {
  return vm.saved(`beans.${kind}`, () => []);
}

/** It may throw a request. */
export function beanOf(vm: Vm, kind: Kind, index: number): Ref {
  return vm.cells.get(cellsOf(vm, kind)[index] ?? vm.routines.request(MAKERS[kind], [index]));
}

export function indexOfBean(vm: Vm, kind: Kind, bean: Ref): number {
  return cellsOf(vm, kind).findIndex((cell) => cell !== undefined && vm.cells.get(cell) === bean);
}

export function beanArray(vm: Vm, kind: Kind, indices: Iterable<number>): Ref {
  const beans = Array.from(indices, (index) => beanOf(vm, kind, index));
  return vm.arrays.ofReferences(`[Ljava/lang/management/Memory${kind === "pools" ? "Pool" : "Manager"}MXBean;`, beans);
}

export function usageObject(vm: Vm, usage: Usage | undefined): Ref {
  return usage ? vm.objects.create(vm.bootClass("java/lang/management/MemoryUsage"), { ...usage }) : NULL;
}
