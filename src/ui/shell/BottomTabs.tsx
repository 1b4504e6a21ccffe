import { Maximize2, Minimize2 } from "lucide-react";
import { Tabs } from "radix-ui";
import { type ReactNode, useEffect, useState } from "react";
import { app, useApp } from "../app-store.ts";
import { BreakpointsPanel } from "../breakpoints/BreakpointsPanel.tsx";
import { ClassesPanel } from "../classes/ClassesPanel.tsx";
import { CompilerPanel } from "../compiler/CompilerPanel.tsx";
import { CommandButton } from "../components/buttons.tsx";
import { useSize } from "../components/hooks.ts";
import { scrollTo } from "../components/scroll-to.ts";
import { ConsolePanel } from "../console/ConsolePanel.tsx";
import { DiagramPanel } from "../diagram/DiagramPanel.tsx";
import { EventsPanel } from "../events/EventsPanel.tsx";
import { FramePopsPanel } from "../frame-pops/FramePopsPanel.tsx";
import { HeapPanel } from "../heap/HeapPanel.tsx";
import { HotSwapPanel } from "../hotswap/HotSwapPanel.tsx";
import { ProblemsPanel } from "../problems/ProblemsPanel.tsx";
import { ProfilerPanel } from "../profiler/ProfilerPanel.tsx";
import { RacesPanel } from "../races/RacesPanel.tsx";
import { hasTestRunner } from "../store/project.ts";
import { inPast } from "../store/recording.ts";
import type { BottomTab } from "../store/shell.ts";
import type { AppState } from "../store/state.ts";
import { TestsPanel } from "../testing/TestsPanel.tsx";
import { TimelinePanel } from "../timeline/TimelinePanel.tsx";
import type { PanelName } from "./focus.ts";

interface Tab {
  id: BottomTab;
  name: PanelName;
  Content(props: { toolbar: HTMLElement | null }): ReactNode;
  count?(state: AppState): number;
  alarming?(state: AppState): boolean;
  /** What it shows that does not go back in time, with its verb. */
  timeless?: string;
}

const TABS: Tab[] = [
  { id: "console", name: "Console", Content: ConsolePanel },
  { id: "timeline", name: "Timeline", Content: TimelinePanel },
  { id: "diagram", name: "Diagram", Content: DiagramPanel },
  {
    id: "problems",
    name: "Problems",
    Content: ProblemsPanel,
    count: ({ build, projectProblems }) => (build?.result.diagnostics.length ?? 0) + projectProblems.length,
    alarming: ({ build }) => build?.result.success === false || build?.result.withoutTests === true,
  },
  {
    id: "tests",
    name: "Tests",
    timeless: "The results cover",
    Content: TestsPanel,
    count: ({ testRun }) => [...(testRun?.results.values() ?? [])].filter(({ status }) => status === "failed").length,
    alarming: () => true,
  },
  { id: "breakpoints", name: "Breakpoints", Content: BreakpointsPanel, count: (state) => state.breakpoints.length },
  {
    id: "framePops",
    name: "Frame pops",
    Content: FramePopsPanel,
    count: ({ frameWatches, framePops }) => frameWatches.length + framePops.length,
  },
  { id: "events", name: "Events", Content: EventsPanel, timeless: "The counts cover" },
  { id: "classes", name: "Classes", Content: ClassesPanel, timeless: "The chart covers" },
  { id: "profiler", name: "Profiler", Content: ProfilerPanel, timeless: "The profile covers" },
  { id: "hotSwap", name: "HotSwap", Content: HotSwapPanel, count: ({ versions }) => Math.max(0, versions.length - 1) },
  { id: "heap", name: "Heap", Content: HeapPanel, timeless: "The chart covers" },
  { id: "compiler", name: "Compiler", Content: CompilerPanel, timeless: "This covers" },
  { id: "races", name: "Races", Content: RacesPanel },
];

/** With `only`, any other tab is listed just while it is open. */
export function BottomTabs({ only }: { only?: BottomTab[] }): ReactNode {
  const shown = useApp((state) => state.bottomTab);
  const enlarged = useApp((state) => state.enlarged);
  const hasTests = useApp(hasTestRunner);
  const isOffered = (id: BottomTab): boolean => (id === "tests" ? hasTests : !only || only.includes(id));
  const past = useApp(inPast);
  const [toolbar, setToolbar] = useState<HTMLElement | null>(null);
  const [list, setList] = useState<HTMLElement | null>(null);
  const { width } = useSize(list);
  // In a narrow window the tabs scroll, and the open one's tools take room from them.
  useEffect(() => {
    scrollTo(list, list?.querySelector("[aria-selected=true]"));
  }, [list, shown, width]);
  return (
    <Tabs.Root
      className={enlarged ? "pane enlarged" : "pane"}
      value={shown}
      onValueChange={(value) => app().showTab(value as BottomTab)}
    >
      <div className="pane-header">
        <Tabs.List className="tabs" aria-label="Tools" ref={setList}>
          {TABS.filter(({ id }) => id === shown || isOffered(id)).map((tab) => (
            <Tabs.Trigger key={tab.id} value={tab.id}>
              {tab.name} <Count {...tab} />
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <div className="pane-actions" ref={setToolbar} />
        <div className="pane-actions last">
          <CommandButton id={enlarged ? "restore" : "enlarge"} icon={enlarged ? Minimize2 : Maximize2} />
        </div>
      </div>
      {TABS.map(({ id, name, Content, timeless }) => (
        <Tabs.Content key={id} value={id} className="fill" data-panel={name} tabIndex={-1}>
          <Content toolbar={toolbar} />
          {past && timeless && <p className="source-note">{timeless} the whole recording, beyond this moment too.</p>}
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}

function Count(tab: Tab): ReactNode {
  const count = useApp((state) => tab.count?.(state) ?? 0);
  const alarming = useApp((state) => tab.alarming?.(state));
  return count > 0 && <span className={alarming ? "tag error" : "tag"}>{count}</span>;
}
