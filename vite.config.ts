import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

const SAMPLES = join(import.meta.dirname, "public/samples");

function sampleClasses(): Record<string, string[]> {
  const classesOf = (id: string): string[] => readdirSync(join(SAMPLES, id)).map((file) => basename(file, ".class"));
  return Object.fromEntries(readdirSync(SAMPLES).map((id) => [id, classesOf(id)]));
}

export default defineConfig({
  // Relative URLs let the site work from any folder of any host.
  base: "./",
  define: { SAMPLE_CLASSES: JSON.stringify(sampleClasses()) },
  worker: { format: "es" },
  build: {
    outDir: "dist/page",
    license: { fileName: "licenses.txt" },
    // The editor and React are both needed for the first paint, so splitting them would only add requests.
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
  },
  plugins: [
    react(),
    VitePWA({
      manifest: false,
      injectRegister: false,
      workbox: {
        globPatterns: ["**/*"],
        // Few of the JDK's sources are ever read, so each package is cached when it is first shown.
        globIgnores: ["jdk-sources/*.zip"],
        runtimeCaching: [{ urlPattern: /\/jdk-sources\/\w+\.zip$/, handler: "CacheFirst" }],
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
