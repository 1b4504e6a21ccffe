// src/cli/host/node-file-system.test.ts compares the POSIX calls with Linux's.
import { expect, test } from "vitest";
import { readFile, readRange, writeFile } from "./files.ts";
import { MemoryFileSystem } from "./memory-file-system.ts";

const bytes = (...values: number[]) => Uint8Array.of(...values);

test("a clone is independent, and keeps its hard links", () => {
  const files = new MemoryFileSystem();
  writeFile(files, "/a", bytes(1));
  files.link("/a", "/b");
  const copy = files.clone();
  copy.open("/a", { write: true }).write(bytes(2), 0);
  expect([readFile(files, "/b"), readFile(copy, "/b")]).toEqual([bytes(1), bytes(2)]);
});

test("a watch lists what changed since it last did", () => {
  const files = new MemoryFileSystem({ now: () => 0 });
  for (const name of ["same", "edited", "gone", "old/moved"]) writeFile(files, `/work/${name}`, bytes(1));
  const changes = files.watch("/work");
  writeFile(files, "/work/edited", bytes(2));
  writeFile(files, "/work/out/empty", bytes());
  writeFile(files, "/tmp/elsewhere", bytes(1));
  files.unlink("/work/gone");
  files.rename("/work/old", "/work/new");
  readFile(files, "/work/same");
  expect(changes()).toEqual({ written: ["edited", "out/empty", "new/moved"], deleted: ["gone", "old/moved"] });
  expect(changes()).toEqual({ written: [], deleted: [] });
});

test("a full file system refuses a write, and deleting makes room", () => {
  const files = new MemoryFileSystem({ capacity: 4 });
  writeFile(files, "/a", bytes(1, 2, 3));
  expect(() => writeFile(files, "/b", bytes(1, 2))).toThrow("No space left on device");
  expect(() => files.open("/a", { write: true }).truncate(2 ** 40)).toThrow("No space left on device");
  files.unlink("/a");
  writeFile(files, "/b", bytes(1, 2));
  expect(readFile(files, "/b")).toEqual(bytes(1, 2));
});

test("names and paths are limited, and renaming or deleting still works at the limit", () => {
  const files = new MemoryFileSystem({ maxNames: 2 });
  writeFile(files, "/a/b", bytes());
  expect(() => files.mkdir("/c")).toThrow("No space left on device");
  files.rename("/a/b", "/b");
  files.rmdir("/a");
  files.mkdir("/c");
  expect(files.readdir("/")).toEqual(["b", "c"]);
  expect(() => writeFile(new MemoryFileSystem(), "/a-long-name".repeat(400), bytes())).toThrow("File name too long");
});

test("an open file outlives its name", () => {
  const files = new MemoryFileSystem();
  const file = files.open("/a", { read: true, write: true, create: true });
  files.unlink("/a");
  file.write(bytes(5), 1);
  expect(readRange(file, 0, 9)).toEqual(bytes(0, 5));
});

test("the owner's permissions are enforced", () => {
  const files = new MemoryFileSystem();
  writeFile(files, "/a", bytes(1));
  files.chmod("/a", 0o444);
  expect(() => files.open("/a", { write: true })).toThrow("Permission denied");
  expect(readFile(files, "/a")).toEqual(bytes(1));
});
