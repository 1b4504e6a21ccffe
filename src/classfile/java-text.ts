/** Values as Java writes them. */

/** As `Double.toString`. */
export function doubleText(value: number): string {
  const magnitude = Math.abs(value);
  return floatingText(value, wholeDigits(magnitude, 53) ?? magnitude.toExponential());
}

/** As `Float.toString`. */
export function floatText(value: number): string {
  const magnitude = Math.abs(value);
  let decimals = 1;
  while (decimals < 8 && Math.fround(Number(magnitude.toExponential(decimals))) !== magnitude) decimals++;
  return floatingText(value, wholeDigits(magnitude, 24) ?? magnitude.toExponential(decimals));
}

/**
 * Java 17 prints a whole number that fits a `long` with more digits than identify it: 1.23456792E8 for the float
 * 123456789. It rounds off only those that lie below a quarter of the last bit. Other numbers get the shortest digits.
 */
function wholeDigits(magnitude: number, precisionBits: number): string | undefined {
  if (!Number.isInteger(magnitude) || magnitude >= 2 ** 63) return undefined;
  const whole = BigInt(magnitude);
  const spareBits = Math.max(0, whole.toString(2).length - precisionBits - 2);
  const unit = 10n ** BigInt(String(2n ** BigInt(spareBits)).length - 1);
  const digits = String(((whole + unit / 2n) / unit) * unit);
  return `${digits}e${digits.length - 1}`;
}

function floatingText(value: number, exponential: string): string {
  if (!Number.isFinite(value)) return String(value);
  // Java gives at least two digits, and these are the nearest.
  if (Math.abs(value) === Number.MIN_VALUE) return value < 0 ? "-4.9E-324" : "4.9E-324";
  const sign = value < 0 || Object.is(value, -0) ? "-" : "";
  const [mantissa, power] = exponential.split("e");
  const digits = mantissa.replace(".", "").replace(/0+$/, "");
  const exponent = Number(power);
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
