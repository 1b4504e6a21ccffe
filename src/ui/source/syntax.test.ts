import { expect, test } from "vitest";
import { docOf, expressionAt, lambdasOn, membersOf, sharesScope } from "./syntax.ts";

const TEXT = `class A {
  int count, to = 1;
  record P(int x) { P { } }
  void f(int n) {
    g(a -> b -> a + b, () -> { }, "->", c ->
      c, d -> { // later
      h(this.items[n].size);
    });
    switch (n) { case 1 -> g(); }
  }
  void g(int n) { new Object() { int hidden; }; }
}`;
const doc = docOf(TEXT);

test("a line's lambdas are those whose code starts on it", () => {
  expect(lambdasOn(doc, 5).map(({ text }) => text)).toEqual(["a -> b -> a + b", "b -> a + b", "() -> { }"]);
  expect([6, 9].flatMap((line) => lambdasOn(doc, line))).toEqual([]);
});

test("members are listed with their classes and lines", () => {
  expect(membersOf(doc).map(({ kind, className, name, line }) => `${kind} ${className}.${name}:${line}`)).toEqual([
    "field A.count:2",
    "field A.to:2",
    "field A.P.x:3",
    "method A.P.P:3",
    "method A.f:4",
    "method A.g:11",
  ]);
});

test.each([
  ["size)", "this.items[n].size"],
  ["items", "this.items"],
  ["n].", "n"],
  ["count", "count"],
  ["h(this", undefined],
  ["f(int", undefined],
])("pointing at %s asks for %s", (text, expression) => {
  expect(expressionAt(doc, TEXT.indexOf(text), 1)?.text).toBe(expression);
});

test("a namesake in another method is not the frame's variable", () => {
  expect([TEXT.indexOf("n) {"), TEXT.lastIndexOf("n) {")].map((offset) => sharesScope(doc, offset, 7))).toEqual([
    true,
    false,
  ]);
});
