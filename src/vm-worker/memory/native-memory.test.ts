import fc from "fast-check";
import { expect, test } from "vitest";
import { NATIVE } from "./layout.ts";
import { Memory } from "./memory.ts";
import { NativeMemory } from "./native-memory.ts";
import { NativeSite } from "./native-memory-sites.ts";

const MIB = 1 << 20;

function fresh() {
  const memory = new Memory(NATIVE.end);
  return { u8: memory.u8, native: new NativeMemory(memory, []) };
}

test("live blocks are aligned and keep their contents, whatever comes and goes around them", () => {
  const size = fc.oneof(fc.nat(40), fc.integer({ min: 16_000, max: 17_000 }), fc.nat(100_000));
  const steps = fc.sample(fc.tuple(fc.noBias(fc.nat(31)), size, fc.boolean()), { seed: 1, numRuns: 3000 });
  const { u8, native } = fresh();
  const blocks = Array.from({ length: 32 }, () => ({ address: 0, bytes: 0 }));
  for (const [index, bytes, resizes] of steps) {
    const old = blocks[index];
    const holdsMark = (address, length) =>
      Buffer.alloc(length, index + 1).equals(u8.subarray(address, address + length));
    expect(holdsMark(old.address, old.bytes)).toBe(true);
    if (!resizes) native.free(old.address);
    const address = resizes ? native.reallocate(old.address, bytes) : native.allocate(bytes);
    expect(address >= NATIVE.start && address % 8 === 0).toBe(true);
    if (resizes) expect(holdsMark(address, Math.min(bytes, old.bytes))).toBe(true);
    u8.fill(index + 1, address, address + bytes);
    blocks[index] = { address, bytes };
  }
  const total = blocks.reduce((sum, { bytes }) => sum + bytes, 0);
  expect(native.useBy(NativeSite.unsafe)).toEqual({ bytes: total, blocks: 32 });
});

test("a reused block is zeroed on request", () => {
  const { u8, native } = fresh();
  const first = native.allocate(100);
  u8.fill(7, first, first + 100);
  native.free(first);
  expect(native.allocateZeroed(100)).toBe(first);
  expect(u8.slice(first, first + 100)).toEqual(new Uint8Array(100));
});

test("when it is full it gives 0, and freed neighbours join to make room again", () => {
  const { native } = fresh();
  const blocks = [];
  for (let address = native.allocate(MIB); address !== 0; address = native.allocate(MIB)) blocks.push(address);
  expect(native.reallocate(blocks[0], 2 * MIB)).toBe(0);
  for (const index of [1, 3]) native.free(blocks[index]);
  expect(native.allocate(3 * MIB)).toBe(0);
  native.free(blocks[2]);
  expect(native.allocate(3 * MIB)).toBe(blocks[1]);
  expect(native.allocate(2 ** 40)).toBe(0);
});

test("how stacks grow changes no other block's address", () => {
  const addressesWith = (stackSizes) => {
    const native = new NativeMemory(new Memory(NATIVE.end), []);
    let stack = native.allocate(512, NativeSite.threadStack);
    return stackSizes.flatMap((size) => {
      stack = native.reallocate(stack, size);
      return [512, 1024, 32_768].map((bytes) => native.allocate(bytes));
    });
  };
  expect(addressesWith([1024, 32_768, 65_536])).toEqual(addressesWith([512, 512, 512]));
});
