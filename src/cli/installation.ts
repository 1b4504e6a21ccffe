import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

// This file and the bundles in dist/node lie equally deep.
const inPackage = (path: string): string => join(fileURLToPath(import.meta.url), "../../..", path);

export const pageFolder = inPackage("dist/page");
/** A clone has the image before its page is built. The package holds it once, in the page. */
export const imageFolder = join(existsSync(inPackage("public")) ? inPackage("public") : pageFolder, "runtime");
export const workerScript = inPackage("dist/node/worker.cjs");
export const vmThreadScript = inPackage("dist/node/vm-thread.cjs");
export const agentHooksScript = inPackage("dist/node/agent-hooks.js");
/** V8 does not notice a cache from another kind of machine, and may crash on it. */
export const codeCacheFile = inPackage(`dist/code-cache/vm-thread-${process.platform}-${process.arch}.bin`);

export function packageVersion(): string {
  return JSON.parse(readFileSync(inPackage("package.json"), "utf8")).version;
}
