import { group } from "d3-array";
import type { TestChange, TestNode, TestStatus } from "../../protocol/index.ts";

/** By id, in the order in which JUnit named them. */
export type TestResults = ReadonlyMap<string, TestNode>;

export function applyChanges(results: TestResults, changes: TestChange[]): TestResults {
  const next = new Map(results);
  for (const change of changes) next.set(change.id, { name: "", isTest: true, ...next.get(change.id), ...change });
  return next;
}

/** `waiting` has not started, and `stopped` was under way when the program ended. */
export type Verdict = TestStatus | "waiting" | "stopped";

export interface TestRow {
  key: string;
  level: number;
  expanded: boolean | undefined;
  node: TestNode;
  /** With those of the tests within it. */
  verdict: Verdict;
  ms: number | undefined;
  /** It has failed, and not just a test within it. */
  failsItself: boolean;
}

const WORST_FIRST: Verdict[] = ["failed", "stopped", "running", "waiting", "passed", "skipped"];

export const worstOf = (verdicts: Verdict[]): Verdict | undefined => WORST_FIRST.find((one) => verdicts.includes(one));

/** Every node, after its parent. */
export function testRows(results: TestResults, isRunning: boolean): TestRow[] {
  const children = group(results.values(), ({ parent }) => parent);
  function rowsOf(node: TestNode, level: number, isSkipped: boolean): TestRow[] {
    const { id, status = isSkipped ? "skipped" : undefined } = node;
    const below = (children.get(id) ?? []).map((child) => rowsOf(child, level + 1, status === "skipped"));
    const direct = below.map(([row]) => row);
    const own: Verdict | undefined = status === "running" && !isRunning ? "stopped" : status;
    // A class that passes says nothing of its tests.
    const verdicts = direct.map((row) => row.verdict);
    if (own && own !== "passed") verdicts.push(own);
    const times = direct.flatMap(({ ms }) => ms ?? []);
    const row: TestRow = {
      key: id,
      level,
      expanded: below.length > 0 || undefined,
      node,
      verdict: worstOf(verdicts) ?? own ?? "waiting",
      ms: node.ms ?? (times.length > 0 ? times.reduce((sum, ms) => sum + ms) : undefined),
      failsItself: status === "failed",
    };
    return [row, ...below.flat()];
  }
  return (children.get(undefined) ?? []).flatMap((node) => rowsOf(node, 1, false));
}

/** A class whose set-up fails counts as one failure, and its tests as not run. */
export function countsOf(rows: TestRow[]): Record<"passed" | "failed" | "skipped" | "left", number> {
  const counts = { passed: 0, failed: 0, skipped: 0, left: 0 };
  for (const { node, verdict, failsItself, expanded } of rows) {
    if (failsItself) counts.failed++;
    else if (expanded) continue;
    else if (verdict === "skipped") counts.skipped++;
    else if (node.isTest) counts[verdict === "passed" ? "passed" : "left"]++;
  }
  return counts;
}

export function summaryOf(rows: TestRow[], isRunning: boolean): string {
  const { failed, passed, skipped, left } = countsOf(rows);
  return Object.entries({ failed, passed, skipped, [isRunning ? "to go" : "not run"]: left })
    .flatMap(([what, count]) => (count > 0 ? `${count.toLocaleString("en")} ${what}` : []))
    .join(", ");
}

/** What runs a node again. One set of arguments stands for its whole method. */
export function selectorOf(results: TestResults, node: TestNode | undefined): string | undefined {
  if (!node) return undefined;
  const { className, methodName, parent = "" } = node;
  if (!className) return selectorOf(results, results.get(parent));
  return methodName && methodName !== "initializationError" ? `${className}#${methodName}` : className;
}

export function failedSelectors(results: TestResults): string[] {
  const failed = [...results.values()].filter(({ status }) => status === "failed");
  return [...new Set(failed.flatMap((node) => selectorOf(results, node) ?? []))];
}
