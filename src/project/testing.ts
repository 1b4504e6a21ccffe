/** Its source, in `java/junit`, says how it is called. */
export const TEST_RUNNER = "vitrine.junit.Runner";

/** Where the page has the runner write its report: outside the workspace, and outside what tests clean up. */
export const TEST_REPORT = "/tests.jsonl";
