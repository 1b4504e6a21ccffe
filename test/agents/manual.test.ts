import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CAPABILITIES, EVENT_NAMES } from "../../src/agents/api/index.ts";
import { root } from "../../tools/paths.ts";
import { vitrine } from "../cli/command.ts";

const manual = readFileSync(join(root, "docs/agents.md"), "utf8");

test("the manual's first agent prints what the manual says", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "vitrine-manual-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [, text, name] of manual.matchAll(/```\w+\n(\/\/ (\w+\.\w+)\n[\s\S]*?)```/g))
    writeFileSync(join(cwd, name), text);
  const [, command, stderr] = /```console\n\$ vitrine (.*)\n([\s\S]*?)```/.exec(manual);
  expect(await vitrine(command.split(" "), { cwd })).toEqual({ stdout: "", stderr, status: 1 });
});

test("the manual names every event and capability", () => {
  expect([...EVENT_NAMES, ...CAPABILITIES].filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
