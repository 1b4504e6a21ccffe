import type { ClassPlace } from "../library/locate.ts";

export interface TraceLink {
  /** The place of `Cart.java:13` in the line. */
  from: number;
  to: number;
  place: ClassPlace;
}

const FRAME = /^\s*at (?:\S*\/)?([^\s(/]+)\.([^\s.(]+)\((([^():]+)(?::(\d+))?)\)/d;

/** Where a line of a stack trace points. */
export function traceLink(text: string): TraceLink | undefined {
  const match = FRAME.exec(text);
  const span = match?.indices?.[3];
  if (!match || !span) return undefined;
  const [, className, methodName, , sourceFile, line] = match;
  const place = { className, methodName, ...(line && { sourceFile, line: Number(line) }) };
  return { from: span[0], to: span[1], place };
}
