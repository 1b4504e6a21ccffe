import { expect, test } from "vitest";
import { codeOf } from "../workspace/class-path.ts";
import { SAMPLES, sampleWithCode, sampleWorkspace } from "./catalog.ts";

test.each(SAMPLES)("$title opens at its main class, with its breakpoints, and is known until edited", (sample) => {
  const { files, manifest } = sampleWorkspace(sample);
  expect(manifest.view.active).toBe(`${sample.mainClass}.java`);
  for (const { line } of manifest.breakpoints) expect(line).toBeGreaterThan(0);
  expect(sampleWithCode(codeOf({ files, run: {} }))).toBe(sample);
  expect(sampleWithCode(new Map(codeOf({ files, run: {} })).set(manifest.view.active, ""))).toBeUndefined();
});
