import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { zipWorkspace } from "./archive.ts";
import { readIncoming } from "./incoming.ts";
import { whereInvalid } from "./text.ts";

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
  expect(whereInvalid(latin)).toEqual({ encoding: "UTF-8", line: 2 });
  expect((await read("a.csv", "\uFEFFa\r\n")).files.get("a.csv")).toEqual(bytes("\uFEFFa\r\n"));
});

test.each([
  ["after a U+FFFD of its own", Buffer.concat([bytes("// \uFFFD\r\n\r"), Buffer.from("é\n\n", "latin1")]), "UTF-8", 3],
  ["in UTF-16 without a mark", Buffer.from("class A {\n}\n", "utf16le"), "UTF-8", 1],
  ["in UTF-16 that is cut short", Buffer.from("\uFEFFa\nb", "utf16le").subarray(0, -1), "UTF-16LE", 2],
])("a fault %s is found", async (_, content, encoding, line) => {
  expect(whereInvalid((await read("A.java", content)).files.get("A.java"))).toEqual({ encoding, line });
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
    "hw/._in.txt": "",
    "hw/Icon\r": "",
    "hw\\.git\\HEAD": "",
  });
  const { files, name } = await read("Archive.ZIP", zip);
  expect([name, ...files.keys()]).toEqual(["hw", "A.java", "in.txt"]);
});

test("a zipped package keeps its folder, for the sake of its resources", async () => {
  const { files } = await read("x.zip", zipOf({ "shop/A.java": "package shop;", "shop/prices.txt": "" }));
  expect([...files.keys()]).toEqual(["shop/A.java", "shop/prices.txt"]);
});

/** Replaces each `from` in the archive's bytes, which are written as Latin-1. */
const patched = (zip, from, to) => Buffer.from(Buffer.from(zip).toString("latin1").replaceAll(from, to), "latin1");

test.each([
  ["macOS does, decomposed and unflagged", "mes e\xcc\x81le\xcc\x80ves.txt"],
  ["Windows does, in code page 437", "mes \x82l\x8aves.txt"],
])("a name is read as %s", async (_, raw) => {
  const ascii = "x".repeat(raw.length);
  const { files } = await read("x.zip", patched(zipOf({ [ascii]: "" }), ascii, raw));
  expect([...files.keys()]).toEqual(["mes élèves.txt"]);
});

test("absolute names land inside the workspace, and a zip within a zip stays a file", async () => {
  const zip = zipSync({ "/etc/a": bytes(""), "\\\\host\\b": bytes(""), "in.zip": zipOf({ c: "" }) });
  expect([...(await read("x.zip", zip)).files.keys()]).toEqual(["etc/a", "host/b", "in.zip"]);
});

/** A zip of one entry, with a field of both its headers changed. `offset` is that in the local one. */
function forged(text, offset, value, width = 4) {
  const zip = Buffer.from(zipOf({ a: text }));
  for (const at of [offset, zip.lastIndexOf("PK\x01\x02") + offset + 2]) zip.writeUIntLE(value, at, width);
  return zip;
}

test.each([
  ["has a wrong checksum", forged(SOURCE, 14, 1), "x.zip is damaged: a cannot be unpacked"],
  ["expands beyond its stated size", forged("0".repeat(1e6), 22, 10), "x.zip is damaged"],
  ["would expand too far", forged("", 22, 2 ** 30), "x.zip holds 1024 MB; the limit is 512 MB."],
  ["is encrypted", forged(SOURCE, 6, 1, 2), "needs a password"],
  ["is packed with bzip2", forged(SOURCE, 8, 12, 2), "another method"],
  ["nests too deeply", zipOf({ [`${"a/".repeat(101)}f`]: "" }), "101 nested folders; the limit is 100"],
  ["has too long a name", zipOf({ ["a".repeat(256)]: "" }), "256 characters in one name"],
  ["spells one name in two ways", zipOf({ "\u00e9": "1", "e\u0301": "2" }), "Two different files are named é"],
  ["climbs out with backslashes", zipOf({ "a\\..\\..\\b": "" }), "leads out of the workspace"],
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
