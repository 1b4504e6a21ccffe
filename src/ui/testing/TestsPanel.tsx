import { FlaskConical, LoaderCircle } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { Panel } from "react-resizable-panels";
import { app, useApp } from "../app-store.ts";
import { CommandTextButton } from "../components/buttons.tsx";
import { ContextMenu } from "../components/ContextMenu.tsx";
import { EmptyState } from "../components/Pane.tsx";
import { RowList } from "../components/RowList.tsx";
import { Handle, Split } from "../components/Split.tsx";
import { formatDuration } from "../format.ts";
import type { TestRun } from "../store/tests.ts";
import { countsOf, selectorOf, summaryOf, type TestRow, testRows } from "./results.ts";
import { TestDetails, VerdictIcon } from "./TestDetails.tsx";
import { TestItems } from "./TestMenu.tsx";
import "./testing.css";

export function TestsPanel(): ReactNode {
  const run = useApp((state) => state.testRun);
  const isRunning = useApp(({ testing, phase }) => testing && phase !== "idle");
  const rows = useMemo(() => (run ? testRows(run.results, isRunning) : []), [run, isRunning]);
  return (
    <div className="column">
      <div className="strip test-strip">
        <Progress rows={rows} />
        <strong role="status" aria-label="Results">
          {summaryOf(rows, isRunning)}
        </strong>
        <span className="push" />
        <CommandTextButton id="runAllTests">Run all</CommandTextButton>
        <CommandTextButton id="runTestsAgain">Run the last</CommandTextButton>
        <CommandTextButton id="runFailedTests">Run the failed</CommandTextButton>
      </div>
      {run && rows.length > 0 ? <Results run={run} rows={rows} /> : <NoResults isRunning={isRunning} />}
    </div>
  );
}

function NoResults({ isRunning }: { isRunning: boolean }): ReactNode {
  const hasExited = useApp(({ testing, outcome }) => testing && outcome?.kind === "exited");
  if (isRunning) return <EmptyState icon={LoaderCircle}>Starting the tests</EmptyState>;
  return (
    <EmptyState icon={FlaskConical}>
      {hasExited
        ? "No test ran. Console says why."
        : "Results show here: click the mark beside a test or its class to run, debug or profile it."}
    </EmptyState>
  );
}

function Progress({ rows }: { rows: TestRow[] }): ReactNode {
  if (rows.length === 0) return null;
  const { failed, passed, skipped, left } = countsOf(rows);
  return (
    <span className="test-progress" aria-hidden>
      {Object.entries({ failed, passed, skipped, left }).map(([kind, count]) => (
        <span key={kind} className={kind} style={{ flexGrow: count }} />
      ))}
    </span>
  );
}

function withoutFolded(rows: TestRow[], folded: ReadonlySet<string>): TestRow[] {
  let deepest = Infinity;
  return rows.flatMap((row) => {
    if (row.level > deepest) return [];
    deepest = folded.has(row.key) ? row.level : Infinity;
    return folded.has(row.key) ? { ...row, expanded: false } : row;
  });
}

function Results({ run: { results }, rows }: { run: TestRun; rows: TestRow[] }): ReactNode {
  const [chosen, setChosen] = useState<string>();
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const [aimedAt, setAimedAt] = useState<TestRow>();
  const shown =
    rows.find(({ key }) => key === chosen) ??
    rows.find(({ failsItself }) => failsItself) ??
    rows.find(({ node }) => node.isTest) ??
    rows[0];
  const selector = selectorOf(results, aimedAt?.node);

  function toggle({ key }: TestRow): void {
    const next = new Set(folded);
    if (!next.delete(key)) next.add(key);
    setFolded(next);
  }

  function activate({ key, node: { className, methodName } }: TestRow): void {
    setChosen(key);
    if (className && !app().enlarged) void app().openCode({ className, methodName });
  }

  return (
    <Split id="tests" orientation="horizontal">
      <Panel id="test-list" defaultSize="36%" minSize={200} className="column">
        <ContextMenu items={selector && <TestItems name={selector.replace(/.*[.#$]/, "")} selectors={[selector]} />}>
          <RowList<TestRow>
            role="tree"
            label="Tests"
            rows={withoutFolded(rows, folded)}
            selected={shown.key}
            onActivate={activate}
            onToggle={toggle}
            onContextMenu={setAimedAt}
          >
            {({ node, verdict, ms }) => (
              <>
                <VerdictIcon verdict={verdict} />
                <span className="clip" title={node.name}>
                  {node.name}
                </span>
                {ms !== undefined && <span className="push tone-muted small">{formatDuration(ms)}</span>}
              </>
            )}
          </RowList>
        </ContextMenu>
      </Panel>
      <Handle between="the tests and their details" />
      <Panel id="test-details" minSize={200} className="column">
        <TestDetails key={shown.key} row={shown} />
      </Panel>
    </Split>
  );
}
