import type { Vm } from "../vm.ts";
import type { Signature } from "../wasm/module.ts";

/** TypeScript that the engine calls in the middle of an instruction. It must not throw, allocate or look at a frame. */
type HostFunction = (first: number, second: number, vm: Vm) => number;

export type HostCall = number & { readonly brand: "HostCall" };

const FUNCTIONS: HostFunction[] = [];

export function defineHostCall(hostFunction: HostFunction): HostCall {
  return (FUNCTIONS.push(hostFunction) - 1) as HostCall;
}

/** All go through one import, because the host compiles a wrapper for each. */
export const HOST_IMPORT: Signature = { name: "host", parameters: ["i32", "f64", "f64"], result: "f64" };

export function hostImportFor(vm: Vm): (index: number, first: number, second: number) => number {
  return (index, first, second) => FUNCTIONS[index](first, second, vm);
}
