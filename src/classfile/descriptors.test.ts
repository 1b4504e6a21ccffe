import { expect, test } from "vitest";
import {
  classNameOf,
  descriptorOfClass,
  endOfFieldDescriptor,
  methodSignature,
  packageOf,
  parseMethodDescriptor,
} from "./descriptors.ts";
import { ClassFormatError } from "./types.ts";

test("longs and doubles take two slots, but their arrays one", () => {
  expect(parseMethodDescriptor("(J[DLa/L;D[[La/B;)[J")).toEqual({
    parameters: ["J", "[D", "La/L;", "D", "[[La/B;"],
    returnType: "[J",
    parameterSlots: 7,
  });
});

test.each(["", "(", "(I", "(V)V", "(La)V", "(L;)V", "([)V"])("%j is no method descriptor", (text) => {
  expect(() => parseMethodDescriptor(text)).toThrow(ClassFormatError);
});

test("a field descriptor is found inside a longer text", () => {
  expect([0, 1, 6, 7].map((start) => endOfFieldDescriptor("I[La;ZQ", start))).toEqual([1, 5, -1, -1]);
});

test.each(["a/B", "L", "[I", "[La/B;"])("the class %s survives being made a descriptor", (name) => {
  expect(classNameOf(descriptorOfClass(name))).toBe(name);
});

test("a package is all before the last slash", () => {
  expect(["a/b/C", "C"].map(packageOf)).toEqual(["a/b", ""]);
});

test("a method is worded as in HotSpot's messages", () => {
  expect(methodSignature("a.B.m", "(Z[[Ljava/util/Map$Entry;)V")).toBe("void a.B.m(boolean, java.util.Map$Entry[][])");
});
