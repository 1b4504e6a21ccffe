import type { JavaObject, JavaValue } from "../../api/index.ts";
import { boxedField, primitiveText, valueText } from "../../support/value-text.ts";

const LOG_ROOM = 1000;

export const CANCELLED = "The evaluation was cancelled.";

/** A string that an expression makes without Java stays one of JavaScript's. */
export type Operand = JavaValue | string;

/** Its object holds until Java runs again. Statements and `void` calls have no value. */
export interface Result {
  readonly value: Operand | undefined;
  readonly descriptor: string;
}

/** The type that a value is wanted for, as in an assignment. */
export interface Target {
  readonly descriptor: string;
  readonly signature?: string | undefined;
}

/** Its message is for the user. */
export class EvaluationError extends Error {
  readonly exception: JavaObject | undefined;

  constructor(message: string, exception?: JavaObject) {
    super(message);
    this.exception = exception;
  }
}

/** What `String.valueOf` gives, where that takes no call. */
export function knownText(value: Operand, descriptor: string): string | undefined {
  if (value === null || typeof value === "string") return String(value);
  if (typeof value !== "object") return primitiveText(value, descriptor);
  if (value.class.name === "java.lang.String") return value.stringValue;
  const boxed = boxedField(value);
  return boxed && knownText(value.getField(boxed), boxed.descriptor);
}

/** For a log: any other object is written as the views show it. */
export function plainText({ value, descriptor }: Result): string {
  if (value === undefined) return "";
  return knownText(value, descriptor) ?? valueText(value as JavaObject, "", LOG_ROOM);
}
