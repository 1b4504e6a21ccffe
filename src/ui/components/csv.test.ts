import { expect, test } from "vitest";
import { toCsv } from "./csv.ts";

test("code stays text in a spreadsheet", () => {
  expect(toCsv([["--i;", 'f("a", b)']])).toBe(`'--i;,"f(""a"", b)"\n`);
});
