import type { TestChange } from "../../protocol/index.ts";
import { allTests } from "../testing/discovery.ts";
import { applyChanges, type TestResults } from "../testing/results.ts";
import { codeOf } from "../workspace/class-path.ts";
import type { Slice } from "./state.ts";

export type TestMode = "run" | "debug" | "profile";

export interface TestRun {
  /** Each is `shop.CartTest` or `shop.CartTest#total`. */
  selectors: string[];
  results: TestResults;
}

export interface TestsSlice {
  /** The present or last run of tests. */
  testRun: TestRun | undefined;
  /** The present or last run is that one. */
  testing: boolean;
  /** Without selectors, all of the workspace's. */
  startTests(mode: TestMode, selectors?: string[]): Promise<void>;
  /** At each start: with the tests that it runs, if any. */
  beginTests(selectors: string[] | undefined): void;
  applyTestChanges(changes: TestChange[]): void;
}

export const testsSlice: Slice<TestsSlice> = ({ set, get, subscribe }) => {
  subscribe((state, before) => {
    if (state.generation !== before.generation) set({ testRun: undefined, testing: false });
  });

  return {
    testRun: undefined,
    testing: false,

    async startTests(mode, tests = allTests(codeOf(get()))) {
      if (tests.length === 0) throw new Error("The workspace has no JUnit test.");
      get().showTab(mode === "profile" ? "profiler" : "tests");
      await (mode === "profile" ? get().startProfiled("run", { tests }) : get().start(mode, { tests }));
    },

    beginTests: (selectors) =>
      set(selectors ? { testing: true, testRun: { selectors, results: new Map() } } : { testing: false }),

    applyTestChanges(changes) {
      const { testRun } = get();
      if (testRun) set({ testRun: { ...testRun, results: applyChanges(testRun.results, changes) } });
    },
  };
};
