import { expect, test } from "vitest";
import { traceLink } from "./trace-links.ts";

const inCart = { className: "shop.Cart$Item", sourceFile: "My Cart.java", line: 13 };

test.each([
  [
    "\tat shop.Cart$Item.lambda$total$0(My Cart.java:13)",
    "My Cart.java:13",
    { ...inCart, methodName: "lambda$total$0" },
  ],
  ["\t\tat app//shop.Cart$Item.<init>(My Cart.java:13)\r", "My Cart.java:13", { ...inCart, methodName: "<init>" }],
  ["\tat java.base/a.B.get(Unknown Source)", "Unknown Source", { className: "a.B", methodName: "get" }],
])("%s leads to its place", (text, label, expected) => {
  const { from, to, place } = traceLink(text);
  expect([text.slice(from, to), place]).toEqual([label, expected]);
});
