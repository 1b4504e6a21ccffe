import { runPackage, script } from "./commands.ts";
import { environmentWith } from "./jdk/toolchain.ts";
import { setUp } from "./set-up.ts";

await script(async () => {
  const toolchain = await setUp(["image", "image25", "node", "cache"]);
  return runPackage("tsx/dist/cli.mjs", ["bench/main.ts", ...process.argv.slice(2)], environmentWith(toolchain));
});
