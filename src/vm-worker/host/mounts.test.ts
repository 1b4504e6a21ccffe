import { expect, test } from "vitest";
import { readFile, readRange, writeFile } from "./files.ts";
import { javaHome } from "./image-file-system.ts";
import { MemoryFileSystem } from "./memory-file-system.ts";
import { mountRuntime } from "./mounts.ts";

function mounted() {
  const [root, image] = [new MemoryFileSystem(), new MemoryFileSystem()];
  writeFile(root, "/work/a", Uint8Array.of(1));
  writeFile(root, `${javaHome}-not/release`, Uint8Array.of(2));
  writeFile(image, `${javaHome}/release`, Uint8Array.of(3));
  return mountRuntime(root, image, (target) => target.fill(7));
}

test.each([
  ["/work/a", 1],
  [`${javaHome}/../work/a`, 1],
  [`${javaHome}-not/release`, 2],
  [`${javaHome}/release`, 3],
  [`/work/../.${javaHome}//release`, 3],
])("%s is found on its own file system", (path, content) => {
  expect(readFile(mounted(), path)).toEqual(Uint8Array.of(content));
});

test("a rename cannot cross file systems", () => {
  expect(() => mounted().rename("/work/a", `${javaHome}/a`)).toThrow("Invalid cross-device link");
});

test("the devices give entropy, and swallow output", () => {
  const files = mounted();
  expect(readRange(files.open("/dev/urandom", { read: true }), 0, 2)).toEqual(Uint8Array.of(7, 7));
  const sink = files.open("/dev/null", { read: true, write: true, create: true, truncate: true });
  expect(sink.write(Uint8Array.of(1, 2), 0)).toBe(2);
  expect(readRange(sink, 0, 2)).toEqual(new Uint8Array(0));
});
