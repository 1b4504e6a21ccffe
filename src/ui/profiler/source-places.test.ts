import { expect, test } from "vitest";
import { patternOf, placeAt } from "./source-places.ts";

// Each comment holds the name that javac 17 gives the method around it.
const SOURCE = `package shop.core;
class Cart { /* Cart.* */
  static { /* Cart.<clinit> */ }
  Cart() { class Local { void m() { /* Cart$1Local.m */ } } /* Cart.<init> */ }
  Runnable first = new Runnable() { public void run() { /* Cart$1.run */ new Object() { void deep() { /* Cart$1$1.deep */ } }; } };
  Cart with(Object o) { return this; }
  Cart later(Runnable r) { return this; }
  <T> void total(T t) {
    Runnable r = () -> { /* Cart.total */ };
    with(new Object() { void a() { /* Cart$3.a */ } })
      .with(new Object() { void b() { /* Cart$2.b */ } })
      .later(() -> new Object() { void c() { /* Cart$4.c */ } });
    class Local { void n() { /* Cart$2Local.n */ } }
  }
  record Line(int n) { Line { /* Cart$Line.<init> */ } }
  enum Size { S { void f() { /* Cart$Size$1.f */ } }; interface In { default void g() { /* Cart$Size$In.g */ } } }
}`;

test.each([...SOURCE.matchAll(/\/\* (\S+) \*\//g)].map((match) => [match[1], match.index]))("%s", (name, offset) => {
  expect(patternOf(placeAt(SOURCE, offset))).toBe(`shop.core.${name}`);
});

test("the package's line is in no class", () => expect(placeAt(SOURCE, 3)).toBeUndefined());
