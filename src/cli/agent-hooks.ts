// Node's module hooks for `-agentpath`: they resolve `vitrine-jvm/agent`, and compile TypeScript.
import { readFile } from "node:fs/promises";
import type { InitializeHook, LoadHook, ResolveHook } from "node:module";
import { fileURLToPath } from "node:url";
import { API_SPECIFIER, isTypeScript, toJavaScript } from "../agents/support/agent-module.ts";

export interface HookData {
  readonly apiUrl: string;
}

let apiUrl: string;

export const initialize: InitializeHook<HookData> = (data) => {
  apiUrl = data.apiUrl;
};

export const resolve: ResolveHook = (specifier, context, next) =>
  specifier === API_SPECIFIER ? { url: apiUrl, shortCircuit: true } : next(specifier, context);

/** An agent and the files beside it are ES modules, whatever the package.json above them says. Packages are Node's. */
export const load: LoadHook = async (url, context, next) => {
  const path = url.startsWith("file:") ? fileURLToPath(url) : "";
  if (!isTypeScript(path) && (!/\.m?js$/i.test(path) || url.includes("/node_modules/"))) return next(url, context);
  try {
    return { format: "module", source: toJavaScript(await readFile(path, "utf8"), path), shortCircuit: true };
  } catch (error) {
    throw new Error(`${path}: ${(error as Error).message}`);
  }
};
