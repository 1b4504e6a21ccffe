import { expect, test } from "vitest";
import { classOfType, declarationLine } from "./declarations.ts";

const SOURCE = `package shop;
class Cart {
  int size, count;
  Cart() { int total = 0; }
  record Item(int cents) {
    long total() { return 0; }
  }
  long total() { return 0; }
}`;

test.each([
  ["shop.Cart", undefined, 2],
  ["shop.Cart", "count", 3],
  ["shop.Cart", "<init>", 4],
  ["shop.Cart", "total", 8],
  ["shop.Cart$Item", "total", 6],
  ["shop.Cart$Item", "hashCode", 5],
  ["shop.Cart$1", undefined, 2],
])("%s %s is declared on line %i", (className, member, line) => {
  expect(declarationLine(SOURCE, className, member)).toBe(line);
});

test("a type names a class only where one fits", () => {
  expect(classOfType("Item[]", ["shop.Cart", "shop.Cart$Item"])).toBe("shop.Cart$Item");
  expect(classOfType("Cart", ["a.Cart", "b.Cart"])).toBeUndefined();
});
