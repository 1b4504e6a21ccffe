// Making, copying, filling and comparing arrays.

import { CARD_BYTES, ClassLayout, ObjectLayout } from "../../memory/layout.ts";
import { Subtype } from "../../memory/pair-table.ts";
import {
  after,
  block,
  branch,
  branchIf,
  copyMemory,
  type Expr,
  either,
  type I32,
  Label,
  type Local,
  repeatWhile,
  type Statement,
  select,
  when,
} from "../../wasm/code.ts";
import { i32, i64 } from "../../wasm/instructions.ts";
import { countBulkWork } from "../call-tree-probes.ts";
import { classOf, dirtyCard, type Emitter, int, lengthOf } from "../emitter.ts";
import type { Op } from "../handlers.ts";
import { Exit } from "../instruction.ts";
import { allocate, allocateArray } from "../object-access.ts";
import { type Context, type IntrinsicTable, intrinsic } from "./intrinsic.ts";
import { unsafeAddress } from "./unsafe.ts";

export function elementsOf(array: I32): I32 {
  return i32.add(array, int(ObjectLayout.elements));
}

/** Moves `at` on by `size` for as long as that many bytes are left before `end`. */
export function stepping(at: Local, end: I32, size: number, body: Statement): Statement {
  return repeatWhile(i32.le(i32.add(at.get, int(size)), end), body, at.set(i32.add(at.get, int(size))));
}

/** Up to this many bytes, a loop is quicker than the host's copy, which is a call. */
const SHORT_COPY = 96;

function copyBytes(machine: Emitter, to: I32, from: I32, bytes: I32, mayOverlap: I32): Statement {
  const done = new Label();
  const at = machine.temporary();
  return block(
    done,
    countBulkWork(bytes),
    when(
      i32.or(i32.gt(bytes, int(SHORT_COPY)), mayOverlap),
      machine.aroundHostCall(copyMemory(to, from, bytes)),
      branch(done),
    ),
    at.set(int(0)),
    stepping(at, bytes, 8, i64.store(i32.add(to, at.get), i64.load(i32.add(from, at.get)))),
    stepping(at, bytes, 4, i32.store(i32.add(to, at.get), i32.load(i32.add(from, at.get)))),
    stepping(at, bytes, 1, i32.store8(i32.add(to, at.get), i32.load8(i32.add(from, at.get)))),
  );
}

