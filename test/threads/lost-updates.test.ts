import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { compile, removeFolder, run, temporaryFolder, VITRINE } from "../harness/commands.ts";

const classes = temporaryFolder();

beforeAll(() => compile([fileURLToPath(new URL("LostUpdates.java", import.meta.url))], classes));
afterAll(() => removeFolder(classes));

async function race(...options) {
  const { stdout, stderr, status } = await run([...VITRINE, "run", ...options, "-cp", classes, "LostUpdates"]);
  expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
  const [unguarded, guarded] = stdout.split("\n").map(Number);
  expect(guarded).toBe(20_000);
  return unguarded;
}

test("count++ in two threads loses updates, and the same ones in every run", async () => {
  const [first, second] = await Promise.all([race(), race()]);
  expect(first).toBeLessThan(20_000);
  expect(second).toBe(first);
});

test("the seed decides which updates are lost", async () => {
  const seeds = ["2", "3", "4", "5", "2"];
  const counts = await Promise.all(seeds.map((seed) => race("--seed", seed)));
  expect(counts[4]).toBe(counts[0]);
  expect(new Set(counts).size).toBeGreaterThanOrEqual(3);
});
