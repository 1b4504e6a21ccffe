import type { Agent } from "../../agents/api/index.ts";
import type { UserAgent } from "../../protocol/index.ts";

export interface ImportedAgent extends UserAgent {
  readonly agent: Agent;
}

let imports = 0;

/** Runs the module. It rejects with a message for the user. */
export async function importAgent(given: UserAgent): Promise<ImportedAgent> {
  const { API_SPECIFIER, agentOf, apiModuleUrl, moduleUrl, toJavaScript } = await import(
    "../../agents/support/agent-module.ts"
  );
  // A worker has no import map, so the specifier is replaced. The count makes each load a module with state of its own.
  const specifier = new RegExp(`\\b(from|import)(\\s*\\(?\\s*)(["'])${API_SPECIFIER}\\3`, "g");
  const code = toJavaScript(given.source, given.path).replace(specifier, `$1$2"${apiModuleUrl()}"`);
  const url = moduleUrl(`${code}\n// ${++imports}\n//# sourceURL=${encodeURI(given.path)}`);
  try {
    return { ...given, agent: agentOf(await import(/* @vite-ignore */ url)) };
  } catch (error) {
    // The browser's messages quote the URL, which is the whole source.
    throw new Error(messageOf(error).replace(/data:text\/javascript,[^\s"]*/g, given.path), { cause: error });
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
