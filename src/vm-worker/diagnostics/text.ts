// Pieces of HotSpot's diagnostic output.

import type { JavaClass } from "../runtime/java-class.ts";
import type { Vm } from "../vm.ts";

export function hexAddress(address: number): string {
  return `0x${address.toString(16).padStart(16, "0")}`;
}

/** `java.base@17.0.15`. Absent for a class of an unnamed module. */
export function moduleLabel({ modules }: Vm, type: JavaClass): string | undefined {
  const module = modules.of(type);
  return module?.version ? `${module.name}@${module.version}` : module?.name;
}

export function asText(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}
