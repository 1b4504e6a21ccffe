import { join } from "node:path";
import { imageFolderName } from "../src/vm-worker/host/java-release.ts";
import { runPackage, SetUpError } from "./commands.ts";
import { buildImage, modulesOf } from "./image/build.ts";
import { findToolchain, type Toolchain, thisMachine } from "./jdk/toolchain.ts";
import { findSourceZip, packJdkSources } from "./jdk-sources.ts";
import { buildJUnit } from "./junit/build.ts";
import { findLibraries } from "./junit/libraries.ts";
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

function imageStep(toolchain: Toolchain): Step {
  const { feature, release } = toolchain.library;
  const output = `public/${imageFolderName(feature)}`;
  return {
    name: `runtime image of Java ${feature}`,
    inputs: ["tools/image", "java/javac.args", "java/shipped", "java/vitrine", "src/vm-worker/host/image-manifest.ts"],
    key: release,
    output,
    build: () => buildImage(toolchain, join(root, output)),
  };
}

/** Everything that is built, in an order in which each step follows those that it needs. */
const steps = {
  image: imageStep,
  async image25(): Promise<Step | undefined> {
    try {
      return imageStep(await findToolchain(thisMachine(), 25));
    } catch (error) {
      if (!(error instanceof SetUpError)) throw error;
      console.error(`Building without Java 25.
${error.message}`);
      return undefined;
    }
  },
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
    const modules = modulesOf(toolchain.library.feature);
    return {
      name: "JDK sources",
      inputs: ["tools/jdk-sources.ts"],
      key: [zip, toolchain.library.release, ...modules].join(),
      output: "public/jdk-sources",
      build: async () => packJdkSources(zip, modules, join(root, "public/jdk-sources")),
    };
  },
  junit({ tools }: Toolchain): Step {
    const libraries = findLibraries();
    return {
      name: "test runner",
      inputs: ["tools/junit", "java/junit", ...(libraries ?? []).map(({ jar }) => jar)],
      key: tools.release,
      output: "public/junit",
      build: () => buildJUnit(tools, libraries, join(root, "public/junit")),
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
  const build = async (target: Target): Promise<void> => {
    const step = wanted.includes(target) && (await steps[target](toolchain));
    if (step) await buildIfStale(step);
  };
  const inTurn = async (): Promise<void> => {
    for (const target of targets) if (target !== "image25" && target !== "page") await build(target);
  };
  // Only the page needs the second image, and no step keeps two cores busy.
  await Promise.all([inTurn(), build("image25")]);
  await build("page");
  return toolchain;
}
