// The inner loops of `Marking`. An entry of the mark stack is an object that is marked but not yet visited, or two
// words for the rest of a long array: the array, then the address of its next element plus 1.

import {
  after,
  block,
  branchIf,
  call,
  either,
  type I32,
  Label,
  type Local,
  repeatWhile,
  type Statement,
  seldom,
  when,
} from "../../wasm/code.ts";
import { i32 } from "../../wasm/instructions.ts";
import type { WasmFunction } from "../../wasm/module.ts";
import { Card, ClassLayout, MARK_STACK, MARKED_BYTES, MARKS, REGION_SHIFT, Register } from "../layout.ts";
import { loopsOf } from "./module.ts";
import {
  advance,
  attentionOf,
  bitOf,
  define,
  int,
  locals,
  measure,
  parameters,
  signature,
  type Visitor,
  visitCards,
  visitObject,
} from "./phrases.ts";

/** What marking does about the references into a region. */
export const Tracing = { ignored: 0, objects: 1, classes: 2 } as const;

export interface Marker {
  /** For a class that is not yet reached. It must leave the mark stack alone. */
  reachClass(mirror: number): void;
  /** For each `java.lang.ref.Reference`, and each object that holds classes. */
  meet(object: number): void;
}

export interface MarkingLoops {
  /** Visits objects from the stack, until it is empty or full, or they have had this many bytes. Gives what is left. */
  drain(bytes: number): number;
  /** Visits the objects of a young region, which count as alive. */
  scanYoung(at: number, limit: number): void;
  /** Visits the marked objects again that have been written to. See `visitCards`. */
  scanCards(at: number, limit: number, humongous: number): void;
}

const IMPORTS = [signature("reachClass", 1), signature("meet", 1)];
const [REACH_CLASS, MEET] = [0, 1];
/** Of an array, in bytes. */
const PIECE = 4096;

function reach(type: I32): Statement {
  return seldom(i32.eqz(i32.load8U(type, ClassLayout.isReached)), call(REACH_CLASS, type));
}

/** Runs `body` with the stack's top in a local. */
function withStack(body: (top: Local, visitor: Visitor) => Statement): Statement {
  const [top] = locals(1);
  const [take, give] = [top.set(i32.load(int(0), Register.markTop)), i32.store(int(0), top.get, Register.markTop)];
  const visitor: Visitor = {
    slot(slot) {
      const [object, tracing, marks] = locals(3);
      const [byte, bit] = bitOf(object.get);
      const shade = when(
        i32.eqz(i32.and(marks.tee(i32.load8U(byte, MARKS)), bit)),
        i32.store8(byte, i32.or(marks.get, bit), MARKS),
        push(top, object.get),
      );
      return when(
        tracing.tee(attentionOf(object.tee(i32.load(slot)))),
        either(i32.eq(tracing.get, int(Tracing.objects)), shade, reach(object.get)),
      );
    },
    // The two bytes are `strength` and `holdsClasses`.
    instance: (object, type) => seldom(i32.load16U(type, ClassLayout.strength), give, call(MEET, object), take),
  };
  return [take, body(top, visitor), give];
}

function push(top: Local, word: I32): Statement {
  return [i32.store(top.get, word), advance(top, int(4))];
}

function pop(top: Local): I32 {
  return after([advance(top, int(-4))], i32.load(top.get));
}

function drain(): WasmFunction {
  const [budget] = parameters(1);
  const [object, from, to, type, size, counter] = locals(6);
  const done = new Label();
  const count = [
    from.set(object.get),
    type.set(i32.load(object.get)),
    measure(object.get, type.get, size),
    counter.set(i32.shl(i32.shrU(object.get, int(REGION_SHIFT)), int(2))),
    i32.store(counter.get, i32.add(i32.load(counter.get, MARKED_BYTES), size.get), MARKED_BYTES),
    reach(type.get),
  ];
  const body = (top: Local, visitor: Visitor): Statement => {
    const resume = [
      from.set(i32.sub(object.get, int(1))),
      type.set(i32.load(object.tee(pop(top)))),
      measure(object.get, type.get, size),
    ];
    const cut = [
      to.set(i32.add(from.get, int(PIECE))),
      when(i32.load(type.get, ClassLayout.elementClass), push(top, object.get), push(top, i32.add(to.get, int(1)))),
    ];
    return block(
      done,
      repeatWhile(
        i32.gt(budget.get, int(0)),
        branchIf(i32.geU(i32.sub(top.get, int(MARK_STACK.start + 1)), int(MARK_STACK.full - MARK_STACK.start)), done),
        either(i32.and(object.tee(pop(top)), int(1)), resume, count),
        seldom(i32.gtU(i32.sub(to.tee(i32.add(object.get, size.get)), from.get), int(PIECE)), cut),
        advance(budget, i32.sub(from.get, to.get)),
        visitObject(visitor, object.get, type.get, [from.get, to.get]),
      ),
    );
  };
  return define(signature("drain", 1, "i32"), withStack(body), budget.get);
}

function scanYoung(): WasmFunction {
  const [at, limit] = parameters(2);
  const [type, size] = locals(2);
  const body = (_: Local, visitor: Visitor): Statement =>
    repeatWhile(
      i32.ltU(at.get, limit.get),
      type.set(i32.load(at.get)),
      reach(type.get),
      measure(at.get, type.get, size),
      visitObject(visitor, at.get, type.get),
      advance(at, size.get),
    );
  return define(signature("scanYoung", 2), withStack(body));
}

function scanCards(): WasmFunction {
  const reset = (flags: I32): I32 => i32.and(flags, int(~Card.cleaned));
  return define(
    signature("scanCards", 3),
    withStack((_, visitor) => visitCards(visitor, MARKS, int(Card.dirty | Card.cleaned), reset)),
  );
}

export const markingLoops = loopsOf<Marker, MarkingLoops>(() => ({
  imports: IMPORTS,
  functions: [drain(), scanYoung(), scanCards()],
}));