export const arraycopy = intrinsic(
  ["i32", "i32", "i32", "i32", "i32"],
  "void",
  ({ machine, unless, unlessNull }, source, sourceIndex, target, targetIndex, count) => {
    const [shift, from, to, bytes] = [
      machine.temporary(),
      machine.temporary(),
      machine.temporary(),
      machine.temporary(),
    ];
    const address = (array: I32, index: I32): I32 => i32.add(elementsOf(array), i32.shl(index, shift.get));
    return [
      unlessNull(source),
      unlessNull(target),
      unless(i32.load(classOf(source), ClassLayout.instanceBytes)),
      when(
        i32.ne(from.tee(classOf(source)), to.tee(classOf(target))),
        unless(i32.load(to.get, ClassLayout.instanceBytes)),
        unless(i32.ne(machine.lookUpPair(from.get, to.get, Exit.subtypeMiss), int(Subtype.yes))),
      ),
      unless(i32.lt(i32.or(i32.or(sourceIndex, targetIndex), count), int(0))),
      unless(i32.gtU(i32.add(sourceIndex, count), lengthOf(source))),
      unless(i32.gtU(i32.add(targetIndex, count), lengthOf(target))),
      shift.set(i32.load(classOf(source), ClassLayout.elementShift)),
      from.set(address(source, sourceIndex)),
      to.set(address(target, targetIndex)),
      bytes.set(i32.shl(count, shift.get)),
      copyBytes(machine, to.get, from.get, bytes.get, i32.eq(source, target)),
      when(
        i32.load(classOf(target), ClassLayout.elementClass),
        bytes.set(i32.add(to.get, bytes.get)),
        repeatWhile(
          i32.ltU(to.get, bytes.get),
          dirtyCard(to.get),
          to.set(i32.add(i32.or(to.get, int(CARD_BYTES - 1)), int(1))),
        ),
      ),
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

export const clone = intrinsic(
  ["i32"],
  "i32",
  ({ machine, unless, unlessNull, giveUp }, object) => {
    const [copy, bytes] = [machine.temporary(), machine.temporary()];
    const type = classOf(object);
    const fieldsOf = (each: I32): I32 => i32.add(each, int(ObjectLayout.fields));
    return after(
      [
        unlessNull(object),
        either(
          bytes.tee(i32.load(type, ClassLayout.instanceBytes)),
          [
            unless(i32.eqz(i32.load8U(type, ClassLayout.isCloneable))),
            copy.set(allocate(machine, type, bytes.get, giveUp)),
          ],
          [
            copy.set(allocateArray(machine, type, lengthOf(object), giveUp)),
            bytes.set(elementsOf(i32.shl(lengthOf(object), i32.load(type, ClassLayout.elementShift)))),
          ],
        ),
        bytes.set(i32.sub(bytes.get, int(ObjectLayout.fields))),
        copyBytes(machine, fieldsOf(copy.get), fieldsOf(object), bytes.get, int(0)),
      ],
      copy.get,
    );
  },
  "noField",
);

/** `value` has as many bits as an element, or more. */
function fillRange({ machine }: Context, array: I32, first: I32, last: I32, value: Expr<"i64">): Statement {
  const [shift, at, end, bits] = [machine.temporary(), machine.temporary(), machine.temporary(), machine.temporary()];
  const pattern = machine.temporary("i64");
  const unused = i64.extend(i32.sub(int(64), bits.get));
  return [
    bits.set(i32.shl(int(8), shift.tee(i32.load(classOf(array), ClassLayout.elementShift)))),
    pattern.set(i64.shrU(i64.shl(value, unused), unused)),
    repeatWhile(
      i32.lt(bits.get, int(64)),
      pattern.set(i64.or(pattern.get, i64.shl(pattern.get, i64.extend(bits.get)))),
      bits.set(i32.shl(bits.get, int(1))),
    ),
    at.set(i32.add(elementsOf(array), i32.shl(first, shift.get))),
    end.set(i32.add(elementsOf(array), i32.shl(last, shift.get))),
    countBulkWork(i32.sub(end.get, at.get)),
    stepping(
      at,
      end.get,
      32,
      [0, 8, 16, 24].map((offset) => i64.store(at.get, pattern.get, offset)),
    ),
    stepping(at, end.get, 8, i64.store(at.get, pattern.get)),
    stepping(at, end.get, 1, [
      i32.store8(at.get, i32.wrap(pattern.get)),
      pattern.set(i64.shrU(pattern.get, i64.const(8))),
    ]),
  ];
}

function fills(type: "i32" | "i64", letters: string): [string, Op][] {
  const widened = (value: Expr): Expr<"i64"> => (type === "i32" ? i64.extend(value as I32) : (value as Expr<"i64">));
  const whole = intrinsic(
    ["i32", type],
    "void",
    (context, array, value) => [
      context.unlessNull(array),
      fillRange(context, array, int(0), lengthOf(array), widened(value)),
    ],
    "noField",
  );
  const part = intrinsic(
    ["i32", "i32", "i32", type],
    "void",
    (context, array, first, last, value) => [
      context.unlessNull(array),
      context.unless(i32.or(i32.gtU(first, last), i32.gtU(last, lengthOf(array)))),
      fillRange(context, array, first, last, widened(value)),
    ],
    "noField",
  );
  return [...letters].flatMap((letter): [string, Op][] => [
    [`fill([${letter}${letter})V`, whole],
    [`fill([${letter}II${letter})V`, part],
  ]);
}

/** The offset of the first byte that differs, or else `bytes`. It may read up to seven bytes more. */
export function firstDifference(machine: Emitter, left: I32, right: I32, bytes: I32): I32 {
  const [at, bits, found] = [machine.temporary(), machine.temporary("i64"), new Label()];
  const word = (start: I32): Expr<"i64"> => i64.load(i32.add(start, at.get));
  return after(
    [
      at.set(int(0)),
      block(
        found,
        repeatWhile(
          i32.lt(at.get, bytes),
          bits.set(i64.xor(word(left), word(right))),
          at.set(i32.add(at.get, i32.shrU(i32.wrap(i64.ctz(bits.get)), int(3)))),
          branchIf(i32.eqz(i64.eqz(bits.get)), found),
        ),
      ),
      at.set(select(i32.lt(at.get, bytes), at.get, bytes)),
      countBulkWork(at.get),
    ],
    at.get,
  );
}

/** Under `Arrays.equals`, `compare` and `mismatch`, and the buffers'. -1 says that no element is left to compare. */
const mismatch = intrinsic(
  ["i32", "i64", "i32", "i64", "i32", "i32"],
  "i32",
  ({ machine }, left, leftOffset, right, rightOffset, length, shift) => {
    const index = machine.temporary();
    const [first, second] = [unsafeAddress(left, leftOffset), unsafeAddress(right, rightOffset)];
    const find = index.set(i32.shrU(firstDifference(machine, first, second, i32.shl(length, shift)), shift));
    return after([find], select(i32.lt(index.get, length), index.get, int(-1)));
  },
  "noField",
);

export const ARRAY_INTRINSICS: IntrinsicTable = {
  "java/lang/reflect/Array": { "newArray(Ljava/lang/Class;I)Ljava/lang/Object;": newArray },
  "java/util/Arrays": Object.fromEntries([...fills("i32", "ZBCSIF"), ...fills("i64", "JD")]),
  "jdk/internal/util/ArraysSupport": { "vectorizedMismatch(Ljava/lang/Object;JLjava/lang/Object;JII)I": mismatch },
};
