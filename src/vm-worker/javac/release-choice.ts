// Sources are compiled on Java 17 first, and on 25 if that fails. These shorten the way, and end it.

import { blankNonCode } from "./source-text.ts";

/** Whether a source has what Java 17 can never compile: a module import, or a `main` outside any class. */
export function needsNewestRelease(text: string): boolean {
  const code = blankNonCode(text);
  if (/\bimport\s+module\s+\w/.test(code)) return true;
  const depthAt = (end: number): number => code.slice(0, end).split("{").length - code.slice(0, end).split("}").length;
  // A stray brace also leaves a method outside its class, but then the braces don't balance.
  const mains = [...code.matchAll(/\bvoid\s+main\s*\(/g)];
  return depthAt(code.length) === 0 && mains.some(({ index }) => depthAt(index) === 0);
}

/**
 * For sources that fail on both releases, given the places of each one's errors. Where 17 complains of a place that 25
 * accepts, they were written for 25, and its errors are the ones to show.
 */
export function isMeantForNewest(onDefault: readonly string[], onNewest: readonly string[]): boolean {
  return onDefault.some((place) => !onNewest.includes(place));
}
