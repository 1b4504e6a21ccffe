import { join } from "node:path";
import { runPackage, SetUpError } from "./commands.ts";
import { buildImage, modules } from "./image/build.ts";
import { findToolchain, type Toolchain } from "./jdk/toolchain.ts";
import { findSourceZip, packJdkSources } from "./jdk-sources.ts";
import { buildCodeCache, buildNodeBundles } from "./node-bundle.ts";
import { buildPackageExports } from "./package-exports.ts";
import { root } from "./paths.ts";
import { compileSamples } from "./samples.ts";
import { buildIfStale, type Step } from "./up-to-date.ts";

const samples = "src/ui/samples";
const vmSources = [
  "src/agents",
  "src/classfile",
  "src/profile",
  "src/project",
  "src/protocol",
  "src/vm-worker",
  "package.json",
  "package-lock.json",
];

/** Everything that is built, in an order in which each step follows those that it needs. */
const steps = {
  image: (toolchain: Toolchain): Step => ({
    name: "runtime image",
    inputs: ["tools/image", "java/javac.args", "java/shipped", "java/vitrine", "src/vm-worker/host/image-manifest.ts"],
    key: toolchain.library.release,
    output: "public/runtime",
    build: () => buildImage(toolchain, join(root, "public/runtime")),
  }),
  node: (): Step => ({
    name: "command line",
    inputs: [...vmSources, "src/cli", "tools/node-bundle.ts", "tools/licences.ts"],
    output: "dist/node",
    build: () => buildNodeBundles(join(root, "dist/node")),
  }),
  cache: (): Step => ({
    name: "start-up cache",
    inputs: ["dist/node/vm-thread.cjs"],
    key: process.version,
    output: "dist/code-cache",
    build: buildCodeCache,
  }),
  exports: (): Step => ({
    name: "exports",
    inputs: [
      "src/agents/api",
      "src/protocol",
      "src/ui/automation/api.ts",
      "src/cli/embedding/api.ts",
      "tools/typescript",
    ],
    output: "dist/exports",
    build: () => buildPackageExports(join(root, "dist/exports")),
  }),
  samples: ({ tools }: Toolchain): Step => ({
    name: "samples",
    inputs: [samples, "tools/samples.ts"],
    key: tools.release,
    output: "public/samples",
    build: () => compileSamples(tools, join(root, samples), join(root, "public/samples")),
  }),
  sources(toolchain: Toolchain): Step {
    const zip = findSourceZip(toolchain);
    return {
      name: "JDK sources",
      inputs: ["tools/jdk-sources.ts"],
      key: [zip, toolchain.library.release, ...modules].join(),
      output: "public/jdk-sources",
      build: async () => packJdkSources(zip, modules, join(root, "public/jdk-sources")),
    };
  },
  page: (): Step => ({
    name: "page",
    inputs: [...vmSources, "src/ui", "public", "index.html", "vite.config.ts", "tools/licences.ts"],
    output: "dist/page",
    async build() {
      const status = await runPackage("vite/bin/vite.js", ["build", "--logLevel", "warn"]);
      if (status !== 0) throw new SetUpError("The page did not build.");
    },
  }),
};

export type Target = keyof typeof steps;

export const targets = Object.keys(steps) as Target[];

/** Builds those of `wanted` that are out of date. */
export async function setUp(wanted: readonly Target[] = targets): Promise<Toolchain> {
  const toolchain = await findToolchain();
  for (const target of targets) if (wanted.includes(target)) await buildIfStale(steps[target](toolchain));
  return toolchain;
}
