import { ClassLayout } from "../../memory/layout.ts";
import { after, type Expr, type I32, type ValueType, when } from "../../wasm/code.ts";
import { i32, i64 } from "../../wasm/instructions.ts";
import type { Op } from "../handlers.ts";
import { allocate, byStorage, type Storage } from "../object-access.ts";
import { intrinsic, nothing, reading } from "./intrinsic.ts";

/** A null base with an absolute address works alike, because the heap and native memory are one. */
export function unsafeAddress(base: I32, offset: Expr<"i64">): I32 {
  return i32.add(base, i32.wrap(offset));
}

function compareAndSwap({ type, load, store }: Storage, gives: "success" | "witness"): Op {
  const equal = (type === "i64" ? i64.eq : i32.eq) as (left: Expr, right: Expr) => I32;
  const result: ValueType = gives === "success" ? "i32" : type;
  return intrinsic(
    ["i32", "i32", "i64", type, type],
    result,
    ({ machine, unlessNull }, self, base, offset, expected, value) => {
      const witness = machine.temporary(type);
      const address = unsafeAddress(base, offset);
      const swap = when(equal(witness.tee(load(address)), expected), store(machine, address, value));
      return after([unlessNull(self), swap], gives === "success" ? equal(witness.get, expected) : witness.get);
    },
  );
}

const UNSAFE_ACCESS = byStorage((storage) => ({
  get: reading(["i32", "i32", "i64"], storage.type, ({ unlessNull }, self, base, offset) =>
    after([unlessNull(self)], storage.load(unsafeAddress(base, offset))),
  ),
  put: intrinsic(["i32", "i32", "i64", storage.type], "void", ({ machine, unlessNull }, self, base, offset, value) => [
    unlessNull(self),
    storage.store(machine, unsafeAddress(base, offset), value),
  ]),
  compareAndSet: storage.shift < 2 ? undefined : compareAndSwap(storage, "success"),
  compareAndExchange: storage.shift < 2 ? undefined : compareAndSwap(storage, "witness"),
}));

const UNSAFE_NAMES = { Z: "Boolean", B: "Byte", C: "Char", S: "Short", I: "Int", J: "Long", F: "Float", D: "Double" };

/** One thread runs at a time, so every ordering is the plain access, and a fence is nothing. */
function unsafeIntrinsics(): Record<string, Op> {
  const ops: Record<string, Op> = { "loadFence()V": nothing, "storeFence()V": nothing, "fullFence()V": nothing };
  const place = "Ljava/lang/Object;J";
  for (const [type, name] of [...Object.entries(UNSAFE_NAMES), ["Ljava/lang/Object;", "Reference"]]) {
    const { get, put, compareAndSet, compareAndExchange } = UNSAFE_ACCESS[type[0]];
    for (const order of ["", "Volatile", "Acquire", "Opaque", "Unaligned"])
      ops[`get${name}${order}(${place})${type}`] = get;
    for (const order of ["", "Volatile", "Release", "Opaque", "Unaligned"])
      ops[`put${name}${order}(${place}${type})V`] = put;
    if (compareAndSet === undefined || compareAndExchange === undefined) continue;
    ops[`compareAndSet${name}(${place}${type}${type})Z`] = compareAndSet;
    ops[`weakCompareAndSet${name}(${place}${type}${type})Z`] = compareAndSet;
    ops[`compareAndExchange${name}(${place}${type}${type})${type}`] = compareAndExchange;
  }
  return ops;
}

/** A lambda that captures values is made so. */
const allocateInstance = intrinsic(
  ["i32", "i32"],
  "i32",
  ({ machine, unless, unlessNull, giveUp }, self, type) =>
    after(
      [unlessNull(self), unless(i32.eqz(i32.load8U(type, ClassLayout.isInstantiable)))],
      allocate(machine, type, i32.load(type, ClassLayout.instanceBytes), giveUp),
    ),
  "noField",
);

export const UNSAFE_INTRINSICS = {
  ...unsafeIntrinsics(),
  "allocateInstance(Ljava/lang/Class;)Ljava/lang/Object;": allocateInstance,
};
