import { expect, test } from "vitest";
import { ArgumentError, parseArguments } from "./arguments.ts";

const parse = (type, line, more = {}) =>
  parseArguments(line, [
    { name: "it", type, ...more },
    { name: "other", type: "STRING" },
  ]);

test.each([
  ["JLONG", "it=-5", -5n],
  ["JLONG", "it=+9223372036854775807", 2n ** 63n - 1n],
  ["JLONG", "", 0n],
  ["BOOLEAN", "it", true],
  ["BOOLEAN", "it=TRUE", true],
  ["BOOLEAN", "it=false", false],
  ["BOOLEAN", "other=it", false],
  ["STRING", "it=a=b", "a=b"],
  ["STRING", "it=", ""],
  ["STRING", "it=it's two words,other=x", "it's two words"],
  ["STRING", `"it"="a, 'b'",other=x`, "a, 'b'"],
  ["STRING", `other=x,'it'=' "a" '`, ' "a" '],
  ["STRING", " other = x , it = 'a' ,", "a"],
  ["STRINGARRAY", "it=a,other=x,it='b,c'", ["a", "b,c"]],
  ["NANOTIME", "it=0", 0n],
  ["NANOTIME", "it=7ns", 7n],
  ["NANOTIME", "it=7us", 7000n],
  ["NANOTIME", "it=7ms", 7_000_000n],
  ["NANOTIME", "it=7s", 7_000_000_000n],
  ["NANOTIME", "it=7m", 420_000_000_000n],
  ["NANOTIME", "it=7h", 25_200_000_000_000n],
  ["NANOTIME", "it=7d", 604_800_000_000_000n],
  ["MEMORYSIZE", "it=7", 7n],
  ["MEMORYSIZE", "it=7b", 7n],
  ["MEMORYSIZE", "it=7K", 7168n],
  ["MEMORYSIZE", "it=7m", 7_340_032n],
  ["MEMORYSIZE", "it=7g", 7_516_192_768n],
])("%s reads %s", (type, line, value) => {
  expect(parse(type, line).it).toEqual(value);
});

test.each([
  ["JLONG", "it=12m", "'it' must be an integer, not '12m'"],
  ["JLONG", "it=9223372036854775808", "'it' is out of range"],
  ["JLONG", "it", "'it' needs a value"],
  ["JLONG", "it=1,it=1", "'it' is given twice"],
  ["BOOLEAN", "it=yes", "'it' must be true or false"],
  ["NANOTIME", "it=7", "'it' must be an integer with ns"],
  ["NANOTIME", "it=7mms", "not '7mms'"],
  ["NANOTIME", "it=7constructor", "not '7constructor'"],
  ["NANOTIME", "it=999999999d", "out of range"],
  ["MEMORYSIZE", "it=-1", "'it' must be a number of bytes"],
  ["MEMORYSIZE", "it=7t", "not '7t'"],
  ["STRING", "that=1", "Unknown argument 'that'"],
  ["STRING", 'it="open', 'not closed, or has text after it, in: it="open'],
  ["STRING", 'it="a"b', "has text after it"],
])("%s refuses %s", (type, line, message) => {
  expect(() => parse(type, line)).toThrow(ArgumentError);
  expect(() => parse(type, line)).toThrow(message);
});

test("a default is read like any value, and stands in for a mandatory argument", () => {
  expect(parse("MEMORYSIZE", "", { defaultValue: "1k", isMandatory: true }).it).toBe(1024n);
  expect(parse("STRINGARRAY", "it=b", { defaultValue: "a" }).it).toEqual(["b"]);
  expect(parse("BOOLEAN", "it=false", { defaultValue: "true" }).it).toBe(false);
  expect(() => parse("STRING", "other=x", { isMandatory: true })).toThrow("'it' is mandatory");
});

test("a prompt's words are separated by spaces, and some stand alone", () => {
  const specs = [
    { name: "-all", type: "BOOLEAN" },
    { name: "file", type: "STRING", isPositional: true },
  ];
  const words = (line) => parseArguments(line, specs, " ");
  expect(words('  "my heap.hprof"\t-all ')).toEqual({ "-all": true, file: "my heap.hprof" });
  expect(words("-all=false a=b,c")).toEqual({ "-all": false, file: "a=b,c" });
  expect(words("file=x").file).toBe("x");
  expect(() => words("-al")).toThrow("Unknown argument '-al'");
  expect(() => words("a b")).toThrow("Unknown argument 'b'");
});
