// How compiled code is called, and how it stops. `driver.ts` has the other side.

import { HOST_IMPORT } from "../interpreter/host-calls.ts";
import { HotSpotLayout, MethodLayout } from "../memory/layout.ts";
import { callIndirect, type Expr, type I32, Local, type ResultType } from "../wasm/code.ts";
import { i32 } from "../wasm/instructions.ts";
import type { Signature } from "../wasm/module.ts";

/**
 * The parameters of all compiled code. Its arguments are in its frame, and it leaves its result there. It gives the
 * fuel that is left, or 0 if it has not returned: then the thread's `pc` and `fp` say where the interpreter goes on.
 */
export class Parameters {
  readonly fp = new Local("i32", 0);
  /** The caller has counted the entry's tick. */
  readonly fuel = new Local("i32", 1);
  /** The bytes from `fp` on that it and its callees may use. Each frame on the host's stack takes some too. */
  readonly room = new Local("i32", 2);
  /** The first two words of its frame's header. */
  readonly link = new Local("i64", 3);
  /** The record of the method that was called. */
  readonly method = new Local("i32", 4);
}

const PARAMETER_TYPES = ["i32", "i32", "i32", "i64", "i32"] as const;

export function compiledSignature(name: string): Signature {
  return { name, parameters: PARAMETER_TYPES, result: "i32" };
}

/**
 * What the first slots of the table hold. They are no imports, because Node 20 takes a tenth of a millisecond for each
 * import of each module.
 */
export const DRIVER_FUNCTIONS = {
  /** Has the interpreter run the call. It comes first, since a hot spot without code has the slot 0. */
  interpreted: compiledSignature("interpreted"),
  /** Calls the method's slot, for a module whose own table holds only these. */
  dispatch: compiledSignature("dispatch"),
  host: HOST_IMPORT,
  /** Has the interpreter finish the caller. In place of the link and the method it takes a pc, a slot and a level. */
  leave: { name: "leave", parameters: ["i32", "i32", "i32", "i64"], result: "i32" },
  /** Takes the frame of a native method, its pc, and the fuel. */
  native: { name: "native", parameters: ["i32", "i32", "i32"], result: "i32" },
  /** Takes a site's profile, and a class that is not the first that it has seen. */
  countClass: { name: "countClass", parameters: ["i32", "i32"], result: "void" },
} satisfies Record<string, Signature>;

export const TABLE_TYPES: readonly Signature[] = Object.values(DRIVER_FUNCTIONS);

export function callDriver<Type extends ResultType = "i32">(
  name: keyof typeof DRIVER_FUNCTIONS,
  ...args: Expr[]
): Expr<Type> {
  const slot = TABLE_TYPES.indexOf(DRIVER_FUNCTIONS[name]);
  return callIndirect(slot, i32.const(slot), ...args);
}

export function slotOf(method: I32): I32 {
  return i32.load16U(method, MethodLayout.hotSpot + HotSpotLayout.slot);
}

/** Compiled code looks at its fuel only now and then, and leaves the last ticks, this many, to the interpreter. */
export const FUEL_MARGIN = 32;

/** No compiled code needs more room than this. */
export const LEAST_ROOM = 3072;
/** A byte of room stands for this many of the host's stack. */
export const HOST_BYTES_PER_ROOM = 8;
/** A browser's worker has about 500 KB of stack, and the runtime needs some on top of compiled code. */
export const MOST_ROOM = (256 * 1024) / HOST_BYTES_PER_ROOM;
