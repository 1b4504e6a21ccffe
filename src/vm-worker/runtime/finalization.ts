import { Opcode } from "../../classfile/opcodes.ts";
import type { JavaClass } from "./java-class.ts";
import { defineRoutine, type Step } from "./routine.ts";

/** As on HotSpot, an empty `finalize` costs nothing. */
export function hasFinalizer({ vtable }: JavaClass): boolean {
  const method = vtable.find(({ name, descriptor }) => name === "finalize" && descriptor === "()V");
  return method !== undefined && !method.isAbstract && method.code?.bytecode[0] !== Opcode.return;
}

const register: Step = (frame, vm) =>
  frame.call(vm.bootClass("java/lang/ref/Finalizer").method("register"), frame.reference(0));

/** JLS 12.6.1: an object is finalizable from the end of `Object`'s constructor. Reference: the object. */
export const registerFinalizer = defineRoutine({ steps: [register] });

/** Likewise for a copy, which ends `Object.clone`. */
export const registerClone = defineRoutine({
  steps: [register, (frame) => frame.returnFromNative(frame.reference(0))],
});
