// The loops inside strings. A string's bytes never change, and are never null.

import { ObjectLayout } from "../../memory/layout.ts";
import { after, block, branchIf, type Expr, either, type I32, Label, repeatWhile, select } from "../../wasm/code.ts";
import { i32, i64 } from "../../wasm/instructions.ts";
import { countBulkWork } from "../call-tree-probes.ts";
import { int, lengthOf } from "../emitter.ts";
import type { Op } from "../handlers.ts";
import { elementsOf, firstDifference, stepping } from "./arrays.ts";
import { type Context, type IntrinsicTable, intrinsic } from "./intrinsic.ts";

const EACH_BYTE = i64.const(0x01010101, 0x01010101);
const TOP_BITS = i64.const(0x80808080 | 0, 0x80808080 | 0);

function byteAt(array: I32, index: I32): I32 {
  return i32.load8U(i32.add(array, index), ObjectLayout.elements);
}

function wordAt(array: I32, index: I32): Expr<"i64"> {
  return i64.load(i32.add(array, index), ObjectLayout.elements);
}

/** An array's last word is padded with zeros, so whole words compare. */
const equalBytes = intrinsic(
  ["i32", "i32"],
  "i32",
  ({ machine }, left, right) => {
    const [at, equal] = [machine.temporary(), machine.temporary()];
    return after(
      [
        equal.set(i32.eq(lengthOf(left), lengthOf(right))),
        at.set(int(0)),
        repeatWhile(
          i32.and(equal.get, i32.lt(at.get, lengthOf(left))),
          equal.set(i64.eq(wordAt(left, at.get), wordAt(right, at.get))),
          at.set(i32.add(at.get, int(8))),
        ),
        countBulkWork(at.get),
      ],
      equal.get,
    );
  },
  "noField",
);

const compareBytes = intrinsic(
  ["i32", "i32"],
  "i32",
  ({ machine }, left, right) => {
    const [common, at, order] = [machine.temporary(), machine.temporary(), machine.temporary()];
    const [leftLength, rightLength] = [lengthOf(left), lengthOf(right)];
    return after(
      [
        common.set(select(i32.lt(leftLength, rightLength), leftLength, rightLength)),
        either(
          i32.lt(at.tee(firstDifference(machine, elementsOf(left), elementsOf(right), common.get)), common.get),
          order.set(i32.sub(byteAt(left, at.get), byteAt(right, at.get))),
          order.set(i32.sub(leftLength, rightLength)),
        ),
      ],
      order.get,
    );
  },
  "noField",
);

/** `size` is that of a character. Four at a time, so that each product need not wait for the last. */
function hash(size: 1 | 2): Op {
  return intrinsic(
    ["i32"],
    "i32",
    ({ machine }, array) => {
      const [at, end, sum] = [machine.temporary(), machine.temporary(), machine.temporary()];
      const character = (index: number): I32 => (size === 1 ? i32.load8U : i32.load16U)(at.get, index * size);
      const terms = [0, 1, 2, 3].map((index) => i32.mul(character(index), int(31 ** (3 - index))));
      return after(
        [
          end.set(i32.add(at.tee(elementsOf(array)), lengthOf(array))),
          sum.set(int(0)),
          stepping(
            at,
            end.get,
            4 * size,
            sum.set(
              i32.add(
                terms.reduce((all, term) => i32.add(all, term)),
                i32.mul(sum.get, int(31 ** 4)),
              ),
            ),
          ),
          stepping(at, end.get, size, sum.set(i32.add(i32.mul(sum.get, int(31)), character(0)))),
          countBulkWork(lengthOf(array)),
        ],
        sum.get,
      );
    },
    "noField",
  );
}

/** The first index from `start` on whose byte `marks` gives a top bit, or else one that is `end` or more. */
function search(context: Context, array: I32, start: I32, end: I32, marks: (word: Expr<"i64">) => Expr<"i64">): I32 {
  const { machine, unless, unlessNull } = context;
  const [at, word, found] = [machine.temporary(), machine.temporary("i64"), new Label()];
  return after(
    [
      unlessNull(array),
      unless(i32.or(i32.gtU(start, end), i32.gtU(end, lengthOf(array)))),
      at.set(start),
      block(
        found,
        repeatWhile(
          i32.lt(at.get, end),
          word.set(wordAt(array, at.get)),
          at.set(i32.add(at.get, i32.shrU(i32.wrap(i64.ctz(word.tee(i64.and(marks(word.get), TOP_BITS)))), int(3)))),
          branchIf(i32.eqz(i64.eqz(word.get)), found),
        ),
      ),
      countBulkWork(i32.sub(at.get, start)),
    ],
    at.get,
  );
}

const indexOfByte = intrinsic(
  ["i32", "i32", "i32", "i32"],
  "i32",
  (context, array, character, start, end) => {
    const at = context.machine.temporary();
    // Subtracting 1 from a byte that is 0 is the first to set a top bit that was clear.
    const zeros = (word: Expr<"i64">): Expr<"i64"> => {
      const differs = i64.xor(word, i64.mul(i64.extend(character), EACH_BYTE));
      return i64.and(i64.sub(differs, EACH_BYTE), i64.xor(differs, i64.const(-1)));
    };
    return after(
      [at.set(search(context, array, start, end, zeros))],
      select(i32.and(i32.lt(at.get, end), i32.ltU(character, int(256))), at.get, int(-1)),
    );
  },
  "noField",
);

const hasNegatives = intrinsic(
  ["i32", "i32", "i32"],
  "i32",
  (context, array, start, length) => {
    const end = i32.add(start, length);
    return i32.lt(
      search(context, array, start, end, (word) => word),
      end,
    );
  },
  "noField",
);

const countPositives = intrinsic(
  ["i32", "i32", "i32"],
  "i32",
  (context, array, start, length) => {
    const count = context.machine.temporary();
    const first = search(context, array, start, i32.add(start, length), (word) => word);
    return after([count.set(i32.sub(first, start))], select(i32.lt(count.get, length), count.get, length));
  },
  "noField",
);

export const STRING_INTRINSICS: IntrinsicTable = {
  "java/lang/StringLatin1": {
    "equals([B[B)Z": equalBytes,
    "compareTo([B[B)I": compareBytes,
    "hashCode([B)I": hash(1),
    "indexOfChar([BIII)I": indexOfByte,
  },
  "java/lang/StringUTF16": { "equals([B[B)Z": equalBytes, "hashCode([B)I": hash(2) },
  "java/lang/StringCoding": { "hasNegatives([BII)Z": hasNegatives, "countPositives([BII)I": countPositives },
};
