import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Under Vitest's module runner a hot loop is many times slower, so Node itself loads the built VM.
    server: { deps: { external: [/\/dist\/node\//] } },
    // Vitest would keep one core free, which on two is half of them.
    maxWorkers: availableParallelism(),
    silent: "passed-only",
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{src,tools,bench}/**/*.test.{ts,tsx}"],
          testTimeout: 30_000,
        },
      },
      {
        extends: true,
        test: {
          name: "java",
          include: ["test/**/*.test.ts"],
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
