export type TestStatus = "running" | "passed" | "failed" | "skipped";

/** A test, or what holds tests: a class, or a method with several sets of arguments. */
export interface TestNode {
  id: string;
  parent?: string;
  name: string;
  /** A binary name. */
  className?: string;
  methodName?: string;
  isTest: boolean;
  /** Missing until it starts. JUnit 4 gives a class none, unless the class itself fails or is skipped. */
  status?: TestStatus;
  ms?: number;
  /** Why it failed or was skipped. */
  message?: string;
  trace?: string;
  /** What it printed, on both streams. */
  output?: string;
}

/** A line of the runner's report. The first for an id adds its node. */
export type TestChange = Pick<TestNode, "id"> & Partial<TestNode>;

/** A method by its name, which stands for all its overloads. */
export interface NamedMethod {
  className: string;
  methodName: string;
}
