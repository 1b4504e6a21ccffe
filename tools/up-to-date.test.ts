import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { replaceFile } from "./files.ts";
import { scratchFolder } from "./scratch.ts";
import { buildIfStale, type Step } from "./up-to-date.ts";

test("a step runs again only when an input, its key or its output changed, or it failed", async () => {
  const folder = scratchFolder({ "in/a.ts": "a", "setting.json": "1" });
  const at = (path: string) => join(folder, path);
  const ran = (changes: Partial<Step> = {}) =>
    buildIfStale(
      {
        name: "sample step",
        inputs: [at("in"), at("setting.json")],
        output: at("out"),
        build: async () => replaceFile(at("out/result"), ""),
        ...changes,
      },
      at("records"),
    );

  expect(await ran()).toBe(true);
  writeFileSync(at("in/a.ts"), "a");
  writeFileSync(at("in/a.test.ts"), "tests are not built");
  expect(await ran()).toBe(false);

  for (const change of [
    () => writeFileSync(at("in/a.ts"), "b"),
    () => writeFileSync(at("in/new.ts"), ""),
    () => writeFileSync(at("setting.json"), "2"),
    () => rmSync(at("out/result")),
  ]) {
    change();
    expect([await ran(), await ran()]).toEqual([true, false]);
  }

  await expect(ran({ key: "other", build: () => Promise.reject(new Error("half done")) })).rejects.toThrow("half done");
  expect(await ran()).toBe(true);
});
