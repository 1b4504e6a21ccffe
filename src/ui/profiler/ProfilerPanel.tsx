import { Gauge, Share as ShareIcon } from "lucide-react";
import { DropdownMenu as Menu } from "radix-ui";
import { type ReactNode, useState } from "react";
import { createPortal } from "react-dom";
import { Panel } from "react-resizable-panels";
import type { Format } from "../../profile/export.ts";
import { app, useApp } from "../app-store.ts";
import { EmptyState } from "../components/Pane.tsx";
import { Segments } from "../components/Segments.tsx";
import { Handle, Split } from "../components/Split.tsx";
import type { ProfilerView } from "../store/profiler.ts";
import { shownProfile } from "../store/snapshots.ts";
import { CompareView } from "./CompareView.tsx";
import { FlameView } from "./flame/FlameView.tsx";
import { GraphView } from "./graph/GraphView.tsx";
import { MethodDetails } from "./MethodDetails.tsx";
import { METRICS, type MetricName } from "./metric.ts";
import { Sidebar } from "./Sidebar.tsx";
import { TreeView } from "./TreeView.tsx";
import { HotMethods, Markers } from "./tables.tsx";
import type { ViewProps } from "./view.tsx";
import "./profiler.css";

const VIEWS: { value: ProfilerView; text: string; Content(props: ViewProps): ReactNode }[] = [
  { value: "graph", text: "Call graph", Content: GraphView },
  { value: "flame", text: "Flame graph", Content: FlameView },
  { value: "tree", text: "Call tree", Content: (props) => <TreeView {...props} inverted={false} /> },
  { value: "inverted", text: "Inverted tree", Content: (props) => <TreeView {...props} inverted /> },
  { value: "hot", text: "Hot methods", Content: HotMethods },
  { value: "markers", text: "Markers", Content: Markers },
  { value: "compare", text: "Compare", Content: CompareView },
];

const CLOCKS: { value: MetricName; text: string; title: string }[] = [
  { value: "time", text: "Time", title: "Wall time, without the probes' own cost" },
  { value: "ticks", text: "Ticks", title: "Method entries and loop rounds: exact, and the same on every run" },
];

const EXPORTS: Record<Format, string> = {
  json: "Vitrine snapshot",
  speedscope: "speedscope",
  trace: "Chrome trace",
  collapsed: "Collapsed stacks",
};

export function ProfilerPanel({ toolbar }: { toolbar: HTMLElement | null }): ReactNode {
  return (
    <Split id="profiler" orientation="horizontal">
      <Panel id="profiler-sidebar" defaultSize={228} minSize={200} maxSize="40%">
        <Sidebar />
      </Panel>
      <Handle between="the roots and the results" />
      <Panel id="profiler-results" className="column">
        <Results toolbar={toolbar} />
      </Panel>
    </Split>
  );
}

function Results({ toolbar }: { toolbar: HTMLElement | null }): ReactNode {
  const profile = useApp(shownProfile);
  const display = useApp((state) => state.profilerDisplay);
  const selected = useApp((state) => state.selectedMethod);
  const profiling = useApp((state) => state.profiling);
  const hasGraph = useApp(({ shownSnapshot }) => !shownSnapshot && profile?.settings.scheme !== "sample");
  const [strip, setStrip] = useState<HTMLElement | null>(null);

  if (!profile) {
    return (
      <EmptyState icon={Gauge} sampleId="spelling">
        {profiling
          ? "Starting to profile…"
          : "Where the time goes shows here, call by call: press Profile, or right-click a method in the editor."}
      </EmptyState>
    );
  }

  const absent = { graph: !hasGraph, markers: profile.markers.length + profile.stopwatches.length === 0 };
  const views = VIEWS.filter(({ value }) => !(value === "graph" || value === "markers") || !absent[value]);
  const { value: view, Content } = views.find(({ value }) => value === display.view) ?? views[0];
  const metric = METRICS[display.metric];
  const tools = (
    <div className="with-icon first">
      <Segments
        label="Clock"
        value={display.metric}
        options={CLOCKS}
        onChange={(metric) => app().displayProfile({ metric })}
      />
      <ExportMenu />
    </div>
  );
  return (
    <>
      {toolbar && createPortal(tools, toolbar)}
      <div className="strip">
        <Segments label="View" value={view} options={views} onChange={(view) => app().displayProfile({ view })} />
        <div className="view-tools push" ref={setStrip} />
      </div>
      <div className="profiler-results">
        <div className="profiler-view">
          {profile.methods.length > 0 || view === "graph" ? (
            <Content profile={profile} metric={metric} toolbar={toolbar} strip={strip} />
          ) : (
            <EmptyState icon={Gauge}>No root has {profiling ? "run yet" : "run"}, so nothing is measured.</EmptyState>
          )}
        </div>
        {selected && <MethodDetails method={selected} profile={profile} metric={metric} />}
      </div>
    </>
  );
}

function ExportMenu(): ReactNode {
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className="tool-button">
        <ShareIcon aria-hidden />
        Export
      </Menu.Trigger>
      <Menu.Content className="menu" align="end" sideOffset={4} collisionPadding={8}>
        {Object.entries(EXPORTS).map(([format, title]) => (
          <Menu.Item
            key={format}
            className="menu-item"
            onSelect={() => app().attempt(() => app().exportShownProfile(format as Format))}
          >
            {title}
          </Menu.Item>
        ))}
      </Menu.Content>
    </Menu.Root>
  );
}
