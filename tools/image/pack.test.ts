import { inflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ErrnoError } from "../../src/vm-worker/host/file-system.ts";
import { readFile, readRange } from "../../src/vm-worker/host/files.ts";
import { ImageError, imageFileSystem, javaHome } from "../../src/vm-worker/host/image-file-system.ts";
import { type Packing, pack } from "./pack.ts";

function mount({ chunks, files }: Packing, alter = (bytes: Uint8Array) => bytes) {
  const fetched: number[] = [];
  const details = { javaVersion: "17", modules: [], modifiedMs: 0, prefetch: { run: 0, javac: 0 } };
  const image = imageFileSystem({ version: 1, ...details, chunks, files }, (name) => {
    const index = chunks.findIndex((chunk) => chunk.name === name);
    fetched.push(index);
    return alter(inflateSync(chunks[index].bytes));
  });
  return { image, fetched };
}

const counting = Uint8Array.from({ length: 100 }, (_, i) => i);

test("any range of a packed file reads back, whatever the order of use", async () => {
  const small = fc.nat(120);
  const stages = fc.array(fc.array(fc.nat(9)), { maxLength: 3 });
  const property = fc.asyncProperty(
    stages,
    fc.integer({ min: 3, max: 64 }),
    small,
    small,
    async (used, size, at, n) => {
      const spans = used.map((stage) => stage.map((i) => ({ path: "lib/a", position: 10 * i, size: i })));
      const files = new Map(Object.entries({ empty: new Uint8Array(0), "lib/a": counting, b: counting.slice(90) }));
      const packing = await pack(files, spans, size);
      const { image } = mount(packing);
      for (const [path, bytes] of files) expect(readFile(image, `${javaHome}/${path}`)).toEqual(bytes);
      expect(readRange(image.open(`${javaHome}/lib/a`, { read: true }), at, n)).toEqual(counting.slice(at, at + n));
      expect(packing.chunks.reduce((sum, chunk) => sum + chunk.size, 0)).toBe(110);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("scattered spans of one stage share a chunk, which is fetched once", async () => {
  const span = (position: number) => ({ path: "a", position, size: 5 });
  const packing = await pack(new Map([["a", counting]]), [[span(90), span(0), span(40)], [span(60)]], 20);
  const { image, fetched } = mount(packing);
  const file = image.open(`${javaHome}/a`, { read: true });
  for (const position of [0, 40, 90]) readRange(file, position, 5);
  expect(fetched).toEqual([0]);
  expect(packing.stageEnds).toEqual([1, 2]);
});

test("using one more span leaves the chunks of the rest alone", async () => {
  const names = async (stage) => (await pack(new Map([["a", counting]]), [stage], 20)).chunks.map(({ name }) => name);
  expect((await names([{ path: "a", position: 3, size: 5 }])).slice(2)).toEqual((await names([])).slice(1));
});

test("a chunk that is missing or cut short is fatal, and never an errno", async () => {
  const packing = await pack(new Map([["a", counting]]), []);
  const offline = () => {
    throw new ErrnoError("ENOENT");
  };
  for (const alter of [offline, (bytes: Uint8Array) => bytes.subarray(1)]) {
    const read = () => readFile(mount(packing, alter).image, `${javaHome}/a`);
    expect(read).toThrow(ImageError);
    expect(read).toThrow(packing.chunks[0].name);
  }
});

test("the image is read-only", async () => {
  const { image } = mount(await pack(new Map([["a", counting]]), []));
  expect(() => image.open(`${javaHome}/a`, { write: true })).toThrow("Read-only file system");
  expect(() => image.unlink(`${javaHome}/a`)).toThrow("Read-only file system");
  expect(() => image.mkdir(`${javaHome}/b`)).toThrow("Read-only file system");
});
