import { expect, test } from "vitest";
import { fileRows } from "./tree.ts";

const paths = ["b10.txt", "b2.txt", "src/main/java/A.java", "src/main/java/x/B.java"];
const draw = (...folded) => fileRows(paths, new Set(folded)).map(({ level, name }) => " ".repeat(level - 1) + name);

test("folders come first, chains of them share a row, and numbers sort by value", () => {
  expect(draw()).toEqual(["src/main/java", " x", "  B.java", " A.java", "b2.txt", "b10.txt"]);
  expect(draw("src/main/java")).toEqual(["src/main/java", "b2.txt", "b10.txt"]);
});

test("a JAR's folders are nested only so deep", () => {
  const entries = Array.from({ length: 3000 }, (_, depth) => `${"a/".repeat(depth)}f`);
  const rows = fileRows(["a.jar"], new Set(["a.jar"]), () => entries);
  expect(Math.max(...rows.map(({ level }) => level))).toBe(102);
  expect(rows.filter(({ packed, folder }) => packed && !folder)).toHaveLength(3000);
});

test("a JAR lists its entries once it is unfolded", () => {
  const keys = (...toggled) => fileRows(["a.jar"], new Set(toggled), () => ["x/y/A.class"]).map(({ key }) => key);
  expect(keys()).toEqual(["a.jar"]);
  expect(keys("a.jar")).toEqual(["a.jar", "a.jar!/x/y", "a.jar!/x/y/A.class"]);
});
