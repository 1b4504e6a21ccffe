import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeModifiedUtf8, fromCodeUnits } from "./modified-utf8.ts";
import { ClassFormatError } from "./types.ts";

const decode = (...bytes) => decodeModifiedUtf8(Uint8Array.from([0xff, ...bytes, 0x80]), 1, bytes.length + 1);

test("text without zeros or surrogates decodes as UTF-8 does", () => {
  const unit = fc.integer({ min: 1, max: 0xd7ff }).map((code) => String.fromCharCode(code));
  const decodes = (text) => decode(...Buffer.from(text)) === text;
  fc.assert(fc.property(fc.string({ unit }), decodes), { seed: 1 });
});

test("zero takes two bytes, and each surrogate three, paired or not", () => {
  expect(decode(0xc0, 0x80, 0xed, 0xa0, 0xbd, 0xed, 0xb8, 0x80, 0xed, 0xa0, 0xbd)).toBe("\0😀\ud83d");
});

test.each([
  ["a zero byte", [0]],
  ["a stray continuation", [0x80]],
  ["a missing continuation", [0xc3, 0x41]],
  ["a character cut off by the end", [0xe2, 0x82]],
  ["the four-byte form", [0xf0, 0x9f, 0x98, 0x80]],
])("%s is refused", (_, bytes) => {
  expect(() => decode(...bytes)).toThrow(ClassFormatError);
});

test("a text longer than a call can have arguments is whole", () => {
  expect(fromCodeUnits(new Uint16Array(300_001).fill(0x20ac))).toBe("€".repeat(300_001));
});
