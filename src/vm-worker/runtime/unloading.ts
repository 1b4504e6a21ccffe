// Class unloading (JLS 12.7). The id of an unloaded class is never used again, but its records and its code are.

import { type Cell, Holder } from "../memory/cells.ts";
import { ClassLayout, type Ref } from "../memory/layout.ts";
import { forgetPairs } from "../memory/pair-table.ts";
import type { Vm } from "../vm.ts";
import type { JavaClass } from "./java-class.ts";
import { forgetLinkedCalls } from "./method-handles.ts";

/** Right after marking: takes the classes that it has not reached out of the VM, so that nothing holds their objects. */
export function detachDeadClasses(vm: Vm): JavaClass[] {
  const { classes, memory, cells } = vm;
  const isDead = (mirror: number): boolean => memory.u8[mirror + ClassLayout.isReached] === 0;
  const dead = classes.all.filter(({ mirror }) => isDead(mirror));
  for (const loader of vm.loaders.forgetDead()) {
    vm.modules.forgetLoader(loader);
    vm.loading.promised.delete(loader);
  }
  if (dead.length === 0) return dead;
  for (const version of dead.flatMap((type) => classes.versionsOfClass(type))) {
    vm.constants.release(version);
    for (const method of version.methods) forgetLinkedCalls(vm, method);
  }
  cells.forEach((cell: Cell, holder) => {
    if (holder !== Holder.vm && holder !== Holder.none && isDead(holder as Ref)) cells.release(cell);
  });
  vm.initialization.revokeProvisional();
  forgetPairs(memory);
  classes.detach(dead);
  return dead;
}

/** Once the heap is whole again, because agents hear of it. */
export function freeClasses(vm: Vm, dead: readonly JavaClass[]): void {
  if (dead.length === 0) return;
  vm.compiler.forgetClasses(dead);
  for (const type of dead) {
    vm.addedStatics.forget(type);
    vm.classes.free(type);
  }
  for (const type of dead.filter(({ hasClassFile }) => hasClassFile)) {
    if (vm.options.verboseClass) vm.log("class,unload", `unloading class ${type.binaryName}`);
    vm.hooks.classUnload?.(type);
  }
}
