import { utf8fromStringLoose, utf8toStringLoose } from "@exodus/bytes/utf8.js";
import type { Ref } from "../../memory/layout.ts";
import { langError, nonNull } from "../../runtime/requests.ts";
import type { Vm } from "../../vm.ts";

/** A view of native memory. */
export function bytesAt(vm: Vm, address: bigint, length: number): Uint8Array {
  return vm.memory.u8.subarray(Number(address), Number(address) + length);
}

/** A view of part of a `byte[]`. */
export function bytesOf(vm: Vm, array: Ref, offset: number, length: number): Uint8Array {
  const bytes = vm.arrays.bytes(nonNull(array));
  if (offset < 0 || length < 0 || bytes.length - offset < length) throw langError("IndexOutOfBoundsException");
  return bytes.subarray(offset, offset + length);
}

/** Text that ends with a zero byte. The library encodes names in `sun.jnu.encoding`, which is UTF-8. */
export function textAt(vm: Vm, address: bigint): string {
  const start = Number(address);
  return utf8toStringLoose(vm.memory.u8.subarray(start, vm.memory.u8.indexOf(0, start)));
}

export function textToByteArray(vm: Vm, text: string): Ref {
  return vm.arrays.ofBytes(utf8fromStringLoose(text));
}
