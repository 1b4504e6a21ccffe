import { join } from "node:path";
import { expect, test } from "vitest";
import { findChromium } from "./chromium.ts";
import { scratchFolder } from "./scratch.ts";

test("the setting comes before PATH, and a wrong one is an error", () => {
  const folder = scratchFolder({
    "bin/google-chrome": "#!/bin/sh",
    "bin/chromium": "no program",
    "bin/own": "#!/bin/sh",
  });
  const PATH = join(folder, "bin");
  expect(findChromium({ PATH })).toBe(join(PATH, "google-chrome"));
  expect(findChromium({ PATH, VITRINE_CHROMIUM: join(PATH, "own") })).toBe(join(PATH, "own"));
  expect(findChromium({ PATH, VITRINE_CHROMIUM: "own" })).toBe(join(PATH, "own"));
  expect(() => findChromium({ PATH, VITRINE_CHROMIUM: "absent" })).toThrow("VITRINE_CHROMIUM names absent");
});
