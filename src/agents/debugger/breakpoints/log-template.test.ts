import { expect, test } from "vitest";
import { splitTemplate } from "./log-template.ts";

test.each([
  ["plain", ["plain"]],
  ["i = {i}, it's {a[i]}", ["i = ", "i", ", it's ", "a[i]", ""]],
  ["{new int[] {1}[0] + \"}\" + '{'}!", ["", "new int[] {1}[0] + \"}\" + '{'", "!"]],
  ["{} { {x}", ["{} { ", "x", ""]],
])("%s", (template, parts) => {
  expect(splitTemplate(template)).toEqual(parts);
});
