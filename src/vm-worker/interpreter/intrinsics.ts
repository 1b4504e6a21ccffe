// The library methods that are intrinsics.

import { ClassLayout, ObjectLayout, ThreadLayout } from "../memory/layout.ts";
import {
  after,
  block,
  branch,
  copyMemory,
  type Expr,
  type I32,
  Label,
  repeatWhile,
  type Statement,
  select,
  type ValueType,
  when,
} from "../wasm/code.ts";
import { f64, i32, i64 } from "../wasm/instructions.ts";
import { countBulkWork } from "./call-tree-probes.ts";
import { classOf, type Emitter, int, lengthOf } from "./emitter.ts";
import type { Op } from "./handlers.ts";
import { intrinsic, pure, reading } from "./intrinsic.ts";
import { allocate, allocateArray, byStorage, isInstance, type Storage } from "./object-access.ts";

const nothing = reading([], "void", () => []);
const sameWord = pure(["i32"], "i32", (value) => value);
const sameWords = pure(["i64"], "i64", (value) => value);
const squareRoot = pure(["f64"], "f64", f64.sqrt);

/** Reads the header of the receiver, or of the argument if that is not null. */
function headerWord(offset: number): Op {
  return reading(["i32"], "i32", ({ machine, unless, unlessNull }, object) => {
    const word = machine.temporary();
    return after([unlessNull(object), unless(i32.eqz(word.tee(i32.load(object, offset))))], word.get);
  });
}

const identityHash = headerWord(ObjectLayout.hash);

/** Up to this many bytes, a loop is quicker than the host's copy, which is a call. */
const SHORT_COPY = 48;

function copyBytes(machine: Emitter, to: I32, from: I32, bytes: I32, mayOverlap: I32): Statement {
  const done = new Label();
  const at = machine.temporary();
  const step = (size: number, copy: Statement): Statement =>
    repeatWhile(i32.le(i32.add(at.get, int(size)), bytes), copy, at.set(i32.add(at.get, int(size))));
  return block(
    done,
    countBulkWork(bytes),
    when(
      i32.or(i32.gt(bytes, int(SHORT_COPY)), mayOverlap),
      machine.aroundHostCall(copyMemory(to, from, bytes)),
      branch(done),
    ),
    at.set(int(0)),
    step(8, i64.store(i32.add(to, at.get), i64.load(i32.add(from, at.get)))),
    step(1, i32.store8(i32.add(to, at.get), i32.load8(i32.add(from, at.get)))),
  );
}

const arraycopy = intrinsic(
  ["i32", "i32", "i32", "i32", "i32"],
  "void",
  ({ machine, unless }, source, sourceIndex, target, targetIndex, count) => {
    const [shift, from, to, bytes] = [
      machine.temporary(),
      machine.temporary(),
      machine.temporary(),
      machine.temporary(),
    ];
    const address = (array: I32, index: I32): I32 =>
      i32.add(i32.add(array, int(ObjectLayout.elements)), i32.shl(index, shift.get));
    return [
      unless(i32.or(i32.eqz(source), i32.eqz(target))),
      unless(i32.load(classOf(source), ClassLayout.instanceBytes)),
      unless(i32.ne(classOf(source), classOf(target))),
      unless(i32.lt(i32.or(i32.or(sourceIndex, targetIndex), count), int(0))),
      unless(i32.gtU(i32.add(sourceIndex, count), lengthOf(source))),
      unless(i32.gtU(i32.add(targetIndex, count), lengthOf(target))),
      shift.set(i32.load(classOf(source), ClassLayout.elementShift)),
      from.set(address(source, sourceIndex)),
      to.set(address(target, targetIndex)),
      bytes.set(i32.shl(count, shift.get)),
      copyBytes(machine, to.get, from.get, bytes.get, i32.eq(source, target)),
    ];
  },
  "noField",
);

const newArray = intrinsic(
  ["i32", "i32"],
  "i32",
  ({ machine, unless, giveUp }, component, length) => {
    const type = machine.temporary();
    return after(
      [unless(i32.eqz(component)), unless(i32.eqz(type.tee(i32.load(component, ClassLayout.arrayClass))))],
      allocateArray(machine, type.get, length, giveUp),
    );
  },
  "noField",
);

/** A lambda that captures values is made so. */
const allocateInstance = intrinsic(
  ["i32", "i32"],
  "i32",
  ({ machine, unless, unlessNull, giveUp }, self, type) =>
    after(
      [unlessNull(self), unless(i32.eqz(i32.load(type, ClassLayout.isInstantiable)))],
      allocate(machine, type, i32.load(type, ClassLayout.instanceBytes), giveUp),
    ),
  "noField",
);

const cloneArray = intrinsic(
  ["i32"],
  "i32",
  ({ machine, unless, giveUp }, array) => {
    const [copy, bytes, to, from] = [
      machine.temporary(),
      machine.temporary(),
      machine.temporary(),
      machine.temporary(),
    ];
    return after(
      [
        unless(i32.eqz(array)),
        unless(i32.load(classOf(array), ClassLayout.instanceBytes)),
        copy.set(allocateArray(machine, classOf(array), lengthOf(array), giveUp)),
        bytes.set(i32.shl(lengthOf(array), i32.load(classOf(array), ClassLayout.elementShift))),
        to.set(i32.add(copy.get, int(ObjectLayout.elements))),
        from.set(i32.add(array, int(ObjectLayout.elements))),
        copyBytes(machine, to.get, from.get, bytes.get, int(0)),
      ],
      copy.get,
    );
  },
  "noField",
);

