import { setFlag, type VmFlag, vmFlags, WRITEABLE_FLAGS } from "../../../../../diagnostics/flags.ts";
import { NULL, type Ref } from "../../../../../memory/layout.ts";
import { box } from "../../../../../runtime/boxes.ts";
import { nonNull } from "../../../../../runtime/requests.ts";
import type { Vm } from "../../../../../vm.ts";
import { natives, nothingToDo } from "../../../../native.ts";

const ORIGINS = {
  default: "DEFAULT",
  "command line": "VM_CREATION",
  ergonomic: "ERGONOMIC",
  management: "MANAGEMENT",
} as const;

function flagObject(vm: Vm, { name, value, origin }: VmFlag): Ref {
  const { objects, strings } = vm;
  const origins = vm.bootClass("com/sun/management/VMOption$Origin");
  const boxed =
    typeof value === "string" ? strings.create(value) : box(vm, typeof value === "boolean" ? "Z" : "J", Number(value));
  return objects.create(vm.bootClass("com/sun/management/internal/Flag"), {
    name: strings.create(name),
    value: boxed,
    origin: objects.read(origins.mirror, origins.field(ORIGINS[origin])),
    writeable: name in WRITEABLE_FLAGS,
    external: true,
  });
}

/** The library sets only a writeable flag, and none of those is a number. */
export const flagNatives = natives("com/sun/management/internal/Flag", {
  "static initialize()V": nothingToDo,
  "static getAllFlagNames()[Ljava/lang/String;": (vm) => vm.arrays.ofStrings(vmFlags(vm).map(({ name }) => name)),
  "static getInternalFlagCount()I": (vm) => vmFlags(vm).length,
  "static getFlags([Ljava/lang/String;[Lcom/sun/management/internal/Flag;I)I": (vm, names, results) => {
    const wanted =
      names === NULL ? undefined : vm.arrays.references(names).map((name) => vm.strings.read(nonNull(name)));
    const flags = vmFlags(vm).filter(({ name }) => wanted?.includes(name) ?? true);
    for (const [index, flag] of flags.entries()) vm.arrays.set(results, index, flagObject(vm, flag));
    return flags.length;
  },
  "static setBooleanValue(Ljava/lang/String;Z)V": (vm, name, value) => setFlag(vm, vm.strings.read(name), value),
  "static setStringValue(Ljava/lang/String;Ljava/lang/String;)V": (vm, name, value) =>
    setFlag(vm, vm.strings.read(name), vm.strings.read(value)),
});
