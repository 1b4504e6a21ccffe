// Sources are compiled on Java 17 first, and on 25 if that fails. These shorten the way, and end it.

import { blankNonCode } from "./source-text.ts";

/** What Java 17 can never compile, and its offset: a module import, or a `main` outside any class. */
export function signOfNewestRelease(text: string): { what: string; at: number } | undefined {
  const code = blankNonCode(text);
  const depthAt = (end: number): number => code.slice(0, end).split("{").length - code.slice(0, end).split("}").length;
  const main = [...code.matchAll(/\bvoid\s+main\s*\(/g)].find(({ index }) => depthAt(index) === 0);
  // A stray brace also leaves a method outside its class, but then the braces don't balance.
  if (main && depthAt(code.length) === 0) return { what: "A main outside a class", at: main.index };
  const at = code.search(/\bimport\s+module\s+\w/);
  return at < 0 ? undefined : { what: "A module import", at };
}

export const needsNewestRelease = (text: string): boolean => signOfNewestRelease(text) !== undefined;

/**
 * For sources that fail on both releases, given the places of each one's errors. Where 17 complains of a place that 25
 * accepts, they were written for 25, and its errors are the ones to show.
 */
export function isMeantForNewest(onDefault: readonly string[], onNewest: readonly string[]): boolean {
  return onDefault.some((place) => !onNewest.includes(place));
}
