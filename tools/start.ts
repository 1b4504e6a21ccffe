import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { script } from "./commands.ts";
import { root } from "./paths.ts";
import { setUp } from "./set-up.ts";

await script(async () => {
  await setUp();
  // npm runs scripts in the package's folder, and the user named files from their own.
  process.chdir(process.env.INIT_CWD ?? ".");
  await import(pathToFileURL(join(root, "dist", "node", "vitrine.js")).href);
  return Number(process.exitCode ?? 0);
});
