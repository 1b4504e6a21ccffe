import { parseMethodDescriptor, slotsOf } from "../../classfile/descriptors.ts";

export interface CallSlots {
  /** Without the receiver. */
  readonly parameters: number;
  readonly result: number;
}

const known = new Map<string, CallSlots>();

/** The decoder asks for every call, and the same descriptors recur throughout a program. */
export function slotsOfCall(descriptor: string): CallSlots {
  let slots = known.get(descriptor);
  if (slots === undefined) {
    const { parameterSlots, returnType } = parseMethodDescriptor(descriptor);
    slots = { parameters: parameterSlots, result: slotsOf(returnType) };
    known.set(descriptor, slots);
  }
  return slots;
}
