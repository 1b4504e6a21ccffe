import { VmFailure } from "../../runtime/requests.ts";
import type { Vm } from "../../vm.ts";

export interface Handles<T> {
  add(vm: Vm, value: T): number;
  get(vm: Vm, handle: bigint): T;
  remove(vm: Vm, handle: bigint): void;
}

/** Where C would hand Java a pointer, these hand it a number for plain data that checkpoints save. */
export function handles<T>(key: string): Handles<T> {
  const saved = (vm: Vm) => vm.saved(key, () => ({ last: 0, values: new Map<number, T>() }));
  return {
    add(vm, value) {
      const table = saved(vm);
      table.values.set(++table.last, value);
      return table.last;
    },
    get(vm, handle) {
      const value = saved(vm).values.get(Number(handle));
      if (value === undefined) throw new VmFailure(`${key} has no entry ${handle}`);
      return value;
    },
    remove(vm, handle) {
      saved(vm).values.delete(Number(handle));
    },
  };
}
