/** Its source, in `java/junit`, says how it is called. */
export const TEST_RUNNER = "vitrine.junit.Runner";

/** Where the page has the runner write its report: outside the workspace, and outside what tests clean up. */
export const TEST_REPORT = "/tests.jsonl";

/** The classes that steps and profiles of tests pass over. */
export const TEST_MACHINERY = ["org.junit.*", "junit.*", "org.opentest4j.*", "vitrine.junit.*"];
