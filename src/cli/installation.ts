import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { DEFAULT_RELEASE, imageFolderName } from "../vm-worker/host/java-release.ts";

// This file and the bundles in dist/node lie equally deep.
const inPackage = (path: string): string => join(fileURLToPath(import.meta.url), "../../..", path);

export const pageFolder = inPackage("dist/page");
/** A clone has the images before its page is built. The package holds them once, in the page. */
export function imageFolder(release = DEFAULT_RELEASE): string {
  return join(existsSync(inPackage("public")) ? inPackage("public") : pageFolder, imageFolderName(release));
}

export const workerScript = inPackage("dist/node/worker.cjs");
export const vmThreadScript = inPackage("dist/node/vm-thread.cjs");
export const agentHooksScript = inPackage("dist/node/agent-hooks.js");
/** V8 does not notice a cache from another kind of machine, and may crash on it. */
export const codeCacheFile = inPackage(`dist/code-cache/vm-thread-${process.platform}-${process.arch}.bin`);

export function packageVersion(): string {
  return JSON.parse(readFileSync(inPackage("package.json"), "utf8")).version;
}
