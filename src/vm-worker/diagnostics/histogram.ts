import { objectBytes } from "../memory/heap.ts";
import { forEachObject } from "../memory/heap-walk.ts";
import type { Ref } from "../memory/layout.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import type { Vm } from "../vm.ts";

export interface HistogramRow {
  readonly type: JavaClass;
  readonly instances: number;
  readonly bytes: number;
}

/**
 * The most bytes first. `Class` objects count, though outside the heap. Without another `walk`, dead objects count until
 * they are collected.
 */
export function classHistogram(
  vm: Vm,
  walk = (visit: (object: Ref) => void): void => forEachObject(vm, visit),
): HistogramRow[] {
  const { i32 } = vm.memory;
  const rows = new Map<number, { type: JavaClass; instances: number; bytes: number }>();
  const count = (object: Ref): void => {
    let row = rows.get(i32[object >> 2]);
    if (row === undefined) {
      row = { type: vm.objects.classOf(object), instances: 0, bytes: 0 };
      rows.set(row.type.mirror, row);
    }
    row.instances++;
    row.bytes += objectBytes(i32, object);
  };
  for (const type of vm.classes.all) count(type.mirror);
  walk(count);
  return [...rows.values()].sort((left, right) => right.bytes - left.bytes || left.type.id - right.type.id);
}
