import { expect, test } from "vitest";
import { checkSettings, DEFAULT_SETTINGS, parseMethodPattern } from "./settings.ts";

const CLASSES = ["Main", "shop", "shop.Cart", "shop.Cart$Item", "shop.tax.Rates", "shopping.List"];

test.each([
  ["shop.Cart.total", ["shop.Cart"]],
  ["shop.Cart.*", ["shop.Cart"]],
  ["shop.*", ["shop", "shop.Cart", "shop.Cart$Item"]],
  ["shop.**", ["shop", "shop.Cart", "shop.Cart$Item", "shop.tax.Rates"]],
  ["*", ["Main", "shop"]],
  ["**", CLASSES],
])("%s matches %j", (text, classes) => {
  expect(CLASSES.filter(parseMethodPattern(text).matchesClass)).toEqual(classes);
});

test("a descriptor picks one overload", () => {
  const { matchesMethod } = parseMethodPattern("shop.Cart.<init>([Lshop/Item;J)V");
  expect([matchesMethod("<init>", "([Lshop/Item;J)V"), matchesMethod("<init>", "()V")]).toEqual([true, false]);
});

test.each([
  [{ roots: ["main"] }, '"main" names no methods'],
  [{ roots: ["shop.Cart.total(int)"] }, "names no methods"],
  [{ markers: ["shop.Cart.get*"] }, "names no methods"],
  [{ include: ["shop/Cart"] }, "is no class pattern"],
  [{ exclude: ["*.Cart"] }, "is no class pattern"],
  [{ points: ["stopwatch:Main:3"] }, "is no profiling point"],
  [{ points: ["reset:Main:3-4"] }, "is no profiling point"],
  [{ points: ["stopwatch:Main:4-3"] }, "ends before it starts"],
])("%j is refused", (settings, message) => {
  expect(() => checkSettings({ ...DEFAULT_SETTINGS, ...settings })).toThrow(message);
});
