export interface Counts {
  readonly passed: number;
  readonly failed: number;
}

/** From the output of Vitest's `json` reporter. */
export function vitestCounts(report: { numPassedTests: number; numFailedTests: number }): Counts {
  return { passed: report.numPassedTests, failed: report.numFailedTests };
}

/** From the output of Playwright's `json` reporter. A test that passed only on a second try has failed. */
export function playwrightCounts({
  stats,
}: {
  stats: { expected: number; unexpected: number; flaky: number };
}): Counts {
  return { passed: stats.expected, failed: stats.unexpected + stats.flaky };
}

/** A runner can fail with no failed test, as when a file does not load. That still counts as one failure. */
export function withExitStatus(counts: Counts | undefined, status: number): Counts {
  if (!counts) return { passed: 0, failed: 1 };
  return { passed: counts.passed, failed: Math.max(counts.failed, status === 0 ? 0 : 1) };
}
