import { ArrowRight, GitCompareArrows } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { createPortal } from "react-dom";
import { app, useApp } from "../app-store.ts";
import type { Change, MethodChange } from "../automation/api.ts";
import { type Column, DataTable } from "../components/DataTable.tsx";
import { EmptyState } from "../components/Pane.tsx";
import { formatCount } from "../format.ts";
import { baselineOf } from "../store/snapshots.ts";
import { compareProfiles, delta, describeChange, rootCalls } from "./compare.ts";
import { formatCost, formatNumber, type Metric } from "./metric.ts";
import { useSnapshots } from "./SnapshotList.tsx";
import { costColumn, METHOD_COLUMN, numberColumn } from "./tables.tsx";
import { countsCalls, DisplaySwitch, type ViewProps } from "./view.tsx";

function Verdict({ change, children }: { change: Change; children: ReactNode }): ReactNode {
  return <span className={["gain", "tone-muted", "tone-error"][Math.sign(delta(change)) + 1]}>{children}</span>;
}

function columnsOf(metric: Metric, counted: boolean): Column<MethodChange>[] {
  const verdict = (title: string, part: "self" | "total"): Column<MethodChange> =>
    numberColumn(
      title,
      (row) => row[part].after / (row[part].before || Number.MIN_VALUE),
      (_, row) => <Verdict change={row[part]}>{describeChange(row[part])}</Verdict>,
    );
  const counts: Column<MethodChange>[] = [
    numberColumn("Calls before", ({ calls }) => calls.before, formatNumber),
    numberColumn("Calls after", ({ calls }) => calls.after, formatNumber),
  ];
  return [
    METHOD_COLUMN,
    costColumn<MethodChange>("Self before", metric, ({ self }) => self.before),
    costColumn<MethodChange>("Self after", metric, ({ self }) => self.after),
    verdict("Self change", "self"),
    verdict("Total change", "total"),
    ...(counted ? counts : []),
  ].map((column) => ({ ...column, width: column.width && "92px" }));
}

export function CompareView({ profile, metric, toolbar, strip }: ViewProps): ReactNode {
  const baseline = useApp(baselineOf);
  const shownName = useApp((state) => state.shownSnapshot?.name ?? "This run");
  const snapshots = useSnapshots();
  const counted = countsCalls(profile) && countsCalls(baseline?.profile ?? profile);
  const perRootCall = useApp((state) => state.profilerDisplay.perRootCall) && counted;
  const columns = useMemo(() => columnsOf(metric, counted), [metric, counted]);
  const comparison = useMemo(
    () => baseline && compareProfiles(baseline.profile, profile, metric, perRootCall),
    [baseline, profile, metric, perRootCall],
  );

  if (snapshots.length === 0 && !baseline) {
    return (
      <EmptyState icon={GitCompareArrows}>
        What a change has gained shows here: save a snapshot, change the code, and reset the results or profile again.
      </EmptyState>
    );
  }
  return (
    <>
      {strip && counted && createPortal(<DisplaySwitch name="perRootCall">Per call of a root</DisplaySwitch>, strip)}
      <div className="strip">
        <select
          className="filter"
          aria-label="Compare with"
          value={baseline?.id ?? ""}
          onChange={({ target }) => app().attempt(() => app().compareWith(target.value))}
        >
          {!snapshots.some(({ id }) => id === baseline?.id) && (
            <option value={baseline?.id ?? ""}>{baseline?.name ?? "Choose a snapshot"}</option>
          )}
          {snapshots.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
        <ArrowRight aria-hidden className="tone-muted" />
        <span>{shownName}</span>
        {baseline && comparison && (
          <p role="note" aria-label="Overall change" className="clip">
            <strong>
              <Verdict change={comparison.whole}>{describeChange(comparison.whole)}</Verdict>
            </strong>
            : {formatCost(comparison.whole.before, metric)} before, {formatCost(comparison.whole.after, metric)} after
            {perRootCall && (
              <span className="tone-muted">
                , as averages of {formatNumber(rootCalls(baseline.profile))} and{" "}
                {formatCount(rootCalls(profile), "call")}
              </span>
            )}
          </p>
        )}
      </div>
      {comparison && <DataTable name="changes" columns={columns} rows={comparison.methods} toolbar={toolbar} dense />}
    </>
  );
}
