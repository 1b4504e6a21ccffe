import { expect, test } from "vitest";
import { BLANK_BREAKPOINTS, readForm } from "./form.ts";

const read = (fields) =>
  readForm(BLANK_BREAKPOINTS.method, (name) => ({ className: "A", member: "f", exit: "on", ...fields })[name] ?? "");

test("names are taken as people paste them", () => {
  expect(read({ className: " shop/Cart.java", member: "total(int n) ", count: " 3 " })).toMatchObject({
    className: "shop.Cart",
    methodName: "total",
    entry: false,
    hitCount: { when: "equal", count: 3 },
  });
});

test.each([
  [{ className: "" }, "Name the class"],
  [{ count: "0" }, "whole number"],
  [{ count: "1.5" }, "whole number"],
  [{ exit: "" }, "at least one"],
])("%o is refused", (fields, message) => {
  expect(() => read(fields)).toThrow(message);
});
