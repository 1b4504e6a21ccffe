import { rmSync } from "node:fs";
import { runPackage, SetUpError } from "./commands.ts";

/** `vitrine-jvm/agent` and `vitrine-jvm/page`, and the type declarations of those and of `vitrine-jvm`. */
export async function buildPackageExports(output: string): Promise<void> {
  rmSync(output, { recursive: true, force: true });
  const status = await runPackage("typescript/bin/tsc", [
    "--project",
    "tools/typescript/exports.json",
    "--outDir",
    output,
  ]);
  if (status !== 0) throw new SetUpError("The package's exports did not build.");
}
