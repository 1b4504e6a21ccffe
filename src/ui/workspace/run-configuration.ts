import { split } from "shlex";

export function splitWords(text: string, field: string): string[] {
  try {
    return split(text);
  } catch (cause) {
    throw new Error(`The ${field} have an unclosed quote, or end in a backslash.`, { cause });
  }
}

export function parseSeed(text: string): number | undefined {
  if (text.trim() === "") return undefined;
  if (/^\s*\d+\s*$/.test(text) && Number(text) < 2 ** 32) return Number(text);
  throw new Error("The seed must be a whole number from 0 to 4294967295.");
}
