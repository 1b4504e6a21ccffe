import { type ReactNode, useEffect, useRef } from "react";
import { Panel, usePanelRef } from "react-resizable-panels";
import { useApp } from "../app-store.ts";
import { BytecodePanel } from "../bytecode/BytecodePanel.tsx";
import { Handle, Split } from "../components/Split.tsx";
import { FilesPanel } from "../files/FilesPanel.tsx";
import { DiagramPane } from "../lecture/DiagramPane.tsx";
import { SourcePanel } from "../source/SourcePanel.tsx";
import { StackPanel } from "../stack/StackPanel.tsx";
import { findingOf } from "../store/races.ts";
import { VariablesPanel } from "../variables/VariablesPanel.tsx";
import { BottomTabs } from "./BottomTabs.tsx";

/** The height in pixels that the panels with charts need. */
const ROOMY = 345;
/** The timeline and a failing schedule take less, as they are used with the source in view. */
const TIMELINE = 205;
const SCHEDULE = 280;
/** And that which the stack needs below a deadlock's cycle. */
const DEADLOCK = 270;

/** Makes a panel at least this high for as long as it needs that. */
function useRoom(needed: boolean, height: number): ReturnType<typeof usePanelRef> {
  const ref = usePanelRef();
  const raised = useRef<{ from: number; to: number }>(undefined);
  useEffect(() => {
    const panel = ref.current;
    if (!panel || !(needed || raised.current)) return;
    const size = panel.getSize().inPixels;
    // A size that the user has chosen since stays.
    const from = raised.current && Math.abs(size - raised.current.to) < 2 ? raised.current.from : size;
    const to = needed ? Math.max(from, height) : from;
    raised.current = to > from ? { from, to } : undefined;
    if (to !== size) panel.resize(to);
  }, [needed, height, ref]);
  return ref;
}

export function Layout(): ReactNode {
  const presenting = useApp((state) => state.presenting);
  const hasChart = useApp(({ bottomTab, consoleView }) =>
    bottomTab === "console"
      ? consoleView === "commands"
      : ["diagram", "tests", "events", "classes", "profiler", "heap", "compiler"].includes(bottomTab),
  );
  const hasDeadlock = useApp(({ pause }) => Boolean(pause?.deadlocks?.length));
  const hasTimeline = useApp(({ bottomTab }) => bottomTab === "timeline");
  const hasSchedule = useApp((state) => state.bottomTab === "races" && findingOf(state) !== undefined);
  const bottom = useRoom(hasChart || hasTimeline || hasSchedule, hasChart ? ROOMY : hasSchedule ? SCHEDULE : TIMELINE);
  const stack = useRoom(hasDeadlock, DEADLOCK);

  return (
    <Split id="rows" orientation="vertical">
      <Panel id="top" minSize={200}>
        <Split id="columns" orientation="horizontal" panelIds={presenting ? ["source", "diagram"] : undefined}>
          {!presenting && (
            <>
              <Panel id="files" defaultSize="13%" minSize={120} collapsible>
                <FilesPanel />
              </Panel>
              <Handle between="Files and Source" />
            </>
          )}
          <Panel id="source" minSize={240}>
            <SourcePanel />
          </Panel>
          {presenting && (
            <>
              <Handle between="Source and Diagram" />
              <Panel id="diagram" defaultSize="46%" minSize={200}>
                <DiagramPane />
              </Panel>
            </>
          )}
          {!presenting && (
            <>
              <Handle between="Source and Bytecode" />
              <Panel id="bytecode" defaultSize="21%" minSize={200} collapsible>
                <BytecodePanel />
              </Panel>
              <Handle between="Bytecode and the stack" />
              <Panel id="state" defaultSize="25%" minSize={200} collapsible>
                <Split id="state-rows" orientation="vertical">
                  <Panel id="stack" panelRef={stack} defaultSize="38%" minSize={80}>
                    <StackPanel />
                  </Panel>
                  <Handle between="the stack and Variables" />
                  <Panel id="variables" minSize={80}>
                    <VariablesPanel />
                  </Panel>
                </Split>
              </Panel>
            </>
          )}
        </Split>
      </Panel>
      <Handle between="the top panels and Console" />
      <Panel id="bottom" panelRef={bottom} defaultSize="26%" minSize={100}>
        <BottomTabs />
      </Panel>
    </Split>
  );
}
