import { METASPACE } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { KeyLayout } from "./layout.ts";

/** The address of the `KeyLayout` for a method's id or a label, or for a point. Decoded code holds it, so it stays. */
export function keyOf(vm: Vm, kind: "node" | "point", id: number): number {
  const keys = vm.saved(`profiling.${kind}`, () => new Map<number, number>());
  let key = keys.get(id);
  if (key === undefined) {
    key = vm.memory.take(METASPACE, KeyLayout.size);
    vm.memory.setWord(key + KeyLayout.id, id);
    keys.set(id, key);
  }
  return key;
}
