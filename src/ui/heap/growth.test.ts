import { expect, test } from "vitest";
import { classRows, withoutLibrary } from "./growth.ts";

const histogram = (counts) => ({
  classes: Object.entries(counts).map(([id, count]) => ({ id, library: id === "jdk", count, bytes: count * 16 })),
});

test("the user's class that has grown most comes first, and one that is gone stays to show it", () => {
  const rows = classRows(
    histogram({ jdk: 900, large: 500, leak: 40, fresh: 2 }),
    histogram({ jdk: 1, large: 500, leak: 10, gone: 3 }),
  );
  expect(rows.map(({ id, growth }) => `${id} ${growth.count} ${growth.bytes}`)).toEqual([
    "leak 30 480",
    "fresh 2 32",
    "large 0 0",
    "gone -3 -48",
    "jdk 899 14384",
  ]);
});

test("without the JDK's classes, its five largest still show", () => {
  const rows = [0, 1, 70, 2, 60, 50, 40, 30].map((bytes) => ({ bytes, library: bytes > 0 }));
  expect(withoutLibrary(rows).map(({ bytes }) => bytes)).toEqual([0, 70, 60, 50, 40, 30]);
});
