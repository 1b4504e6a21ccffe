import fc from "fast-check";
import { expect, test } from "vitest";
import { HEAP_START } from "./layout.ts";
import { Memory } from "./memory.ts";
import { GROUP_BYTES, makePatch, PAGE_BYTES, writePiece } from "./pieces.ts";

const word = fc.oneof(
  fc.integer(),
  fc.integer({ min: -2, max: 2 }),
  fc.integer({ min: -40_000, max: 40_000 }).map((objects) => HEAP_START + 2 ** 20 + objects * 8),
);
const changes = fc.array(fc.tuple(fc.nat(PAGE_BYTES / 4 - 1), word), { maxLength: 3000, size: "max" });

test("a patch brings a page back, over a base or over zeros", () => {
  const memory = new Memory(2 ** 20);
  const address = 4 * PAGE_BYTES;
  const change = (list) => {
    for (const [index, value] of list) memory.setWord(address + index * 4, value);
  };
  const groups = fc.integer({ min: 1, max: PAGE_BYTES / GROUP_BYTES });
  fc.assert(
    fc.property(changes, changes, groups, fc.boolean(), (first, second, count, hasBase) => {
      const length = count * GROUP_BYTES;
      const page = memory.u8.subarray(address, address + length);
      page.fill(0);
      change(first);
      const piece = { address, length, base: hasBase ? page.slice() : undefined };
      change(second);
      const [wanted, patch] = [Buffer.from(page), makePatch(memory, piece, 2 * length)?.slice()];
      page.fill(0xab);
      writePiece(memory, { ...piece, patch });
      expect(wanted.equals(page)).toBe(true);
    }),
    { seed: 1, numRuns: 60 },
  );
  memory.u8.fill(0);
  expect(makePatch(memory, { address, length: PAGE_BYTES }, PAGE_BYTES)).toHaveLength(8);
});
