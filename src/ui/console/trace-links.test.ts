import { expect, test } from "vitest";
import { traceLink } from "./trace-links.ts";

const sources = new Map([["shop.Cart$Item", "src/My Cart.java"]]);

test.each([
  "\tat shop.Cart$Item.lambda$total$0(My Cart.java:13)",
  "\t\tat app//shop.Cart$Item.<init>(My Cart.java:13)\r",
])("%s leads to its source", (text) => {
  const { from, to, ...place } = traceLink(text, sources);
  expect([text.slice(from, to), place]).toEqual(["My Cart.java:13", { path: "src/My Cart.java", line: 13 }]);
});

test("a frame of the JDK is no link", () => {
  expect(traceLink("\tat java.base/java.util.ArrayList.get(ArrayList.java:427)", sources)).toBeUndefined();
});
