import { expect, test } from "vitest";
import { isMeantForNewest, needsNewestRelease } from "./release-choice.ts";

test.each([
  ["int n;\nvoid main() { }", true],
  ["import module java.base;\nclass A { }", true],
  ["class A { void main() { } }", false],
  ['// void main() {}\nclass A { String s = "} import module a;"; }', false],
  ["class A { } }\n public static void main(String[] args) { } }", false],
])("%j needs Java 25: %s", (text, expected) => expect(needsNewestRelease(text)).toBe(expected));

test("25's errors are shown only where it accepts something that 17 refuses", () => {
  expect(isMeantForNewest(["A:1"], ["A:1"])).toBe(false);
  expect(isMeantForNewest(["A:1"], ["A:1", "A:7"])).toBe(false);
  expect(isMeantForNewest(["A:1"], ["A:7"])).toBe(true);
});
