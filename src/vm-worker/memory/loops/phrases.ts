// What the collector's loops have in common.

import { encodeBody } from "../../wasm/body.ts";
import {
  block,
  branch,
  branchIf,
  copyMemory,
  type Expr,
  either,
  type I32,
  Label,
  Local,
  loop,
  type ResultType,
  repeatWhile,
  type Statement,
  select,
  when,
} from "../../wasm/code.ts";
import { i32, i64 } from "../../wasm/instructions.ts";
import type { Signature, WasmFunction } from "../../wasm/module.ts";
import { ATTENTION, CARD_BYTES, CARD_SHIFT, CARDS, ClassLayout, ObjectLayout, REGION_SHIFT } from "../layout.ts";
import { LARGEST_SMALL_OBJECT } from "../regions.ts";

export const int = i32.const;
export const locals = (count: number): Local[] => Array.from({ length: count }, () => new Local("i32"));
export const parameters = (count: number): Local[] => Array.from({ length: count }, (_, at) => new Local("i32", at));

export function signature(name: string, count: number, result: ResultType = "void"): Signature {
  return { name, parameters: Array(count).fill("i32"), result };
}

export function define(head: Signature, ...body: Expr<"void" | "i32">[]): WasmFunction {
  return { ...head, body: encodeBody(body, head.parameters.length) };
}

export function advance(local: Local, by: I32): Statement {
  return local.set(i32.add(local.get, by));
}

export function attentionOf(address: I32): I32 {
  return i32.load8U(i32.shrU(address, int(REGION_SHIFT)), ATTENTION);
}

export function cardOf(address: I32): I32 {
  return i32.shrU(address, int(CARD_SHIFT));
}

/** Add a bitmap's start, and it is the address of the 64 bits for the card that `address` lies in. */
export function cardBits(address: I32): I32 {
  return i32.shl(cardOf(address), int(3));
}

/** The byte of a bitmap that stands for an object, less the bitmap's start, and the object's bit in it. */
export function bitOf(object: I32): [byte: I32, bit: I32] {
  return [i32.shrU(object, int(6)), i32.shl(int(1), i32.and(i32.shrU(object, int(3)), int(7)))];
}

export function setBit(bitmap: number, object: I32): Statement {
  const [byte, bit] = bitOf(object);
  return i32.store8(byte, i32.or(i32.load8U(byte, bitmap), bit), bitmap);
}

/** Sets `size` to an object's bytes. */
export function measure(object: I32, type: I32, size: Local): Statement {
  const elements = i32.shl(i32.load(object, ObjectLayout.length), i32.load(type, ClassLayout.elementShift));
  return when(
    i32.eqz(size.tee(i32.load(type, ClassLayout.instanceBytes))),
    size.set(i32.and(i32.add(elements, int(ObjectLayout.elements + 7)), int(~7))),
  );
}

/** From this size on the host's copy is quicker than a loop. */
const LONG_COPY = 256;

/** The two may overlap if the copy lies lower. An object has at least sixteen bytes. */
export function copyObject(to: I32, from: I32, bytes: I32): Statement {
  const [at] = locals(1);
  const words = [
    i64.store(to, i64.load(from)),
    i64.store(to, i64.load(from, 8), 8),
    at.set(int(16)),
    repeatWhile(
      i32.ltU(at.get, bytes),
      i64.store(i32.add(to, at.get), i64.load(i32.add(from, at.get))),
      advance(at, int(8)),
    ),
  ];
  return either(i32.ltU(bytes, int(LONG_COPY)), words, copyMemory(to, from, bytes));
}

export interface Visitor {
  /** For the address of each strong reference. */
  slot(slot: I32): Statement;
  /** For an instance, after its slots. A `Reference`'s referent is not among those. */
  instance(object: I32, type: I32): Statement;
}

