import { execFileSync, spawn } from "node:child_process";
import { mkdirSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../tools/scratch.ts";
import { ErrnoError, type FileSystem, FileType, fileType } from "../../vm-worker/host/file-system.ts";
import { makeDirectories, readRange, writeFile } from "../../vm-worker/host/files.ts";
import { MemoryFileSystem } from "../../vm-worker/host/memory-file-system.ts";
import { nodeFileSystem } from "./node-file-system.ts";

type Operation = (files: FileSystem, at: (path: string) => string) => unknown;

const path = fc.constantFrom("a", "b", "d", "d/a", "d/e", "d/e/a", "a/b", "d/../b", "./d//a");
const flags = fc.record({
  read: fc.boolean(),
  append: fc.boolean(),
  create: fc.boolean(),
  exclusive: fc.boolean(),
  truncate: fc.boolean(),
  noFollow: fc.boolean(),
});

function described(files: FileSystem, path: string, how: "stat" | "lstat") {
  const status = files[how](path);
  return fileType(status) === FileType.directory ? "directory" : [fileType(status), status.size, status.links];
}

const operation = fc
  .tuple(fc.nat(12), path, path, flags, fc.nat(6))
  .map(([kind, p, q, how, n]): [string, Operation] => {
    const operations: Record<string, Operation> = {
      mkdir: (files, at) => files.mkdir(at(p)),
      rmdir: (files, at) => files.rmdir(at(p)),
      unlink: (files, at) => files.unlink(at(p)),
      rename: (files, at) => files.rename(at(p), at(q)),
      link: (files, at) => files.link(at(p), at(q)),
      symlink: (files, at) => files.symlink(q, at(p)),
      readlink: (files, at) => files.readlink(at(p)),
      realpath: (files, at) => files.realpath(at(p)),
      readdir: (files, at) => files.readdir(at(p)).sort(),
      stat: (files, at) => described(files, at(p), "stat"),
      lstat: (files, at) => described(files, at(p), "lstat"),
      read: (files, at) => using(files, at(p), { read: true }, (file) => readRange(file, n, 20)),
      write: (files, at) =>
        using(files, at(p), { ...how, write: true }, (file) => {
          file.write(Uint8Array.of(1, 2, n), n);
          if (how.read) file.truncate(n);
        }),
    };
    const [name, run] = Object.entries(operations)[kind];
    return [`${name} ${p} ${q}`, run];
  });

function using(files, path, how, action) {
  const file = files.open(path, how);
  try {
    return action(file);
  } finally {
    file.close();
  }
}

test.runIf(process.platform === "linux")("the file system in memory answers as Linux does", () => {
  const scratch = scratchFolder();
  let runs = 0;
  const property = fc.property(fc.array(operation, { minLength: 20, maxLength: 40 }), (operations) => {
    const folder = `${scratch}/${runs++}`;
    mkdirSync(folder);
    const [real, inMemory] = [nodeFileSystem, new MemoryFileSystem()].map((files) => {
      makeDirectories(files, `${folder}/d`);
      writeFile(files, `${folder}/a`, Uint8Array.of(7, 8, 9));
      return operations.map(([name, run]) => {
        try {
          return [name, run(files, (path) => `${folder}/${path}`)];
        } catch (error) {
          if (!(error instanceof ErrnoError)) throw error;
          return [name, error.code];
        }
      });
    });
    expect(inMemory).toEqual(real);
  });
  fc.assert(property, { seed: 1, numRuns: 300, endOnFailure: true });
});

test.each([1_700_000_000_123n, 1_700_000_000_001n, 1_000_000_000_000n, 999n, -86_400_000n])(
  "a file's time of %s ms reads back exactly",
  (ms) => {
    const file = `${scratchFolder({ a: "" })}/a`;
    nodeFileSystem.utimes(file, 0n, ms * 1_000_000n, true);
    expect(nodeFileSystem.stat(file)).toMatchObject({ accessedNs: 0n, modifiedNs: ms * 1_000_000n });
  },
);

test("a pipe ignores positions", () => {
  const folder = scratchFolder();
  execFileSync("mkfifo", ["pipe"], { cwd: folder });
  spawn("sh", ["-c", "printf abc > pipe"], { cwd: folder });
  const pipe = nodeFileSystem.open(`${folder}/pipe`, { read: true });
  expect(pipe.seekable).toBe(false);
  expect(new TextDecoder().decode(readRange(pipe, 100, 10))).toBe("abc");
  pipe.close();
});

test("a closed file does not reach the next that gets its descriptor", () => {
  const folder = scratchFolder({ a: "a", b: "b" });
  const first = nodeFileSystem.open(`${folder}/a`, { write: true });
  first.close();
  const second = nodeFileSystem.open(`${folder}/b`, { read: true, write: true });
  first.close();
  expect(() => first.write(Uint8Array.of(0), 0)).toThrow("Bad file descriptor");
  expect(readRange(second, 0, 1)).toEqual(Uint8Array.of(98));
  second.close();
});