const square = reading(["f64", "f64"], "f64", ({ unless }, base, exponent) =>
  after([unless(f64.ne(exponent, f64.fromI32(int(2))))], f64.mul(base, base)),
);

/** A long array is left to the method's own loop, which has ticks, so that the VM stays responsive. */
const LONGEST_SCAN = 4096;

function byteAt(array: I32, index: I32): I32 {
  return i32.load8U(i32.add(array, index), ObjectLayout.elements);
}

function scannable(array: I32): I32 {
  return i32.or(i32.eqz(array), i32.gt(lengthOf(array), int(LONGEST_SCAN)));
}

/** An array's last word is padded with zeros, so whole words compare. */
const equalBytes = reading(["i32", "i32"], "i32", ({ machine, unless }, left, right) => {
  const [at, equal] = [machine.temporary(), machine.temporary()];
  const word = (array: I32): Expr<"i64"> => i64.load(i32.add(array, at.get), ObjectLayout.elements);
  return after(
    [
      unless(i32.or(scannable(left), i32.eqz(right))),
      equal.set(i32.eq(lengthOf(left), lengthOf(right))),
      at.set(int(0)),
      repeatWhile(
        i32.and(equal.get, i32.lt(at.get, lengthOf(left))),
        equal.set(i64.eq(word(left), word(right))),
        at.set(i32.add(at.get, int(8))),
      ),
      countBulkWork(at.get),
    ],
    equal.get,
  );
});

const hashBytes = reading(["i32"], "i32", ({ machine, unless }, array) => {
  const [at, hash] = [machine.temporary(), machine.temporary()];
  return after(
    [
      unless(scannable(array)),
      at.set(hash.tee(int(0))),
      repeatWhile(
        i32.lt(at.get, lengthOf(array)),
        hash.set(i32.add(i32.mul(hash.get, int(31)), byteAt(array, at.get))),
        at.set(i32.add(at.get, int(1))),
      ),
      countBulkWork(at.get),
    ],
    hash.get,
  );
});

/** A null base with an absolute address works alike, because the heap and native memory are one. */
function unsafeAddress(base: I32, offset: Expr<"i64">): I32 {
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

/** By class, then by name and descriptor. */
export const INTRINSICS: Readonly<Record<string, Readonly<Record<string, Op | undefined>> | undefined>> = {
  "java/lang/Object": {
    "<init>()V": nothing,
    "getClass()Ljava/lang/Class;": headerWord(ObjectLayout.class),
    "hashCode()I": identityHash,
    "clone()Ljava/lang/Object;": cloneArray,
  },
  "java/lang/System": {
    "identityHashCode(Ljava/lang/Object;)I": identityHash,
    "arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V": arraycopy,
  },
  "java/lang/Thread": {
    "currentThread()Ljava/lang/Thread;": reading([], "i32", ({ machine }) =>
      i32.load(machine.thread, ThreadLayout.object),
    ),
  },
  "java/lang/Class": {
    "isArray()Z": reading(["i32"], "i32", ({ unless }, type) =>
      after([unless(i32.eqz(type))], i32.eqz(i32.load(type, ClassLayout.instanceBytes))),
    ),
    "isInstance(Ljava/lang/Object;)Z": reading(["i32", "i32"], "i32", ({ machine, unless }, type, object) =>
      after([unless(i32.eqz(type))], isInstance(machine, object, type)),
    ),
  },
  "java/lang/reflect/Array": { "newArray(Ljava/lang/Class;I)Ljava/lang/Object;": newArray },
  "java/lang/Float": { "floatToRawIntBits(F)I": sameWord, "intBitsToFloat(I)F": sameWord },
  "java/lang/Double": { "doubleToRawLongBits(D)J": sameWords, "longBitsToDouble(J)D": sameWords },
  "java/lang/Integer": {
    "numberOfLeadingZeros(I)I": pure(["i32"], "i32", i32.clz),
    "numberOfTrailingZeros(I)I": pure(["i32"], "i32", i32.ctz),
    "bitCount(I)I": pure(["i32"], "i32", i32.popcnt),
  },
  "java/lang/Long": {
    "numberOfLeadingZeros(J)I": pure(["i64"], "i32", (value) => i32.wrap(i64.clz(value))),
    "numberOfTrailingZeros(J)I": pure(["i64"], "i32", (value) => i32.wrap(i64.ctz(value))),
    "bitCount(J)I": pure(["i64"], "i32", (value) => i32.wrap(i64.popcnt(value))),
  },
  "java/lang/Math": {
    "min(II)I": pure(["i32", "i32"], "i32", (left, right) => select(i32.lt(left, right), left, right)),
    "max(II)I": pure(["i32", "i32"], "i32", (left, right) => select(i32.gt(left, right), left, right)),
    "abs(D)D": pure(["f64"], "f64", f64.abs),
    "floor(D)D": pure(["f64"], "f64", f64.floor),
    "ceil(D)D": pure(["f64"], "f64", f64.ceil),
    "pow(DD)D": square,
    "rint(D)D": pure(["f64"], "f64", f64.nearest),
    "sqrt(D)D": squareRoot,
  },
  "java/lang/StrictMath": { "sqrt(D)D": squareRoot },
  "java/lang/StringLatin1": { "equals([B[B)Z": equalBytes, "hashCode([B)I": hashBytes },
  "jdk/internal/misc/Unsafe": {
    ...unsafeIntrinsics(),
    "allocateInstance(Ljava/lang/Class;)Ljava/lang/Object;": allocateInstance,
  },
};
