import { sum } from "d3-array";
import { MemoryStick, Recycle } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { Collection, NativeMemoryUse } from "../../protocol/index.ts";
import { useApp } from "../app-store.ts";
import { bytesColumn, numberColumn } from "../components/columns.ts";
import { type Column, DataTable } from "../components/DataTable.tsx";
import { EmptyState } from "../components/Pane.tsx";
import { Segments } from "../components/Segments.tsx";
import { formatBytes, formatCount } from "../format.ts";
import { isLive } from "../store/session.ts";
import { type HeapHistory, totalOf } from "./history.ts";
import { PAUSES, pauseOf } from "./words.ts";

type Toolbar = { toolbar: HTMLElement | null };

const COLLECTION_COLUMNS: Column<Collection>[] = [
  numberColumn("No.", "60px", ({ id }) => id, String),
  { title: "At (s)", width: "80px", numeric: true, text: ({ startMs }) => (startMs / 1000).toFixed(3) },
  {
    title: "Kind",
    width: "180px",
    text: (row) => PAUSES[pauseOf(row)].title,
    cell: (row) => (
      <>
        <span className={`pause ${pauseOf(row)}`} aria-hidden>
          {PAUSES[pauseOf(row)].sign}
        </span>{" "}
        {PAUSES[pauseOf(row)].title}
      </>
    ),
  },
  { title: "Cause", text: ({ cause }) => cause },
  { title: "Pause (ms)", width: "90px", numeric: true, text: ({ pauseMs }) => pauseMs.toFixed(1) },
  bytesColumn("Before", "90px", ({ before }) => totalOf(before)),
  bytesColumn("After", "90px", ({ after }) => totalOf(after)),
  bytesColumn("Survivor", "90px", ({ after }) => after.survivor),
  bytesColumn("Old", "90px", ({ after }) => after.old),
  bytesColumn("Humongous", "100px", ({ after }) => after.humongous),
  numberColumn("Classes unloaded", "130px", ({ unloadedClasses }) => unloadedClasses),
];

export function CollectionsView({ history, toolbar }: Toolbar & { history: HeapHistory }): ReactNode {
  const { collections, forgotten } = history;
  if (collections.length === 0)
    return <EmptyState icon={Recycle}>There has been no collection in this run.</EmptyState>;
  return (
    <>
      {forgotten > 0 && <p className="heap-caption tone-muted">{formatCount(forgotten, "older collection")} dropped</p>}
      <DataTable
        name="collections"
        columns={COLLECTION_COLUMNS}
        rows={collections}
        toolbar={toolbar}
        dense
        followEnd
        ticksOf={({ ticks }) => ticks}
      />
    </>
  );
}

interface NativeRow extends NativeMemoryUse {
  category: string;
}

type Scale = "summary" | "detail";

const SCALES: { value: Scale; text: string }[] = [
  { value: "summary", text: "Summary" },
  { value: "detail", text: "Detail" },
];

function nativeColumns(scale: Scale, totalBytes: number): Column<NativeRow>[] {
  const part: Column<NativeRow> = { title: "Part", width: "30%", text: ({ name }) => name };
  return [
    { title: "Category", width: "160px", text: ({ category }) => category },
    ...(scale === "detail" ? [part] : []),
    bytesColumn("Reserved", "110px", ({ reservedBytes }) => reservedBytes),
    bytesColumn("Committed", "110px", ({ committedBytes }) => committedBytes),
    {
      title: "Share of the committed (%)",
      text: ({ committedBytes }) => ((committedBytes / totalBytes) * 100).toFixed(1),
      cell: ({ committedBytes }) => (
        <span className="with-icon">
          <span className="portion" style={{ width: `${(committedBytes / totalBytes) * 85}%` }} />
          {((committedBytes / totalBytes) * 100).toFixed(1)}
        </span>
      ),
    },
  ];
}

export function NativeMemoryView({ toolbar }: Toolbar): ReactNode {
  const categories = useApp((state) => state.nativeMemory);
  const live = useApp(isLive);
  const [scale, setScale] = useState<Scale>("summary");
  const committed = sum(categories ?? [], ({ committedBytes }) => committedBytes);
  const columns = useMemo(() => nativeColumns(scale, committed), [scale, committed]);
  const rows = useMemo(
    () =>
      (categories ?? []).flatMap((category) =>
        (scale === "detail" ? category.details : [category]).map((use) => ({ ...use, category: category.name })),
      ),
    [categories, scale],
  );
  if (!categories) {
    return (
      !live && (
        <EmptyState icon={MemoryStick}>
          What the VM uses its memory for shows here while the program runs or is paused.
        </EmptyState>
      )
    );
  }
  return (
    <>
      <div className="strip">
        <Segments<Scale> label="Scale" value={scale} options={SCALES} onChange={setScale} />
        <span className="tone-muted">
          {formatBytes(committed)} committed, of {formatBytes(sum(categories, ({ reservedBytes }) => reservedBytes))}{" "}
          reserved
        </span>
      </div>
      <DataTable key={scale} name="native memory" columns={columns} rows={rows} toolbar={toolbar} dense />
    </>
  );
}
