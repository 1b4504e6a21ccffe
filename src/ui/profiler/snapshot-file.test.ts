import { expect, test } from "vitest";
import { drawnProfile } from "../../../test/harness/drawn-profile.ts";
import { exportProfile } from "../../profile/export.ts";
import { readSnapshot } from "./snapshot-file.ts";

const PROFILE = drawnProfile("main\n  a 1 1\n    b 2 3");
const TEXT = exportProfile(PROFILE, "json");
const changed = (change) => JSON.stringify({ ...PROFILE, ...change });
const withTree = (change) => changed({ tree: { ...PROFILE.tree, ...change } });

test.each([
  ["as written", TEXT],
  [
    "with a byte-order mark and CRLF",
    Buffer.from(`\uFEFF${JSON.stringify(PROFILE, null, 2).replaceAll("\n", "\r\n")}`),
  ],
  ["as PowerShell redirects it", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["with what a later release may add", changed({ allocations: [] })],
])("a profile opens %s", (_, content) => expect(readSnapshot("p.json", content)).toEqual(PROFILE));

test.each([
  ["", "is not a Vitrine profile"],
  [Uint8Array.of(0xca, 0xfe, 0xba, 0xbe), "is not a Vitrine profile"],
  [exportProfile(PROFILE, "speedscope"), "is not a Vitrine profile"],
  [TEXT.slice(0, -20), "is cut short or damaged"],
  [changed({ version: 2 }), "A newer Vitrine wrote p.json"],
  [withTree({ calls: [0, "1", 2] }), 'is damaged at "tree.calls.1"'],
  [withTree({ calls: [0] }), "columns differ in length"],
  [withTree({ parent: [-1, 2, 1] }), "comes before its parent"],
  [withTree({ frame: [-1, 0, 2] }), "a method that it does not list"],
  [withTree({ frame: [-2, 0, 1] }), "a method that it does not list"],
])("bad file %# is refused with its cause", (content, message) => {
  expect(() => readSnapshot("p.json", content)).toThrow(message);
});
