import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { newWorkspace } from "../workspace/manifest.ts";
import { readFragment, writeFragment } from "./link.ts";

const image = { id: "0123", javaVersion: "17.0.15" };
const shareOf = (files, more = {}) => ({
  workspace: newWorkspace("Tëst", new Map(Object.entries(files))),
  image,
  agents: [],
  ...more,
});
const share = shareOf({ "a/Main.java": 'class Main { String s = "é😀"; }\r\n', "data.bin": new Uint8Array([0, 255]) });
const fragment = await writeFragment(share);

test("a link gives back its share, also after mail has wrapped it or prose has added to it", async () => {
  const wrapped = fragment.replace(/.{60}/g, "$&%0D%0A%20");
  for (const text of [fragment, wrapped, `${fragment}).`]) expect(await readFragment(text)).toEqual(share);
  expect(await writeFragment(share)).toBe(fragment);
});

test("a link that is cut anywhere says so", async () => {
  for (let end = "#share=".length; end < fragment.length; end++) {
    await expect(readFragment(fragment.slice(0, end))).rejects.toThrow("This link is cut off");
  }
  await expect(readFragment(fragment.slice(0, -7))).rejects.toThrow("it lacks the last 7 characters");
});

test("a link with a changed character is damaged, and a later version is named", async () => {
  for (let at = 14; at < fragment.length - 1; at += 23) {
    const changed = fragment.slice(0, at) + (fragment[at] === "A" ? "z" : "A") + fragment.slice(at + 1);
    await expect(readFragment(changed)).rejects.toThrow("This link is damaged");
  }
  await expect(readFragment("#share=hello")).rejects.toThrow("This link is damaged");
  await expect(readFragment("#share=2~other")).rejects.toThrow("A newer Vitrine made this link (format 2;");
});

test("size is bounded both ways", async () => {
  const noise = Uint8Array.from({ length: 60_000 }, (_, i) => Math.sin(i) * 1e9);
  expect(await writeFragment(shareOf({ "noise.bin": noise }))).toBeUndefined();
  const data = deflateSync(new Uint8Array(17 * 2 ** 20), { level: 1 }).toString("base64url");
  await expect(readFragment(`#share=1.${data.length}.${data}`)).rejects.toThrow("unpacks to more than 16.0 MB");
});
