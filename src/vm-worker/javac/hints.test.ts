import { expect, test } from "vitest";
import { hintsFor } from "./hints.ts";

test("a pasted no-break space is named, and is not taken for newer syntax", () => {
  const text = "public\u00a0class A { public static void main(String[] args) {} }";
  const hint = (code, message, at) => hintsFor(text)({ severity: "error", code, message, caret: text.indexOf(at) });
  expect(hint("compiler.err.illegal.char", "illegal character: '\\u00a0'", "\u00a0").hint).toMatch(/Type a plain one/);
  expect(hint("compiler.err.expected4", "class, interface, enum, or record expected", "void")).toBeUndefined();
});
