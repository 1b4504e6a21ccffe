import { expect, test } from "vitest";
import { parseConstant } from "./listing.ts";

test.each([
  ["Method java/io/PrintStream.println:(I)V", "println", { className: "java.io.PrintStream", member: "println" }],
  ['Method a/B$C."<init>":()V', "B$C.<init>", { className: "a.B$C", member: "<init>" }],
  ["Field items:Ljava/util/List;", "items", { className: "Own", member: "items" }],
  ["class a/B", "B", { className: "a.B" }],
  ["String a/b.c: d", '"a/b.c: d"', undefined],
  ["InvokeDynamic #0:apply:()Ljava/util/function/Function;", "apply", undefined],
  ["long 10l", "10l", undefined],
])("%s", (comment, brief, target) => {
  expect(parseConstant(comment, "Own")).toEqual({ brief, target });
});
