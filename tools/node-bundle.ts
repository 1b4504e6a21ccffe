import { readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { SetUpError } from "./commands.ts";
import { replaceFile } from "./files.ts";
import { root } from "./paths.ts";

/** The VM's bundles are one file each, which starts fastest. The command's own splits off what only serving needs. */
const bundles: BuildOptions[] = [
  { entryPoints: { vm: "src/cli/library.ts" } },
  { entryPoints: { worker: "src/cli/worker.ts" } },
  { entryPoints: { sessions: "src/vm-worker/entry/sessions.ts" } },
  { entryPoints: { vitrine: "src/cli/main.ts" }, splitting: true },
];

/** Nothing is minified, so that profiles and stack traces have names. */
export async function buildNodeBundles(output: string): Promise<void> {
  const written = new Set<string>();
  const results = await Promise.allSettled(
    bundles.map(async (bundle) => {
      const { outputFiles } = await build({
        ...bundle,
        absWorkingDir: root,
        outdir: output,
        bundle: true,
        platform: "node",
        format: "esm",
        target: "node20",
        // This one runs scripts from its own folder.
        external: ["open"],
        sourcemap: "linked",
        sourcesContent: false,
        write: false,
        logLevel: "warning",
      });
      for (const { path, contents, text } of outputFiles) {
        replaceFile(path, contents, text.startsWith("#!") ? 0o755 : 0o644);
        written.add(basename(path));
      }
    }),
  );
  const failure = results.find((result) => result.status === "rejected");
  if (failure) throw new SetUpError(`The command line did not build: ${failure.reason.message.split("\n")[0]}`);
  for (const name of readdirSync(output))
    if (/\.(js|map)$/.test(name) && !written.has(name)) rmSync(join(output, name));
}
