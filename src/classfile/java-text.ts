/** Values as Java writes them. */

import { decimalDigits } from "./decimal-digits.ts";

/** As `Double.toString`. */
export function doubleText(value: number): string {
  return floatingText(value, 53, -1022);
}

/** As `Float.toString`. */
export function floatText(value: number): string {
  return floatingText(value, 24, -126);
}

function floatingText(value: number, precision: number, leastExponent: number): string {
  if (!Number.isFinite(value)) return String(value);
  const sign = value < 0 || Object.is(value, -0) ? "-" : "";
  if (value === 0) return `${sign}0.0`;
  const decimal = decimalDigits(Math.abs(value), precision, leastExponent);
  const [digits, exponent] = [decimal.digits.replace(/0+$/, ""), decimal.exponent];
  if (exponent < -3 || exponent >= 7) return `${sign}${digits[0]}.${digits.slice(1) || "0"}E${exponent}`;
  if (exponent < 0) return `${sign}0.${"0".repeat(-exponent - 1)}${digits}`;
  return `${sign}${digits.slice(0, exponent + 1).padEnd(exponent + 1, "0")}.${digits.slice(exponent + 1) || "0"}`;
}

const ESCAPES: Readonly<Record<string, string>> = {
  "\t": "\\t",
  "\n": "\\n",
  "\r": "\\r",
  "\b": "\\b",
  "\f": "\\f",
  "\\": "\\\\",
};

/** The inside of a literal: control characters, lone surrogates and each of `quotes` are escaped. */
export function escapeText(text: string, quotes: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\\"']/gu, (character) => {
    if (character === '"' || character === "'") return quotes.includes(character) ? `\\${character}` : character;
    return ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}
