import { sum } from "d3-array";
import { Download, MemoryStick, Recycle } from "lucide-react";
import type { ReactNode } from "react";
import { Panel } from "react-resizable-panels";
import type { HeapStatus } from "../../protocol/index.ts";
import { app, useApp } from "../app-store.ts";
import { CommandButton, CommandTextButton } from "../components/buttons.tsx";
import { useThrottled } from "../components/hooks.ts";
import { EmptyState } from "../components/Pane.tsx";
import { Segments } from "../components/Segments.tsx";
import { Handle, Split } from "../components/Split.tsx";
import { formatBytes, formatCount, formatDuration } from "../format.ts";
import type { HeapView } from "../store/heap.ts";
import type { AppState } from "../store/state.ts";
import { ClassesView } from "./ClassesView.tsx";
import { type HeapHistory, totalOf } from "./history.ts";
import { RegionMap } from "./RegionMap.tsx";
import { CollectionsView, NativeMemoryView } from "./tables.tsx";
import { UseChart } from "./UseChart.tsx";
import "./heap.css";

const VIEWS: { value: HeapView; text: string }[] = [
  { value: "regions", text: "Regions" },
  { value: "classes", text: "Histogram" },
  { value: "collections", text: "Collections" },
  { value: "native", text: "Native memory" },
];

const selectHeap = ({ heap }: AppState): HeapHistory => heap;

export function HeapPanel({ toolbar }: { toolbar: HTMLElement | null }): ReactNode {
  const history = useThrottled(selectHeap, 100);
  const view = useApp((state) => state.heapView);
  const { status } = history;
  if (!status) {
    return (
      <EmptyState icon={MemoryStick} sampleId="leak">
        How the heap fills and is collected, which classes take the room and what keeps them alive shows here: press
        Run.
      </EmptyState>
    );
  }
  return (
    <>
      <div className="strip heap-strip">
        <Segments<HeapView> label="View" value={view} options={VIEWS} onChange={(chosen) => app().showHeap(chosen)} />
        <Summary status={status} />
        <fieldset className="button-row push" aria-label="Collect garbage">
          <span className="with-icon tone-muted" aria-hidden>
            <Recycle /> Collect
          </span>
          <CommandTextButton id="collectYoung">Young</CommandTextButton>
          <CommandTextButton id="collectMarking">Start a marking cycle</CommandTextButton>
          <CommandTextButton id="collectFull">Full</CommandTextButton>
          <CommandTextButton id="collectSoft">Full, clearing soft</CommandTextButton>
        </fieldset>
        <CommandButton id="dumpHeap" icon={Download}>
          Heap dump
        </CommandButton>
      </div>
      {view === "regions" && (
        <Split id="heap" orientation="horizontal">
          <Panel id="heap-regions" defaultSize="42%" minSize={380} className="column">
            <RegionMap status={status} regions={history.regions} />
          </Panel>
          <Handle between="the regions and the chart" />
          <Panel id="heap-chart" minSize={420} className="column">
            <UseChart history={history} status={status} />
          </Panel>
        </Split>
      )}
      {view === "classes" && <ClassesView toolbar={toolbar} />}
      {view === "collections" && <CollectionsView history={history} toolbar={toolbar} />}
      {view === "native" && <NativeMemoryView toolbar={toolbar} />}
    </>
  );
}

function Summary({ status: { use, maxBytes, collections } }: { status: HeapStatus }): ReactNode {
  const totals = Object.values(collections);
  const count = sum(totals, (each) => each.count);
  return (
    <span className="tone-muted clip">
      <strong>{formatBytes(totalOf(use))}</strong> of {formatBytes(maxBytes)} · {formatCount(count, "collection")}
      {count > 0 && ` in ${formatDuration(sum(totals, ({ pauseMs }) => pauseMs))}`}
    </span>
  );
}
