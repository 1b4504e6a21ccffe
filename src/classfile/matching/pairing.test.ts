import { expect, test } from "vitest";
import { claimName, pairPieces } from "./pairing.ts";

const pieces = (prefix, ...list) =>
  list.map((each, index) => ({
    name: `${prefix}${index}`,
    kind: "Runnable",
    place: "main",
    variable: undefined,
    context: "",
    ...(typeof each === "string" ? { content: each } : each),
  }));

test.each([
  ["equal ones keep their order", ["a", "a"], ["a", "a"], { new0: "old0", new1: "old1" }],
  [
    "those that changed places follow their code",
    ["first", "second"],
    ["second", "first"],
    { new0: "old1", new1: "old0" },
  ],
  ["a lone one may be written anew", ["print hello"], ["return 42"], { new0: "old0" }],
  ["an edited one beats a stranger above it", ["total price"], ["log start", "total price with tax"], { new1: "old0" }],
  [
    "one that moved to another method must be the same",
    ["same", "edited"],
    [
      { content: "same", place: "f" },
      { content: "edited!", place: "f" },
    ],
    { new0: "old0" },
  ],
  [
    "another variable with other code is another one",
    [{ content: "hi", variable: "a" }],
    [{ content: "hi!", variable: "b" }],
    {},
  ],
  ["another interface is another one", ["same"], [{ content: "same", kind: "Callable" }], {}],
])("%s", (_, old, next, pairs) => {
  expect(Object.fromEntries(pairPieces(pieces("old", ...old), pieces("new", ...next), () => true))).toEqual(pairs);
});

test("a name that is taken gives way to the first free number", () => {
  const taken = new Set(["A$1", "A$2"]);
  expect(["A$2", "A$3", "A$9"].map((name) => claimName(name, taken, (number) => `A$${number}`))).toEqual([
    "A$3",
    "A$4",
    "A$9",
  ]);
});
