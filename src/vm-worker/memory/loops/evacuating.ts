// The inner loops of `Evacuation`. They copy what fits, and ask about the rest.

import { call, either, type I32, Local, repeatWhile, type Statement, seldom, when } from "../../wasm/code.ts";
import { i32 } from "../../wasm/instructions.ts";
import type { WasmFunction } from "../../wasm/module.ts";
import { CARDS, Card, ClassLayout, Destination, REFERENT_OFFSET, Register, STARTS } from "../layout.ts";
import { loopsOf } from "./module.ts";
import {
  advance,
  attentionOf,
  cardOf,
  copyObject,
  define,
  int,
  locals,
  measure,
  parameters,
  setBit,
  signature,
  type Visitor,
  visitCards,
  visitObject,
} from "./phrases.ts";

/** Stands in the low bit of a moved object's class word, whose other bits are then its new address. */
export const FORWARDED = 1;

/** What becomes of a region's objects. Below `copied` they stay, and it is the flag for a card that refers to one. */
export const Fate = {
  ignored: 0,
  staysYoung: Card.dirty,
  staysChosen: Card.remembered,
  copied: 16,
  promoted: 16 + Register.oldCopies - Register.youngCopies,
  /** A humongous object that nothing has reached yet. It does not fit where others are promoted. */
  unreached: 32 + Register.oldCopies - Register.youngCopies,
} as const;

export interface Evacuator {
  /** Gives an object's new address. It may move the destinations. */
  forward(object: number): number;
  /** For a `java.lang.ref.Reference` that has been copied, and whose referent is being collected. */
  meetReference(object: number): void;
}

export interface EvacuatingLoops {
  /** These visit the objects from `at` on, until they reach `limit`. */
  scanYoung(at: number, limit: number): void;
  scanOld(at: number, limit: number): void;
  /** See `visitCards`. A card that has any of `flags` gets `reset`, and the flags for what it then refers to. */
  scanCards(at: number, limit: number, humongous: number, flags: number, reset: number): void;
}

const IMPORTS = [signature("forward", 1, "i32"), signature("meetReference", 1)];
const [FORWARD, MEET_REFERENCE] = [0, 1];

function visitSlot(slot: I32, isInOld: boolean): Statement {
  const [object, fate, word, bytes, destination, end] = locals(6);
  const place = (name: keyof typeof Destination): number => Register.youngCopies + Destination[name];
  const move = [
    measure(object.get, word.get, bytes),
    destination.set(i32.and(fate.get, int(Fate.promoted - Fate.copied))),
    end.set(i32.add(word.tee(i32.load(destination.get, place("top"))), bytes.get)),
    either(
      i32.and(i32.leU(end.get, i32.load(destination.get, place("end"))), i32.ltU(fate.get, int(Fate.unreached))),
      [
        i32.store(destination.get, end.get, place("top")),
        copyObject(word.get, object.get, bytes.get),
        i32.store(object.get, i32.add(word.get, int(FORWARDED))),
      ],
      word.set(call(FORWARD, object.get)),
    ),
  ];
  const card = cardOf(slot);
  return [
    when(
      i32.geU(fate.tee(attentionOf(object.tee(i32.load(slot)))), int(Fate.copied)),
      either(i32.and(word.tee(i32.load(object.get)), int(FORWARDED)), advance(word, int(-FORWARDED)), move),
      i32.store(slot, word.get),
      isInOld ? fate.set(attentionOf(word.get)) : [],
    ),
    isInOld ? when(fate.get, i32.store8(card, i32.or(i32.load8U(card, CARDS), fate.get), CARDS)) : [],
  ];
}

/** An old reference may be dead itself, and must then not be enqueued. So it holds its referent until it is marked. */
function visitor(isInOld: boolean, discovers: boolean): Visitor {
  return {
    slot: (slot) => visitSlot(slot, isInOld),
    instance(object, type) {
      const [referent] = locals(1);
      const keep = visitSlot(referent.get, isInOld);
      const isCollected = i32.geU(attentionOf(i32.load(referent.get)), int(Fate.copied));
      return seldom(
        i32.load8U(type, ClassLayout.strength),
        referent.set(i32.add(object, int(REFERENT_OFFSET))),
        discovers ? either(isCollected, call(MEET_REFERENCE, object), keep) : keep,
      );
    },
  };
}

function scan(name: string, isInOld: boolean): WasmFunction {
  const [at, limit] = parameters(2);
  const [type, size] = locals(2);
  return define(
    signature(name, 2),
    repeatWhile(
      i32.ltU(at.get, limit.get),
      type.set(i32.load(at.get)),
      measure(at.get, type.get, size),
      isInOld ? setBit(STARTS, at.get) : [],
      visitObject(visitor(isInOld, true), at.get, type.get),
      advance(at, size.get),
    ),
  );
}

function scanCards(): WasmFunction {
  const [flags, reset] = [new Local("i32", 3), new Local("i32", 4)];
  return define(
    signature("scanCards", 5),
    visitCards(visitor(true, false), STARTS, flags.get, () => reset.get),
  );
}

export const evacuatingLoops = loopsOf<Evacuator, EvacuatingLoops>(() => ({
  imports: IMPORTS,
  functions: [scan("scanYoung", false), scan("scanOld", true), scanCards()],
}));
