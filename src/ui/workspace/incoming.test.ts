import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { zipWorkspace } from "./archive.ts";
import { readIncoming } from "./incoming.ts";
import { firstInvalidLine } from "./text.ts";

const SOURCE = 'class A {\n  String s = "é€";\n}\n';
const bytes = (text) => new TextEncoder().encode(text);
const read = (path, content) => readIncoming([{ path, blob: new Blob([content]) }]);
const zipOf = (entries) => zipSync(Object.fromEntries(Object.entries(entries).map(([k, text]) => [k, bytes(text)])));

/** As the first release wrote it. This must go on opening. */
const VERSION_1 = {
  format: "vitrine-workspace",
  version: 1,
  name: "Mine",
  edited: true,
  breakpoints: [{ path: "é/A.java", line: 2, enabled: false }],
  run: { mainClass: "A", arguments: "x", vmOptions: "-ea", seed: 3 },
  view: { open: ["é/A.java"], active: "é/A.java" },
};

test.each([
  ["UTF-8", bytes(SOURCE)],
  ["UTF-8 with a mark", bytes(`\uFEFF${SOURCE}`)],
  ["UTF-16LE with a mark", Buffer.from(`\uFEFF${SOURCE}`, "utf16le")],
  ["UTF-16BE with a mark", Buffer.from(`\uFEFF${SOURCE}`, "utf16le").swap16()],
])("a source in %s reads the same", async (_, content) => {
  expect((await read("./A.java", content)).files.get("A.java")).toBe(SOURCE);
});

test("a source's extension may be in capitals", async () => {
  expect((await read("A.JAVA", SOURCE)).files.get("A.java")).toBe(SOURCE);
});

test("a source in another encoding is not guessed at, and a data file keeps every byte", async () => {
  const latin = new Uint8Array(Buffer.from(SOURCE.replace("€", ""), "latin1"));
  expect((await read("A.java", latin)).files.get("A.java")).toEqual(latin);
  expect(firstInvalidLine(latin)).toBe(2);
  expect((await read("a.csv", "\uFEFFa\r\n")).files.get("a.csv")).toEqual(bytes("\uFEFFa\r\n"));
});

test("an exported workspace comes back whole", async () => {
  const files = new Map([
    ["é/A.java", SOURCE],
    ["data.bin", Uint8Array.of(0, 200)],
  ]);
  expect(await read("x.zip", await zipWorkspace({ files, manifest: VERSION_1 }))).toMatchObject({
    files,
    manifest: VERSION_1,
  });
});

test("a zip brings its event switches, and never a loaded agent", async () => {
  const watching = { events: ["Exception"], logLibrary: true, stress: { level: 2, hotswap: 2, tested: "A" } };
  const settings = JSON.stringify({ ...VERSION_1, watching, agents: [{ path: "a.js", options: "" }] });
  const { manifest } = await read("x.zip", zipOf({ ".vitrine/workspace.json": settings, "a.js": "" }));
  expect(manifest).toEqual({ ...VERSION_1, watching });
});

test("a zipped project loses its top folder and its litter", async () => {
  const zip = zipOf({
    "hw/": "",
    "hw\\A.java": SOURCE,
    "hw/in.txt": "1",
    "__MACOSX/hw/._A.java": "",
    "hw/.DS_Store": "",
  });
  const { files, name } = await read("Archive.ZIP", zip);
  expect([name, ...files.keys()]).toEqual(["hw", "A.java", "in.txt"]);
});

test.each([
  ["is no zip", bytes("hello"), "x.zip is not a zip file"],
  ["is cut short", zipOf({ a: SOURCE }).slice(0, 40), "x.zip is not a zip file"],
  ["is empty", zipOf({}), "holds no files"],
  ["names a file outside", zipOf({ "../a": "" }), "leads out of the workspace"],
  ["has broken settings", zipOf({ ".vitrine/workspace.json": "{" }), "not valid JSON"],
  ["has wrong settings", zipOf({ ".vitrine/workspace.json": JSON.stringify({ ...VERSION_1, run: 1 }) }), 'at "run"'],
  ["is from a newer release", zipOf({ ".vitrine/workspace.json": '{"version":2}' }), "A newer Vitrine"],
])("a zip that %s is refused with the cause", async (_, zip, message) => {
  await expect(read("x.zip", zip)).rejects.toThrow(message);
});

test("a zip past the limits is refused with them", async () => {
  const zip = zipSync(Object.fromEntries(Array.from({ length: 20_001 }, (_, i) => [`f${i}`, bytes("")])), { level: 0 });
  await expect(read("x.zip", zip)).rejects.toThrow("x.zip holds 20,001 files; the limit is 20,000 files.");
});
