import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { mutationsOf } from "../../../test/harness/mutations.ts";
import { fileRows } from "../files/tree.ts";
import { codeOf } from "./class-path.ts";
import { readIncoming } from "./incoming.ts";
import { jarOf, readEntries } from "./jars.ts";
import { newWorkspace } from "./manifest.ts";
import { toBytes } from "./text.ts";

const contents = [`class A { ${"int é; ".repeat(20)}}`, "1,2\r\n"].map(toBytes);
const archive = zipSync({ "p/A.java": contents[0], "data.csv": [contents[1], { level: 0 }] }, { mtime: 1e12 });
const read = (path, bytes) => readIncoming([{ path, blob: new Blob([bytes]) }]);

/** Counts the outcomes. A refusal must be one of ours: a plain `Error` with a sentence. */
async function tally(mutations, attempt) {
  const counts = { opened: 0, refused: 0 };
  for (const bytes of mutations) {
    try {
      await attempt(bytes);
      counts.opened++;
    } catch (error) {
      if (error.constructor !== Error || !/^\S.*\.$/s.test(error.message)) throw error;
      counts.refused++;
    }
  }
  expect(Math.min(counts.opened, counts.refused)).toBeGreaterThan(5);
}

test("a damaged zip is refused, or gives unharmed files inside the workspace", () =>
  tally(mutationsOf(archive, 400), async (bytes) => {
    for (const [path, content] of (await read("x.zip", bytes)).files) {
      expect(path).not.toMatch(/(^|\/)\.{0,2}(\/|$)/);
      expect(contents).toContainEqual(toBytes(content));
    }
  }));

test("a damaged JAR is listed, and its entries are read or refused", () =>
  tally(mutationsOf(archive, 2000), (bytes) => {
    const names = [...jarOf(bytes).entries.keys()];
    codeOf({ files: new Map([["x.jar", bytes]]), run: {} });
    fileRows(["x.jar"], new Set(["x.jar"]), () => names);
    expect(Object.keys(readEntries(bytes, names)).sort()).toEqual(names.sort());
  }));

test("damaged settings are refused, or open", () => {
  const { manifest } = newWorkspace("Mine", new Map([["A.java", ""]]));
  const settings = toBytes(JSON.stringify({ ...manifest, name: "a long name, ".repeat(20) }));
  return tally(mutationsOf(settings, 400), async (bytes) => {
    expect((await read(".vitrine/workspace.json", bytes)).manifest).toMatchObject({ version: 1, agents: undefined });
  });
});
