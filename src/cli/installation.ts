import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

// This file and the bundles in dist/node lie equally deep.
const inPackage = (path: string): string => join(fileURLToPath(import.meta.url), "../../..", path);

export const imageFolder = inPackage("public/runtime");
export const pageFolder = inPackage("dist/page");
export const workerScript = inPackage("dist/node/worker.cjs");
export const vmThreadScript = inPackage("dist/node/vm-thread.cjs");
export const agentHooksScript = inPackage("dist/node/agent-hooks.js");
export const codeCacheFile = inPackage("dist/code-cache/vm-thread.bin");

export function packageVersion(): string {
  return JSON.parse(readFileSync(inPackage("package.json"), "utf8")).version;
}
