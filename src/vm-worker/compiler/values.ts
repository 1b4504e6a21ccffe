import { widthOf } from "../interpreter/handlers.ts";
import type { Ref } from "../memory/layout.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import type { Expr, I32, ValueType } from "../wasm/code.ts";
import { f32, f64, i32, i64 } from "../wasm/instructions.ts";

/** What is certain about a reference. */
export interface Facts {
  readonly isNonNull: boolean;
  /** Unless it is null, it is an instance of this. */
  readonly type: JavaClass | undefined;
  /** And of no subclass. */
  readonly isExact: boolean;
}

export const NO_FACTS: Facts = { isNonNull: false, type: undefined, isExact: false };

export function exactly(type: JavaClass): Facts {
  return { isNonNull: true, type, isExact: true };
}

export function commonFacts(left: Facts, right: Facts): Facts {
  if (left === right) return left;
  const type = left.type === right.type ? left.type : undefined;
  const isNonNull = left.isNonNull && right.isNonNull;
  return type || isNonNull
    ? { isNonNull, type, isExact: type !== undefined && left.isExact && right.isExact }
    : NO_FACTS;
}

const FROM_OTHER_TYPE = { i32: i32.bitsOf, i64: i64.bitsOf, f32: f32.fromBits, f64: f64.fromBits };
const CONSTANTS = { i32: i32.const, i64: i64.const, f32: f32.constBits, f64: f64.constBits };

/** A value that is set once. Its code is cheap to repeat: a local, a constant, or the load of what never changes. */
export class Value {
  readonly id: number;
  /** A float or a double may also travel as its bits. */
  readonly type: ValueType;
  readonly width: number;
  /** Its low word, if it is known. */
  constant: number | undefined;
  high = 0;
  /** What holds wherever it is used. */
  facts = NO_FACTS;
  /** The object that it would be if the code ran now. It guides inlining, and must be checked. */
  likelyObject: Ref | undefined;
  /** Whether it can be no other. */
  isCertain = false;
  /** Whether this activation has allocated it. No collection happens while compiled code runs. */
  isFresh = false;
  /** Like `likelyObject`, for an int. */
  likelyInt: number | undefined;
  /** Where it is not 0, that object is an instance of that type. */
  proves: { readonly object: Value; readonly type: JavaClass } | undefined;
  private readonly expr: Expr;
  /** Writes its definition, which is left out if nothing uses it. */
  private define: (() => void) | undefined;

  constructor(id: number, type: ValueType, expr: Expr, define?: () => void) {
    this.id = id;
    this.type = type;
    this.width = widthOf(type);
    this.expr = expr;
    this.define = define;
  }

  get code(): I32 {
    return this.as("i32");
  }

  /** The type must have the value's width. */
  as<Type extends ValueType>(type: Type): Expr<Type> {
    const { define } = this;
    this.define = undefined;
    define?.();
    if (type === this.type) return this.expr as Expr<Type>;
    if (this.constant !== undefined) return CONSTANTS[type](this.constant, this.high) as Expr<Type>;
    return (FROM_OTHER_TYPE[type] as (value: Expr) => Expr)(this.expr) as Expr<Type>;
  }

  isWrittenAs(expr: Expr): boolean {
    return this.expr === expr;
  }
}
