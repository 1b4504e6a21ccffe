import { transform } from "sucrase";
import * as api from "../api/index.ts";

// What the page and the command line share in loading a user's agent. It is imported late: sucrase is large.

export const API_SPECIFIER = "vitrine-jvm/agent";

/**
 * A module that stands for `vitrine-jvm/agent`. It hands out this VM's own copy of the interface, so that
 * `instanceof AgentError` holds, and an agent needs no installed package beside it.
 */
export function apiModuleUrl(): string {
  Object.assign(globalThis, { [Symbol.for(API_SPECIFIER)]: api });
  return moduleUrl(`export const { ${Object.keys(api).join(", ")} } = globalThis[Symbol.for("${API_SPECIFIER}")];`);
}

export function moduleUrl(source: string): string {
  return `data:text/javascript,${encodeURIComponent(source)}`;
}

export function isTypeScript(path: string): boolean {
  return /\.m?ts$/i.test(path);
}

/** Drops the types of TypeScript, and keeps every line where it was. A syntax error names its line in either language. */
export function toJavaScript(source: string, path: string): string {
  const transforms = isTypeScript(path) ? ["typescript" as const] : [];
  return transform(source.replace(/^\uFEFF/, ""), { transforms, disableESTransforms: true }).code;
}

export function agentOf(module: { default?: Partial<api.Agent> }): api.Agent {
  const agent = module.default;
  if (typeof agent?.name !== "string" || typeof agent.onLoad !== "function") {
    throw new TypeError("its default export is not an agent, which has a name and an onLoad function");
  }
  return agent as api.Agent;
}
