import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

// This file and the bundles in dist/node lie equally deep.
const inPackage = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const imageFolder = inPackage("public/runtime");
export const pageFolder = inPackage("dist/page");
export const workerScript = inPackage("dist/node/worker.js");

export function packageVersion(): string {
  return JSON.parse(readFileSync(inPackage("package.json"), "utf8")).version;
}
