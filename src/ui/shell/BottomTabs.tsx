import { Tabs } from "radix-ui";
import { type ReactNode, useState } from "react";
import { app, useApp } from "../app-store.ts";
import { BreakpointsPanel } from "../breakpoints/BreakpointsPanel.tsx";
import { ConsolePanel } from "../console/ConsolePanel.tsx";
import { ProblemsPanel } from "../problems/ProblemsPanel.tsx";
import type { BottomTab } from "../store/shell.ts";

export function BottomTabs(): ReactNode {
  const tab = useApp((state) => state.bottomTab);
  const problems = useApp(({ build }) => build?.result.diagnostics.length ?? 0);
  const broken = useApp(({ build }) => build?.result.success === false);
  const breakpoints = useApp((state) => state.breakpoints.length);
  const [toolbar, setToolbar] = useState<HTMLElement | null>(null);
  return (
    <Tabs.Root className="pane" value={tab} onValueChange={(value) => app().showTab(value as BottomTab)}>
      <div className="pane-header">
        <Tabs.List className="tabs" aria-label="Tools">
          <Tabs.Trigger value="console">Console</Tabs.Trigger>
          <Tabs.Trigger value="problems">
            Problems {problems > 0 && <span className={broken ? "tag error" : "tag"}>{problems}</span>}
          </Tabs.Trigger>
          <Tabs.Trigger value="breakpoints">
            Breakpoints {breakpoints > 0 && <span className="tag">{breakpoints}</span>}
          </Tabs.Trigger>
        </Tabs.List>
        <div className="pane-actions" ref={setToolbar} />
      </div>
      <Tabs.Content value="console" className="fill" data-panel="Console" tabIndex={-1}>
        <ConsolePanel toolbar={toolbar} />
      </Tabs.Content>
      <Tabs.Content value="problems" className="fill" data-panel="Problems" tabIndex={-1}>
        <ProblemsPanel toolbar={toolbar} />
      </Tabs.Content>
      <Tabs.Content value="breakpoints" className="fill" data-panel="Breakpoints" tabIndex={-1}>
        <BreakpointsPanel toolbar={toolbar} />
      </Tabs.Content>
    </Tabs.Root>
  );
}
