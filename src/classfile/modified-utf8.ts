import { ClassFormatError } from "./types.ts";

const PIECE = 4096;
const PRINTABLE_ASCII = /^[ -~]*$/;

/** A string of these UTF-16 code units, unpaired surrogates included, which a text decoder would replace. */
export function fromCodeUnits(units: Uint8Array | Uint16Array | number[]): string {
  if (units.length <= PIECE) return String.fromCharCode.apply(null, units as number[]);
  let text = "";
  for (let at = 0; at < units.length; at += PIECE) text += fromCodeUnits(units.slice(at, at + PIECE));
  return text;
}

/** Decodes the class file's variant of UTF-8 (JVMS 4.4.7), which encodes each surrogate by itself. */
export function decodeModifiedUtf8(bytes: Uint8Array, start: number, end: number): string {
  // Nearly all of it is ASCII, which the host can tell sooner than this loop, while that is still interpreted.
  const ascii = fromCodeUnits(bytes.subarray(start, end));
  if (PRINTABLE_ASCII.test(ascii)) return ascii;
  const units: number[] = [];
  for (let at = start; at < end; ) {
    const first = bytes[at++];
    if (first > 0 && first < 0x80) {
      units.push(first);
      continue;
    }
    let following = first >> 5 === 0b110 ? 1 : first >> 4 === 0b1110 ? 2 : 0;
    let unit = first & (following === 1 ? 0x1f : 0x0f);
    if (following === 0 || at + following > end) throw illegalUtf8();
    for (; following > 0; following--) {
      if (bytes[at] >> 6 !== 0b10) throw illegalUtf8();
      unit = (unit << 6) | (bytes[at++] & 0x3f);
    }
    units.push(unit);
  }
  return fromCodeUnits(units);
}

export function encodeModifiedUtf8(text: string): number[] {
  const bytes: number[] = [];
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit > 0 && unit < 0x80) bytes.push(unit);
    else if (unit < 0x800) bytes.push(0xc0 | (unit >> 6), 0x80 | (unit & 0x3f));
    else bytes.push(0xe0 | (unit >> 12), 0x80 | ((unit >> 6) & 0x3f), 0x80 | (unit & 0x3f));
  }
  return bytes;
}

export function illegalUtf8(): ClassFormatError {
  return new ClassFormatError("Illegal UTF8 string in constant pool");
}
