import { NULL, type Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { langError } from "./requests.ts";

export type Value = number | bigint;

const BOX_NAMES: Readonly<Record<string, string | undefined>> = {
  Z: "Boolean",
  B: "Byte",
  C: "Character",
  S: "Short",
  I: "Integer",
  J: "Long",
  F: "Float",
  D: "Double",
};

/** The types that each converts to without a cast (JLS 5.1.2). */
const WIDENS_TO: Readonly<Record<string, string>> = {
  Z: "Z",
  B: "BSIJFD",
  C: "CIJFD",
  S: "SIJFD",
  I: "IJFD",
  J: "JFD",
  F: "FD",
  D: "D",
};

/** A new box for a primitive; a reference as it is; null for `V`. It may ask for the box's class to be initialized. */
export function box(vm: Vm, letter: string, value: Value): Ref {
  const name = BOX_NAMES[letter];
  if (name === undefined) return letter === "V" ? NULL : (value as Ref);
  return vm.objects.create(vm.bootClass(`java/lang/${name}`), { value });
}

export function widen(value: Value, from: string, to: string): Value {
  if (!WIDENS_TO[from]?.includes(to)) throw langError("IllegalArgumentException", "argument type mismatch");
  return to === "J" ? BigInt(value) : Number(value);
}

/** Reflection's unboxing, which widens. */
export function unbox(vm: Vm, object: Ref, to: string): Value {
  if (object === NULL) throw langError("IllegalArgumentException");
  const type = vm.objects.classOf(object);
  const from = Object.keys(BOX_NAMES).find((letter) => type.name === `java/lang/${BOX_NAMES[letter]}`);
  return widen(from === undefined ? 0 : vm.objects.read(object, type.field("value")), from ?? "L", to);
}
