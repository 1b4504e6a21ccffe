import { mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { codeCacheFile } from "../src/cli/installation.ts";
import { capture, SetUpError } from "./commands.ts";
import { replaceFile } from "./files.ts";
import { licencesOf } from "./licences.ts";
import { root } from "./paths.ts";

/** A thread starts sooner on CommonJS, and V8 can cache the compiled code of a plain script. */
const commonJs: BuildOptions = {
  format: "cjs",
  outExtension: { ".js": ".cjs" },
  banner: { js: '"use strict"; const importMetaUrl = require("node:url").pathToFileURL(__filename).href;' },
  define: { "import.meta.url": "importMetaUrl" },
};

/** An embedder's agent imports `vitrine-jvm/agent`, and its `instanceof AgentError` holds only if the VM does too. */
const sharedAgentApi: Plugin = {
  name: "shared agent interface",
  setup: (bundler) =>
    bundler.onResolve({ filter: /\/api\/index\.ts$/ }, () => ({
      path: "../exports/agents/api/index.js",
      external: true,
    })),
};

/** The VM's bundles are one file each, which starts fastest. The command's own splits off what only serving needs. */
const bundles: BuildOptions[] = [
  { entryPoints: { vm: "src/cli/library.ts" } },
  { entryPoints: { index: "src/cli/embedding/index.ts" }, plugins: [sharedAgentApi] },
  { entryPoints: { worker: "src/cli/worker.ts" }, ...commonJs },
  { entryPoints: { "vm-thread": "src/cli/vm-thread.ts" }, ...commonJs },
  { entryPoints: { sessions: "src/vm-worker/entry/sessions.ts" } },
  { entryPoints: { "agent-hooks": "src/cli/agent-hooks.ts" } },
  { entryPoints: { vitrine: "src/cli/main.ts" }, splitting: true },
];

/** Nothing is minified, so that profiles and stack traces have names. */
export async function buildNodeBundles(output: string): Promise<void> {
  const written = new Set<string>();
  const inputs: string[] = [];
  const results = await Promise.allSettled(
    bundles.map(async (bundle) => {
      const { outputFiles, metafile } = await build({
        absWorkingDir: root,
        outdir: output,
        bundle: true,
        platform: "node",
        format: "esm",
        target: "node20",
        // The first runs scripts from its own folder. The second has no licence text to ship with a copy.
        external: ["open", "sirv"],
        sourcemap: "linked",
        sourcesContent: false,
        logLevel: "warning",
        ...bundle,
        write: false,
        metafile: true,
      });
      inputs.push(...Object.keys(metafile.inputs));
      for (const { path, contents, text } of outputFiles) {
        replaceFile(path, contents, text.startsWith("#!") ? 0o755 : 0o644);
        written.add(basename(path));
      }
    }),
  );
  const failure = results.find((result) => result.status === "rejected");
  if (failure) throw new SetUpError(`The command line did not build: ${failure.reason.message.split("\n")[0]}`);
  replaceFile(join(output, "licenses.txt"), licencesOf(inputs));
  for (const name of readdirSync(output))
    if (/\.(c?js|map)$/.test(name) && !written.has(name)) rmSync(join(output, name));
}

/** Runs a program that boots the library and uses lambdas and files, and keeps the bytecode that V8 compiled for it. */
export async function buildCodeCache(): Promise<void> {
  const temporary = `${codeCacheFile}.${process.pid}.tmp`;
  mkdirSync(dirname(codeCacheFile), { recursive: true });
  try {
    const env = { ...process.env, VITRINE_SAVE_CODE_CACHE: temporary };
    await capture(process.execPath, ["dist/node/vitrine.js", "javac", "--version"], { cwd: root, env });
    renameSync(temporary, codeCacheFile);
  } finally {
    rmSync(temporary, { force: true });
  }
}
