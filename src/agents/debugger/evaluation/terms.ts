/** Typed pieces of a simple expression, and Java's rules for joining them. */
import type { JavaObject } from "../../api/index.ts";
import { boxedField } from "../../support/value-text.ts";
import type { Activation } from "../stacks.ts";
import {
  COMPARISONS,
  convert,
  isIntegral,
  isNumeric,
  type Numeric,
  operatorOf,
  promoted,
  UNSURE,
  widens,
} from "./arithmetic.ts";
import { knownText, type Operand } from "./results.ts";
import { nonNull } from "./scope.ts";

export const STRING = "Ljava/lang/String;";
/** The type of the literal. */
export const NULL = "null";

export const BOXES: Readonly<Record<string, string | undefined>> = {
  "Ljava/lang/Boolean;": "Z",
  "Ljava/lang/Byte;": "B",
  "Ljava/lang/Character;": "C",
  "Ljava/lang/Short;": "S",
  "Ljava/lang/Integer;": "I",
  "Ljava/lang/Long;": "J",
  "Ljava/lang/Float;": "F",
  "Ljava/lang/Double;": "D",
};

export interface Term {
  /** The static type's descriptor, erased. */
  readonly type: string;
  /** It is made of literals alone. */
  readonly isConstant?: boolean | undefined;
  readonly run: (frame: Activation) => Operand;
}

export function constant({ type, value }: { type: string; value: Operand }): Term {
  return { type, isConstant: true, run: () => value };
}

export function unboxed(term: Term): Term {
  const type = BOXES[term.type];
  if (!type) return term;
  return {
    type,
    run(frame) {
      const box = nonNull(term.run(frame), "an operand");
      return box.getField(boxedField(box) as NonNullable<ReturnType<typeof boxedField>>);
    },
  };
}

export function cast(term: Term, type: string): Term {
  const { type: from, run, isConstant } = term;
  if (from === type) return term;
  if (!isNumeric(from) || !isNumeric(type)) throw UNSURE;
  // The small types are kept as the int that they widen to.
  const isFree = type === "I" && widens(from, type);
  return { type, isConstant, run: isFree ? run : (frame) => convert(run(frame) as Numeric, from, type) };
}

/** Assignment conversion (JLS 5.2), without boxing. Of a reference, only the value tells whether it fits. */
export function assigned(given: Term, type: string): Term {
  if (type.length > 1) {
    if (given.type.length === 1) throw UNSURE;
    return given;
  }
  const term = unboxed(given);
  if (term.type === type) return term;
  const converted = cast(term, type);
  if (widens(term.type, type)) return converted;
  if (!term.isConstant || !"BSCI".includes(term.type)) throw UNSURE;
  return {
    type,
    run(frame) {
      if (converted.run(frame) !== term.run(frame)) throw UNSURE;
      return converted.run(frame);
    },
  };
}

export function unary(symbol: string, operand: Term): Term {
  const term = unboxed(operand);
  if (symbol === "!") return binary("^", assigned(term, "Z"), constant({ type: "Z", value: true }));
  const number = cast(term, promoted(term.type));
  return symbol === "+" ? number : binary(symbol === "~" ? "^" : "*", number, constant({ type: "I", value: -1 }));
}

export function binary(symbol: string, first: Term, second: Term): Term {
  const isConstant = first.isConstant && second.isConstant;
  if (symbol === "+" && (first.type === STRING || second.type === STRING)) {
    const [a, b] = [textOf(first), textOf(second)];
    return { type: STRING, isConstant, run: (frame) => a(frame) + b(frame) };
  }
  if ((symbol === "==" || symbol === "!=") && first.type.length > 1 && second.type.length > 1) {
    return { type: "Z", run: (frame) => isSame(first.run(frame), second.run(frame)) === (symbol === "==") };
  }
  const [left, right] = [unboxed(first), unboxed(second)];
  if (left.type === "Z" && right.type === "Z")
    return { type: "Z", isConstant, run: logical(symbol, left.run, right.run) };
  const isShift = /^(?:<<|>>)/.test(symbol);
  if (isShift && !isIntegral(right.type)) throw UNSURE;
  const type = isShift ? promoted(left.type) : promoted(left.type, right.type);
  const [a, b] = [cast(left, type).run, cast(right, type).run];
  const operator = COMPARISONS[symbol] ?? operatorOf(symbol, type);
  if (!operator) throw UNSURE;
  const run = (frame: Activation): Operand => operator(a(frame) as Numeric, b(frame) as Numeric);
  return { type: COMPARISONS[symbol] ? "Z" : type, isConstant, run };
}

/** JLS 15.25 has rules of its own for the small types, boxes and unlike references. */
export function conditional(test: Term, first: Term, second: Term): Term {
  const isNumber = "IJFD".includes(first.type) && "IJFD".includes(second.type);
  if (!isNumber && first.type !== second.type) throw UNSURE;
  const type = isNumber ? promoted(first.type, second.type) : first.type;
  const [holds, a, b] = [assigned(test, "Z").run, cast(first, type).run, cast(second, type).run];
  return { type, run: (frame) => (holds(frame) ? a(frame) : b(frame)) };
}

function logical(symbol: string, a: Term["run"], b: Term["run"]): Term["run"] {
  if (symbol === "&&") return (frame) => a(frame) && b(frame);
  if (symbol === "||") return (frame) => a(frame) || b(frame);
  if (symbol === "==") return (frame) => a(frame) === b(frame);
  if (symbol === "!=" || symbol === "^") return (frame) => a(frame) !== b(frame);
  if (symbol !== "&" && symbol !== "|") throw UNSURE;
  return (frame) => Number(a(frame)) + Number(b(frame)) > Number(symbol === "&");
}

function textOf({ type, run }: Term): (frame: Activation) => string {
  return (frame) => {
    const text = knownText(run(frame), type);
    if (text === undefined) throw UNSURE;
    return text;
  };
}

/** Whether two strings with one text are one object depends on what was interned. */
export function isSame(a: Operand, b: Operand): boolean {
  if (a === null || b === null) return a === b;
  if (typeof a === "object" && typeof b === "object") return a.isSameObject(b as JavaObject);
  if (knownText(a, STRING) === knownText(b, STRING)) throw UNSURE;
  return false;
}