/** Of an array's elements it visits only those within `bounds`. */
export function visitObject(visitor: Visitor, object: I32, type: I32, bounds?: [from: I32, to: I32]): Statement {
  const [list, slot, last] = locals(3);
  const instance = [
    list.set(i32.load(type, ClassLayout.referenceOffsets)),
    repeatWhile(slot.tee(i32.load(list.get)), advance(slot, object), visitor.slot(slot.get), advance(list, int(4))),
    visitor.instance(object, type),
  ];
  const clip = ([from, to]: [I32, I32]): Statement => [
    slot.set(select(i32.ltU(slot.get, from), from, slot.get)),
    last.set(select(i32.gtU(last.get, to), to, last.get)),
  ];
  const elements = [
    slot.set(i32.add(object, int(ObjectLayout.elements))),
    last.set(i32.add(slot.get, i32.shl(i32.load(object, ObjectLayout.length), int(2)))),
    bounds ? clip(bounds) : [],
    repeatWhile(i32.ltU(slot.get, last.get), visitor.slot(slot.get), advance(slot, int(4))),
  ];
  return either(
    i32.load(type, ClassLayout.instanceBytes),
    instance,
    when(i32.load(type, ClassLayout.elementClass), elements),
  );
}

/** Takes the lowest of a card's bits, which must not all be 0, and sets `object` to the one that it stands for. */
export function takeObject(bits: Local<"i64">, card: I32, object: Local): Statement {
  return [
    object.set(i32.add(card, i32.shl(i32.wrap(i64.ctz(bits.get)), int(3)))),
    bits.set(i64.and(bits.get, i64.sub(bits.get, i64.const(1)))),
  ];
}

export function hasBits(bits: Expr<"i64">): I32 {
  return i32.eqz(i64.eqz(bits));
}

/**
 * The body of `f(at, limit, humongous)`, which visits what lies on the cards of one region that have any of `flags`.
 * `humongous` is the region's one object, or 0, and then `bitmap` tells where objects start. `reset` gives a card's new
 * flags, before the visit.
 */
export function visitCards(visitor: Visitor, bitmap: number, flags: I32, reset: (flags: I32) => I32): Statement {
  const [at, limit, humongous] = parameters(3);
  const [start, card, object, type, before, found] = locals(6);
  const [bits, earlier, wide] = [new Local("i64"), new Local("i64"), new Local("i64")];
  const [searched, search, done, next] = [new Label(), new Label(), new Label(), new Label()];
  const findEarlier = block(
    searched,
    branchIf(i32.and(i32.wrap(bits.get), int(1)), searched),
    before.set(at.get),
    loop(
      search,
      branchIf(i32.eq(before.get, start.get), searched),
      branchIf(i32.gtU(i32.sub(at.get, before.get), int(LARGEST_SMALL_OBJECT)), searched),
      advance(before, int(-CARD_BYTES)),
      branchIf(i64.eqz(earlier.tee(i64.load(cardBits(before.get), bitmap))), search),
    ),
    object.set(i32.add(before.get, i32.shl(i32.sub(int(63), i32.wrap(i64.clz(earlier.get))), int(3)))),
  );
  const visitCard = [
    i32.store8(card.get, reset(found.get), CARDS),
    bits.set(i64.const(0)),
    when(i32.eqz(object.tee(humongous.get)), bits.set(i64.load(cardBits(at.get), bitmap)), findEarlier),
    block(
      done,
      loop(
        next,
        when(
          object.get,
          type.set(i32.load(object.get)),
          visitObject(visitor, object.get, type.get, [at.get, i32.add(at.get, int(CARD_BYTES))]),
        ),
        branchIf(i64.eqz(bits.get), done),
        takeObject(bits, at.get, object),
        branch(next),
      ),
    ),
  ];
  return [
    start.set(at.get),
    wide.set(i64.mul(i64.extend(flags), i64.const(0x01010101, 0x01010101))),
    repeatWhile(
      i32.ltU(at.get, limit.get),
      either(i64.eqz(i64.and(i64.load(card.tee(cardOf(at.get)), CARDS), wide.get)), advance(at, int(8 * CARD_BYTES)), [
        when(i32.and(found.tee(i32.load8U(card.get, CARDS)), flags), visitCard),
        advance(at, int(CARD_BYTES)),
      ]),
    ),
  ];
}
