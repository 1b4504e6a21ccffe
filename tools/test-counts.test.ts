import { expect, test } from "vitest";
import { playwrightCounts, withExitStatus } from "./test-counts.ts";

test("no failure of a runner is lost", () => {
  expect(withExitStatus({ passed: 5, failed: 0 }, 0)).toEqual({ passed: 5, failed: 0 });
  expect(withExitStatus({ passed: 5, failed: 2 }, 1)).toEqual({ passed: 5, failed: 2 });
  expect(withExitStatus({ passed: 5, failed: 0 }, 1)).toEqual({ passed: 5, failed: 1 });
  expect(withExitStatus(undefined, 0)).toEqual({ passed: 0, failed: 1 });
  expect(playwrightCounts({ stats: { expected: 3, unexpected: 1, flaky: 1 } })).toEqual({ passed: 3, failed: 2 });
});
