import { Text } from "@codemirror/state";
import { expect, test } from "vitest";
import { inlineValues } from "./inline-values.ts";

test("a value stands beside its last real mention so far", () => {
  const doc = Text.of(["int a = 1, b = 2;", "a++;", 'print("b", other.b); // a', "b++;"]);
  const values = new Map(Object.entries({ a: "2", b: "2" }));
  expect(Object.fromEntries(inlineValues(doc, 1, 3, values))).toEqual({ 1: "b = 2", 2: "a = 2" });
});
