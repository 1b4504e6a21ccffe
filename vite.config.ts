import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import ours from "./package.json" with { type: "json" };
import { imageFolderName, JAVA_RELEASES } from "./src/vm-worker/host/java-release.ts";
import { licencesOf } from "./tools/licences.ts";

const SAMPLES = join(import.meta.dirname, "public/samples");

function sampleClasses(): Record<string, string[]> {
  const classesOf = (id: string): string[] => readdirSync(join(SAMPLES, id)).map((file) => basename(file, ".class"));
  return Object.fromEntries(readdirSync(SAMPLES).map((id) => [id, classesOf(id)]));
}

/** Tells a shared link's image from this one. A chunk is named by its content, and another VM may count otherwise. */
function runtimeImages(): Record<number, { id: string; javaVersion: string }> {
  const images = JAVA_RELEASES.flatMap((release) => {
    const path = join(import.meta.dirname, "public", imageFolderName(release), "manifest.json");
    if (!existsSync(path)) return [];
    const { javaVersion, chunks } = JSON.parse(readFileSync(path, "utf8"));
    const id = createHash("sha256")
      .update(JSON.stringify([ours.version, chunks]))
      .digest("hex")
      .slice(0, 16);
    return [[release, { id, javaVersion }]];
  });
  return Object.fromEntries(images);
}

/** The files of the page's bundle and its workers'. Vite's own list of licences leaves out the workers and the fonts. */
const bundled = new Set<string>();

const noteBundled = (): Plugin => ({
  name: "note what is bundled",
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle)) {
      for (const source of file.type === "chunk" ? file.moduleIds : file.originalFileNames) bundled.add(source);
    }
  },
});

const writeLicences: Plugin = {
  name: "write licences",
  generateBundle() {
    this.emitFile({ type: "asset", fileName: "licenses.txt", source: licencesOf(bundled) });
  },
};

export default defineConfig({
  // Relative URLs let the site work from any folder of any host.
  base: "./",
  define: { SAMPLE_CLASSES: JSON.stringify(sampleClasses()), RUNTIME_IMAGES: JSON.stringify(runtimeImages()) },
  worker: { format: "es", plugins: () => [noteBundled()] },
  build: {
    outDir: "dist/page",
    // The editor and React are both needed for the first paint, so splitting them would only add requests.
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
  },
  plugins: [
    react(),
    noteBundled(),
    writeLicences,
    VitePWA({
      manifest: false,
      injectRegister: false,
      workbox: {
        globPatterns: ["**/*"],
        // Few of the JDK's sources are ever read, so each package is cached when it is first shown.
        // So is each chunk of Java 25's image, which most visitors never need.
        globIgnores: ["jdk-sources/*.zip", "runtime-25/*.bin"],
        runtimeCaching: [{ urlPattern: /\/(jdk-sources\/\w+\.zip|runtime-25\/\w+\.bin)$/, handler: "CacheFirst" }],
        maximumFileSizeToCacheInBytes: 32 * 2 ** 20,
        // These names hold a hash of the content, so a copy in the HTTP cache is as good as a new download.
        dontCacheBustURLsMatching: /^(assets\/|runtime\/.*\.bin$)/,
        // The first visit goes offline without a reload. A later version waits until the user asks for it.
        clientsClaim: true,
        navigateFallback: null,
        ignoreURLParametersMatching: [/./],
        inlineWorkboxRuntime: true,
      },
    }),
  ],
});
