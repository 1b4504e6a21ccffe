import { expect, test } from "vitest";
import { namesMethod, parseCompileCommand } from "./compile-commands.ts";

const total = { owner: { name: "shop/Cart$Item" }, name: "total", descriptor: "(Ljava/lang/String;)J" };

test.each([
  ["exclude,shop.Cart$Item::total", true],
  ["exclude,shop/Cart$Item.total", true],
  ["exclude,shop.Cart$Item.total", true],
  ["exclude,shop/Cart$Item,total", true],
  ["Exclude shop/Cart$Item total", true],
  ["exclude,*Item::*", true],
  ["exclude,shop.*::*ota*", true],
  ["exclude,*.total", true],
  ["exclude,*", true],
  ["exclude,*::total(Ljava.lang.String;)", true],
  ["exclude,*::total()J", false],
  ["exclude,shop.Cart::total", false],
  ["exclude,*Cart::*", false],
  ["exclude,*::tot", false],
  ["exclude,*::<init>", false],
])("%s", (text, isNamed) => {
  expect(namesMethod(parseCompileCommand(text), total)).toBe(isNamed);
});
