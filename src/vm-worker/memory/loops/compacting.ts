// The inner loops of `compact`. While they run, `STARTS` has a bit for every eight bytes of each live object. So a new
// address is the card's entry in `NEW_PLACES` plus the live bytes before the object, and needs no word in its header.

import {
  call,
  type Expr,
  type I32,
  Local,
  repeatWhile,
  type Statement,
  seldom,
  select,
  when,
} from "../../wasm/code.ts";
import { i32, i64 } from "../../wasm/instructions.ts";
import type { WasmFunction } from "../../wasm/module.ts";
import {
  CARD_BYTES,
  ClassLayout,
  Destination,
  MARKS,
  NEW_PLACES,
  REFERENT_OFFSET,
  Register,
  STARTS,
} from "../layout.ts";
import { loopsOf } from "./module.ts";
import {
  advance,
  attentionOf,
  cardBits,
  cardOf,
  copyObject,
  define,
  hasBits,
  int,
  locals,
  measure,
  parameters,
  setBit,
  signature,
  takeObject,
  type Visitor,
  visitObject,
} from "./phrases.ts";

export interface Compactor {
  /** Points `Register.oldCopies` at the next region. */
  nextRegion(): void;
}

export interface CompactingLoops {
  /** Finds new places for the marked objects of a region. All that start on one card stay together. */
  plan(at: number, limit: number): void;
  newPlace(object: number): number;
  /** Updates the references of a region's marked objects, and moves them and their marks. */
  slide(at: number, limit: number): void;
  /** Updates the references of an object that stays. */
  adjust(object: number): void;
}

const copies = (name: keyof typeof Destination): I32 => i32.load(int(0), Register.oldCopies + Destination[name]);
const liveBytes = (bits: Expr<"i64">): I32 => i32.shl(i32.wrap(i64.popcnt(bits)), int(3));
/** The host takes the low six bits of a shift. */
const placeOnCard = (object: I32): Expr<"i64"> => i64.extend(i32.shrU(object, int(3)));

function newPlace(object: I32): I32 {
  const below = i64.sub(i64.shl(i64.const(1), placeOnCard(object)), i64.const(1));
  return i32.add(
    i32.load(i32.shl(cardOf(object), int(2)), NEW_PLACES),
    liveBytes(i64.and(i64.load(cardBits(object), STARTS), below)),
  );
}

function adjustSlot(slot: I32): Statement {
  const [object] = locals(1);
  return when(attentionOf(object.tee(i32.load(slot))), i32.store(slot, newPlace(object.get)));
}

const ADJUSTING: Visitor = {
  slot: adjustSlot,
  instance: (object, type) =>
    seldom(i32.load8U(type, ClassLayout.strength), adjustSlot(i32.add(object, int(REFERENT_OFFSET)))),
};

/** Leaves `object` at its end. */
function setExtent(object: Local, bytes: I32): Statement {
  const [end, stop] = locals(2);
  const ones = i64.shrU(i64.const(-1), i64.extend(i32.shrU(i32.sub(object.get, stop.get), int(3))));
  const word = cardBits(object.get);
  return [
    end.set(i32.add(object.get, bytes)),
    repeatWhile(
      i32.ltU(object.get, end.get),
      stop.set(i32.add(i32.or(object.get, int(CARD_BYTES - 1)), int(1))),
      stop.set(select(i32.ltU(stop.get, end.get), stop.get, end.get)),
      i64.store(word, i64.or(i64.load(word, STARTS), i64.shl(ones, placeOnCard(object.get))), STARTS),
      object.set(stop.get),
    ),
  ];
}

/** `f(at, limit)`, which runs `body` for each card of a region on which marked objects start. */
function overCards(name: string, body: (card: I32, bits: Local<"i64">) => Statement): WasmFunction {
  const [at, limit] = parameters(2);
  const bits = new Local("i64");
  return define(
    signature(name, 2),
    repeatWhile(
      i32.ltU(at.get, limit.get),
      when(hasBits(bits.tee(i64.load(cardBits(at.get), MARKS))), body(at.get, bits)),
      advance(at, int(CARD_BYTES)),
    ),
  );
}

function plan(card: I32, bits: Local<"i64">): Statement {
  const [earlier, sum, object, type, size] = locals(5);
  return [
    earlier.set(liveBytes(i64.load(cardBits(card), STARTS))),
    sum.set(int(0)),
    repeatWhile(
      hasBits(bits.get),
      takeObject(bits, card, object),
      type.set(i32.load(object.get)),
      measure(object.get, type.get, size),
      advance(sum, size.get),
      setExtent(object, size.get),
    ),
    seldom(i32.gtU(i32.add(copies("top"), sum.get), copies("end")), call(0, int(0))),
    i32.store(i32.shl(cardOf(card), int(2)), i32.sub(copies("top"), earlier.get), NEW_PLACES),
    i32.store(int(0), i32.add(copies("top"), sum.get), Register.oldCopies + Destination.top),
  ];
}

function slide(card: I32, bits: Local<"i64">): Statement {
  const [object, type, size, place] = locals(4);
  return [
    i64.store(cardBits(card), i64.const(0), MARKS),
    repeatWhile(
      hasBits(bits.get),
      takeObject(bits, card, object),
      type.set(i32.load(object.get)),
      visitObject(ADJUSTING, object.get, type.get),
      when(
        i32.ne(place.tee(newPlace(object.get)), object.get),
        measure(object.get, type.get, size),
        copyObject(place.get, object.get, size.get),
      ),
      setBit(MARKS, place.get),
    ),
  ];
}

function ofOneObject(): WasmFunction[] {
  const [[object], [other]] = [parameters(1), parameters(1)];
  return [
    define(signature("newPlace", 1, "i32"), newPlace(object.get)),
    define(signature("adjust", 1), visitObject(ADJUSTING, other.get, i32.load(other.get))),
  ];
}

export const compactingLoops = loopsOf<Compactor, CompactingLoops>(() => ({
  imports: [signature("nextRegion", 1)],
  functions: [overCards("plan", plan), overCards("slide", slide), ...ofOneObject()],
}));
