import type { ReactNode } from "react";
import { Group, type Orientation, Panel, Separator, useDefaultLayout } from "react-resizable-panels";
import { BytecodePanel } from "../bytecode/BytecodePanel.tsx";
import { FilesPanel } from "../files/FilesPanel.tsx";
import { SourcePanel } from "../source/SourcePanel.tsx";
import { StackPanel } from "../stack/StackPanel.tsx";
import { localSettings } from "../store/preferences.ts";
import { VariablesPanel } from "../variables/VariablesPanel.tsx";
import { BottomTabs } from "./BottomTabs.tsx";

export function Layout(): ReactNode {
  return (
    <Split id="rows" orientation="vertical">
      <Panel id="top" minSize={200}>
        <Split id="columns" orientation="horizontal">
          <Panel id="files" defaultSize="13%" minSize={120} collapsible>
            <FilesPanel />
          </Panel>
          <Handle between="Files and Source" />
          <Panel id="source" minSize={240}>
            <SourcePanel />
          </Panel>
          <Handle between="Source and Bytecode" />
          <Panel id="bytecode" defaultSize="22%" minSize={200} collapsible>
            <BytecodePanel />
          </Panel>
          <Handle between="Bytecode and the stack" />
          <Panel id="state" defaultSize="23%" minSize={200} collapsible>
            <Split id="state-rows" orientation="vertical">
              <Panel id="stack" defaultSize="42%" minSize={80}>
                <StackPanel />
              </Panel>
              <Handle between="the stack and Variables" />
              <Panel id="variables" minSize={80}>
                <VariablesPanel />
              </Panel>
            </Split>
          </Panel>
        </Split>
      </Panel>
      <Handle between="the top panels and Console" />
      <Panel id="bottom" defaultSize="26%" minSize={100}>
        <BottomTabs />
      </Panel>
    </Split>
  );
}

/** Remembers its sizes in this browser. */
function Split({
  id,
  orientation,
  children,
}: {
  id: string;
  orientation: Orientation;
  children: ReactNode;
}): ReactNode {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: `vitrine-${id}`,
    storage: localSettings,
    onlySaveAfterUserInteractions: true,
  });
  return (
    <Group orientation={orientation} defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      {children}
    </Group>
  );
}

function Handle({ between }: { between: string }): ReactNode {
  return <Separator className="handle" aria-label={`Resize ${between}`} />;
}
