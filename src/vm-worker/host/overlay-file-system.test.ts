import { expect, test } from "vitest";
import { readFile, writeFile } from "./files.ts";
import { MemoryFileSystem } from "./memory-file-system.ts";
import { OverlayFileSystem } from "./overlay-file-system.ts";

const text = (files, path) => new TextDecoder().decode(readFile(files, path));
const bytes = (text) => new TextEncoder().encode(text);

test("changes show in the overlay, and neither below it nor in an earlier copy", () => {
  const lower = new MemoryFileSystem();
  for (const path of ["/w/log", "/w/gone", "/w/in/a", "/w/in/b"]) writeFile(lower, path, bytes(path));
  const files = new OverlayFileSystem(lower.freeze());
  files.open("/w/./log", { append: true }).write(bytes("+"), 0);
  const copy = files.clone();
  files.unlink("/w/gone");
  files.unlink("/w/in/b");
  files.rename("/w/in", "/w/out");
  writeFile(files, "/w/new/c", bytes("c"));

  expect(files.readdir("/w").sort()).toEqual(["log", "new", "out"]);
  expect(files.readdir("/w/out")).toEqual(["a"]);
  expect([text(files, "/w/log"), text(files, "/w/out/a")]).toEqual(["/w/log+", "/w/in/a"]);
  expect(() => files.stat("/w/in/a")).toThrow("No such file");
  expect(() => files.open("/w/none/d", { write: true, create: true })).toThrow("No such file");
  expect(() => copy.rmdir("/w/in")).toThrow("not empty");
  expect(copy.readdir("/w").sort()).toEqual(["gone", "in", "log"]);
  expect(text(copy, "/w/log")).toBe("/w/log+");
});
