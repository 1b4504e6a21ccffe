import { Register } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import type { Signature } from "../wasm/module.ts";

/**
 * TypeScript that the engine calls in the middle of an instruction. It must not throw, allocate or look at a frame.
 * Its result takes the place of the first argument. They lie in the memory because the host would box them.
 */
type HostFunction = (values: Float64Array, vm: Vm) => void;

export type HostCall = number & { readonly brand: "HostCall" };

const FUNCTIONS: HostFunction[] = [];

export function defineHostCall(hostFunction: HostFunction): HostCall {
  return (FUNCTIONS.push(hostFunction) - 1) as HostCall;
}

/** All go through one import, because the host compiles a wrapper for each. */
export const HOST_IMPORT: Signature = { name: "host", parameters: ["i32"], result: "void" };

export function hostImportFor(vm: Vm): (index: number) => void {
  const values = new Float64Array(vm.memory.wasm.buffer, Register.hostValues, 2);
  return (index) => FUNCTIONS[index](values, vm);
}
