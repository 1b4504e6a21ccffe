/** The values of Java's literals (JLS 3.10). Whatever is unusual or illegal is left to javac. */
import { UNSURE } from "./arithmetic.ts";

const ESCAPES: Readonly<Record<string, string | undefined>> = {
  b: "\b",
  s: " ",
  t: "\t",
  n: "\n",
  f: "\f",
  r: "\r",
  '"': '"',
  "'": "'",
  "\\": "\\",
};

/** Only after a minus may a decimal literal be as large as the most negative value. */
export function integerLiteral(text: string, isNegated: boolean): { type: string; value: number | bigint } {
  const isLong = /l$/i.test(text);
  const digits = text.replace(/_|l$/gi, "").replace(/^0(?=\d)/, "0o");
  if (/^0o.*[89]/.test(digits)) throw UNSURE;
  const [magnitude, bits] = [BigInt(digits), isLong ? 64 : 32];
  const limit = /^0./.test(digits) ? 1n << BigInt(bits) : (1n << BigInt(bits - 1)) + BigInt(isNegated);
  if (magnitude >= limit) throw UNSURE;
  const value = BigInt.asIntN(bits, magnitude);
  return isLong ? { type: "J", value } : { type: "I", value: Number(value) };
}

export function floatingLiteral(text: string): { type: string; value: number } {
  const isFloat = /f$/i.test(text);
  const double = Number(text.replace(/_|[fd]$/gi, ""));
  const value = isFloat ? Math.fround(double) : double;
  const isHalfway = isFloat && Math.fround(double * (1 + 2 ** -50)) !== Math.fround(double * (1 - 2 ** -50));
  const underflows = value === 0 && /^[^eE]*[1-9]/.test(text);
  if (/^0x/i.test(text) || !Number.isFinite(value) || isHalfway || underflows) throw UNSURE;
  return { type: isFloat ? "F" : "D", value };
}

/** A string's or a character's, with its quotes. */
export function textLiteral(text: string): string {
  return text.slice(1, -1).replace(/\\(.)/gs, (_, letter: string) => {
    const character = ESCAPES[letter];
    if (character === undefined) throw UNSURE;
    return character;
  });
}
