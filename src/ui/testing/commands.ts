import type { Command } from "../commands/commands.ts";
import { offsetOf } from "../source/diagnostics.ts";
import { docOf } from "../source/syntax.ts";
import { hasTestRunner } from "../store/project.ts";
import type { AppState } from "../store/state.ts";
import type { TestMode } from "../store/tests.ts";
import { type TestTarget, testAt, testsIn } from "./discovery.ts";
import { failedSelectors } from "./results.ts";

export function testAtCursor({ view: { active = "" }, files, cursor }: AppState): TestTarget | undefined {
  const doc = docOf(files.get(active));
  return testAt(testsIn(active, doc.toString()), offsetOf(doc, cursor));
}

function here(verb: string, mode: TestMode): Command {
  return {
    title: `${verb} the test at the cursor`,
    enabled: hasTestRunner,
    run(state) {
      const target = testAtCursor(state);
      if (!target) throw new Error("This file has no JUnit test.");
      return state.startTests(mode, target.selectors);
    },
  };
}

const failed = ({ testRun }: AppState): string[] => (testRun ? failedSelectors(testRun.results) : []);

export const testCommands = {
  runTest: { ...here("Run", "run"), keys: { both: ["Control+Shift+F10"] } },
  debugTest: here("Debug", "debug"),
  profileTest: here("Profile", "profile"),
  runAllTests: { title: "Run all tests", enabled: hasTestRunner, run: (state) => state.startTests("run") },
  runTestsAgain: {
    title: "Run the last tests again",
    enabled: ({ testRun }) => testRun !== undefined,
    run: (state) => state.startTests("run", state.testRun?.selectors),
  },
  runFailedTests: {
    title: "Run the failed tests again",
    enabled: (state) => failed(state).length > 0,
    run: (state) => state.startTests("run", failed(state)),
  },
} satisfies Record<string, Command>;
