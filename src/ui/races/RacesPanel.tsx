import { Bug, CircleCheck, CircleX, LoaderCircle, Search, Shuffle, Square, X } from "lucide-react";
import type { ReactNode } from "react";
import { Panel } from "react-resizable-panels";
import type { Finding, SearchResult, SearchSettings } from "../../protocol/index.ts";
import { app, useApp } from "../app-store.ts";
import { CommandButton, ToolButton } from "../components/buttons.tsx";
import { EmptyState } from "../components/Pane.tsx";
import { Handle, Split } from "../components/Split.tsx";
import { formatCount, withoutPackage } from "../format.ts";
import { describeProgress } from "../status/summary.ts";
import { isSearching, type RaceSearch } from "../store/races.ts";
import { ScheduleTable } from "./ScheduleTable.tsx";
import "./races.css";

const SEEDS = [50, 200, 1000, 10_000];
const COMPARISONS: Record<SearchSettings["compare"], string> = {
  results: "Compare results",
  words: "Compare all words",
  exact: "Compare exact output",
  none: "Ignore output",
};

export function RacesPanel(): ReactNode {
  const search = useApp((state) => state.search);
  const tests = useApp((state) => state.searchTests);
  const searching = useApp(isSearching);
  const { seeds, compare } = useApp((state) => state.searchSettings);
  const finding = search?.phase === "done" ? search.result.finding : undefined;
  return (
    <>
      <div className="strip races-strip">
        <CommandButton id={searching ? "stopSearch" : "search"} icon={searching ? Square : Search}>
          {searching ? "Stop" : "Find a failing schedule"}
        </CommandButton>
        {tests && (
          <ToolButton
            icon={X}
            label="Start from the main class, and not from tests"
            onClick={() => app().searchFromMain()}
          >
            {tests.length === 1
              ? withoutPackage(tests[0]).replace("#", ".")
              : formatCount(tests.length, "test class", "test classes")}
          </ToolButton>
        )}
        {finding && (
          <CommandButton id="debugSchedule" icon={Bug}>
            Debug this schedule
          </CommandButton>
        )}
        <span className="with-icon tone-muted clip" role="status">
          {search && <Status search={search} />}
        </span>
        <select
          className="tool-button push"
          aria-label="Schedules to try"
          value={seeds}
          onChange={({ target }) => app().configureSearch({ seeds: Number(target.value) })}
        >
          {SEEDS.map((count) => (
            <option key={count} value={count}>
              Try {formatCount(count, "schedule")}
            </option>
          ))}
        </select>
        <select
          className="tool-button"
          aria-label="What counts as differing output"
          value={compare}
          onChange={({ target }) => app().configureSearch({ compare: target.value as typeof compare })}
        >
          {Object.entries(COMPARISONS).map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      </div>
      {finding ? (
        <Split id="races" orientation="horizontal">
          <Panel id="races-failure" defaultSize="32%" minSize={240} className="column">
            <FailureView finding={finding} />
          </Panel>
          <Handle between="the failure and its schedule" />
          <Panel id="races-schedule" minSize={420} className="column">
            <ScheduleTable finding={finding} />
          </Panel>
        </Split>
      ) : search?.phase === "done" ? (
        <Passed result={search.result} />
      ) : search?.phase === "refused" ? (
        <Report>
          <p className="code preserve tone-error" role="alert">
            {search.message}
          </p>
        </Report>
      ) : (
        <EmptyState icon={Shuffle} sampleId={searching ? undefined : "tickets"}>
          A search runs the program under many thread schedules, and shows here the simplest that makes it fail.
        </EmptyState>
      )}
    </>
  );
}

function Status({ search }: { search: RaceSearch }): ReactNode {
  switch (search.phase) {
    case "starting":
      return (
        <>
          <LoaderCircle aria-hidden />
          {search.progress?.phase === "download" ? describeProgress(search.progress, "the VM") : "Starting"}
        </>
      );
    case "searching":
      return search.switches === undefined ? (
        <>
          <progress aria-label="Schedules tried" value={search.tried} max={search.seeds} />
          <span aria-hidden>
            {search.tried.toLocaleString("en")} of {formatCount(search.seeds, "schedule")}
          </span>
        </>
      ) : (
        <>
          <LoaderCircle aria-hidden /> One fails. Cutting it down: {formatCount(search.switches, "switch", "switches")}
        </>
      );
    case "stopped":
      return `Stopped after ${formatCount(search.tried, "schedule")}`;
    case "done": {
      const { tried, finding } = search.result;
      if (!finding) return null;
      const { found, kept } = finding.switches;
      if (kept === 0) return "It needs no forced switch";
      return `Found in schedule ${tried}, and cut from ${formatCount(found, "forced switch", "forced switches")} to ${kept}`;
    }
    default:
      return null;
  }
}

function Report({ children }: { children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section className="race-report" aria-label="Outcome of the search" tabIndex={0}>
      {children}
    </section>
  );
}

function Passed({ result: { tried, notes } }: { result: SearchResult }): ReactNode {
  return (
    <Report>
      <h3>
        <CircleCheck aria-hidden className="passed" /> No failure in {formatCount(tried, "schedule")}
      </h3>
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
      <p className="tone-muted">
        That is no proof: other schedules remain, and every thread here sees each write at once, so a missing volatile
        is not found.
      </p>
    </Report>
  );
}

function FailureView({ finding: { failure, replay } }: { finding: Finding }): ReactNode {
  const { summary, stackTrace, lines } = failure;
  const isStale = useApp(
    ({ search, files }) =>
      search?.phase === "done" && [...search.code].some(([path, text]) => files.get(path) !== text),
  );
  const printed = (title: string, texts: string[]): ReactNode => (
    <>
      <p className="tone-muted">{title}</p>
      {texts.length > 0 ? <pre>{texts.join("\n")}</pre> : <p>no such line</p>}
    </>
  );
  return (
    <Report>
      <h3>
        <CircleX aria-hidden className="tone-error" /> {summary}
      </h3>
      {isStale && (
        <p className="tone-warning">The code has changed since. Search again to see whether it still fails.</p>
      )}
      {stackTrace && <pre>{stackTrace}</pre>}
      {lines && printed("Another schedule prints", lines.usual)}
      {lines && printed("This one prints", lines.failing)}
      <p className="tone-muted">VM options that repeat it</p>
      <pre className="options">{replay.join(" ")}</pre>
    </Report>
  );
}
