import { NULL, type Ref } from "../../../memory/layout.ts";
import { ALL_UNNAMED, EVERYONE } from "../../../runtime/modules.ts";
import type { Vm } from "../../../vm.ts";
import { natives } from "../../native.ts";
import { internalNameOf } from "./ClassLoader.ts";

function packageName(vm: Vm, name: Ref): string {
  return internalNameOf(vm, name) ?? "";
}

export const moduleNatives = natives("java/lang/Module", {
  "static defineModule0(Ljava/lang/Module;ZLjava/lang/String;Ljava/lang/String;[Ljava/lang/Object;)V": (
    vm,
    module,
    isOpen,
    version,
    location,
    packages,
  ) => {
    const details = {
      isOpen,
      version: vm.strings.readOrUndefined(version),
      location: vm.strings.readOrUndefined(location),
    };
    const names = packages === NULL ? [] : vm.arrays.references(packages).map((name) => packageName(vm, name));
    vm.modules.define(module, details, names);
  },
  "static addReads0(Ljava/lang/Module;Ljava/lang/Module;)V": ({ modules }, from, to) =>
    modules.addReads(from, to === NULL ? ALL_UNNAMED : to),
  "static addExports0(Ljava/lang/Module;Ljava/lang/String;Ljava/lang/Module;)V": (vm, from, name, to) =>
    vm.modules.addExports(from, packageName(vm, name), to),
  "static addExportsToAll0(Ljava/lang/Module;Ljava/lang/String;)V": (vm, from, name) =>
    vm.modules.addExports(from, packageName(vm, name), EVERYONE),
  "static addExportsToAllUnnamed0(Ljava/lang/Module;Ljava/lang/String;)V": (vm, from, name) =>
    vm.modules.addExports(from, packageName(vm, name), ALL_UNNAMED),
});
