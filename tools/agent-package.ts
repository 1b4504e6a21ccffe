import { rmSync } from "node:fs";
import { runPackage, SetUpError } from "./commands.ts";

/** `vitrine-jvm/agent`, as JavaScript with its type declarations, for authors' editors and tests. */
export async function buildAgentPackage(output: string): Promise<void> {
  rmSync(output, { recursive: true, force: true });
  const status = await runPackage("typescript/bin/tsc", [
    "--project",
    "tools/typescript/agent.json",
    "--outDir",
    output,
  ]);
  if (status !== 0) throw new SetUpError("The agent interface did not build.");
}
