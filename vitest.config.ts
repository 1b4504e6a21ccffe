import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** The files that run every program take minutes each. Started last, one would leave the other cores idle. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isLong = ({ moduleId }: TestSpecification): number => Number(/programs[^/]*\.test\.ts$/.test(moduleId));
    return (await super.sort(files)).sort((left, right) => isLong(right) - isLong(left));
  }
}

const BOOTS_JAVA = {
  testTimeout: 180_000,
  hookTimeout: 180_000,
  // A process that goes on to the next file keeps the VM's own code warm.
  isolate: false,
  // A test's VM is short-lived: most of what V8 would optimize for it is soon thrown away.
  execArgv: ["--wasm-tiering-budget=50000000"],
};
const AGENT_TESTS = ["test/{agents,hotswap,profiler}/**/*.test.ts"];

export default defineConfig({
  test: {
    // Under Vitest's module runner a hot loop is many times slower, so Node itself loads the built VM.
    server: { deps: { external: [/\/dist\/node\//] } },
    // Vitest would keep one core free, which on two is half of them.
    maxWorkers: availableParallelism(),
    sequence: { sequencer: LongestFirst },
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
      { extends: true, test: { ...BOOTS_JAVA, name: "java", include: ["test/**/*.test.ts"], exclude: AGENT_TESTS } },
      {
        extends: true,
        test: { ...BOOTS_JAVA, name: "agents", include: AGENT_TESTS, setupFiles: ["test/harness/compiled.ts"] },
      },
    ],
  },
});
