import { sum } from "d3-array";
import { ChartNoAxesColumn, RefreshCw } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { createPortal } from "react-dom";
import { Panel } from "react-resizable-panels";
import { app, useApp } from "../app-store.ts";
import { CommandButton } from "../components/buttons.tsx";
import { bytesColumn, numberColumn } from "../components/columns.ts";
import { type Column, DataTable } from "../components/DataTable.tsx";
import { JdkSwitch } from "../components/JdkSwitch.tsx";
import { EmptyState } from "../components/Pane.tsx";
import { Handle, Split } from "../components/Split.tsx";
import { formatBytes, formatCount, formatDuration, withoutPackage } from "../format.ts";
import { usePreferences } from "../store/preferences.ts";
import { isLive } from "../store/session.ts";
import { type ClassRow, classRows, withoutLibrary } from "./growth.ts";
import { Instances } from "./Instances.tsx";

function growthColumn(title: string, part: "count" | "bytes", show: (size: number) => string): Column<ClassRow> {
  const of = ({ growth }: ClassRow): number => growth?.[part] ?? 0;
  return {
    ...numberColumn(title, part === "count" ? "76px" : "92px", of),
    cell: (row) =>
      of(row) !== 0 && (
        <span className={of(row) > 0 ? "grown" : "tone-muted"}>
          {of(row) > 0 ? "+" : "−"}
          {show(Math.abs(of(row)))}
        </span>
      ),
  };
}

function ClassName({ row }: { row: ClassRow }): ReactNode {
  const live = useApp(isLive);
  const isChosen = useApp(({ instances }) => instances?.type.id === row.id);
  const simple = withoutPackage(row.name);
  const name = (
    <>
      {simple} <span className="tone-muted">{row.name.slice(0, -simple.length).slice(0, -1)}</span>
    </>
  );
  if (!live) return <span className="code">{name}</span>;
  return (
    <button
      type="button"
      className="link code"
      aria-current={isChosen}
      onClick={() => app().attempt(() => app().showInstances(row))}
    >
      {name}
    </button>
  );
}

const COLUMNS: Column<ClassRow>[] = [
  { title: "Class", text: ({ name }) => name, cell: (row) => <ClassName row={row} /> },
  numberColumn("Reachable", "78px", ({ count }) => count),
  growthColumn("Change", "count", (count) => count.toLocaleString("en")),
  bytesColumn("Size", "76px", ({ bytes }) => bytes),
  { ...growthColumn("Growth", "bytes", formatBytes), unit: "bytes" },
  numberColumn("Garbage", "70px", ({ garbage }) => garbage),
];

export function ClassesView({ toolbar }: { toolbar: HTMLElement | null }): ReactNode {
  const histogram = useApp((state) => state.histogram);
  const earlier = useApp((state) => state.earlierHistogram);
  const instances = useApp((state) => state.instances);
  const live = useApp(isLive);
  const showJdk = usePreferences((preferences) => preferences.showJdk);
  const all = useMemo(() => (histogram ? classRows(histogram, earlier) : []), [histogram, earlier]);
  const rows = useMemo(() => (showJdk ? all : withoutLibrary(all)), [all, showJdk]);
  if (!histogram) {
    return (
      <EmptyState icon={ChartNoAxesColumn}>
        {live ? "Counting…" : "The instances of each class are counted here while the program runs or is paused."}
      </EmptyState>
    );
  }

  const tools = (
    <div className="with-icon first">
      <JdkSwitch what="classes" checked={showJdk} onChange={(on) => usePreferences.setState({ showJdk: on })} />
    </div>
  );
  const objects = sum(all, ({ count }) => count);
  const bytes = sum(all, (row) => row.bytes);
  return (
    <Split id="histogram" orientation="horizontal">
      {toolbar && createPortal(tools, toolbar)}
      <Panel id="histogram-table" minSize={520} className="column">
        <div className="strip">
          <span className="tone-muted clip">
            {formatCount(objects, "reachable object")}, {formatBytes(bytes)}, at {formatDuration(histogram.atMs)}.{" "}
            {earlier ? `Growth since ${formatDuration(earlier.atMs)}.` : live && "Take another to see what grows."}
          </span>
          <CommandButton id="histogram" icon={RefreshCw} className="push">
            Take
          </CommandButton>
        </div>
        <DataTable name="histogram" columns={COLUMNS} rows={rows} toolbar={toolbar} dense />
      </Panel>
      {instances && (
        <>
          <Handle between="the histogram and the instances" />
          <Panel id="histogram-instances" defaultSize="53%" minSize={420}>
            <Instances key={instances.type.id} {...instances} />
          </Panel>
        </>
      )}
    </Split>
  );
}
