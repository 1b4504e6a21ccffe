import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { root } from "./paths.ts";
import { scratchFolder } from "./scratch.ts";

/** Runs the real check on a tree in which each file imports a type from one other. */
function check(imports: [from: string, to: string][]) {
  const tree = scratchFolder();
  const add = (path: string, text: string) => {
    mkdirSync(dirname(join(tree, "src", path)), { recursive: true });
    writeFileSync(join(tree, "src", path), text, { flag: "a" });
  };
  for (const [from, to] of imports) {
    const builtIn = to.startsWith("node:");
    if (!builtIn) add(to, "export {};\n");
    add(from, `import type {} from "${builtIn ? to : `./${relative(dirname(from), to).replaceAll("\\", "/")}`}";\n`);
  }
  const command = join(root, "node_modules/dependency-cruiser/bin/dependency-cruise.mjs");
  const config = join(root, "dependency-cruiser.config.js");
  return spawnSync(process.execPath, [command, "src", "--config", config], { cwd: tree, encoding: "utf8" });
}

test("imports in the allowed direction pass", () => {
  const { status, stdout } = check([
    ["ui/app.ts", "protocol/commands.ts"],
    ["agents/debugger/agent.ts", "agents/api/events.ts"],
    ["agents/debugger/agent.ts", "agents/debugger/steps.ts"],
    ["vm-worker/vm.ts", "agents/api/events.ts"],
    ["vm-worker/entry/start.ts", "agents/debugger/agent.ts"],
    ["cli/main.ts", "vm-worker/vm.ts"],
    ["cli/main.ts", "node:fs"],
  ]);
  expect(stdout).toMatch(/no dependency violations found \(9 modules/);
  expect(status).toBe(0);
});

test("each forbidden import fails, under its rule's name", () => {
  const cases = [
    ["ui-knows-only-protocol", "ui/app.ts", "vm-worker/vm.ts"],
    ["agents-know-no-vm", "agents/debugger/agent.ts", "vm-worker/vm.ts"],
    ["agents-know-no-vm", "agents/debugger/agent.ts", "agents/profiler/agent.ts"],
    ["vm-knows-no-agent", "vm-worker/vm.ts", "agents/debugger/agent.ts"],
    ["vm-knows-no-agent", "vm-worker/vm.ts", "protocol/commands.ts"],
    ["classfile-is-pure", "classfile/reader.ts", "vm-worker/vm.ts"],
    ["only-cli-imports-entry", "vm-worker/vm.ts", "vm-worker/entry/start.ts"],
    ["node-only-in-cli", "vm-worker/vm.ts", "node:fs"],
  ];
  const { status, stdout } = check(cases.map(([, from, to]) => [from, to]));
  for (const [rule, from, to] of cases) {
    expect(stdout).toContain(`${rule}: src/${from} → ${to.startsWith("node:") ? to.slice(5) : `src/${to}`}`);
  }
  expect(status).toBe(cases.length);
});
