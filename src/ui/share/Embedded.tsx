import { ExternalLink } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Panel } from "react-resizable-panels";
import { CommandButton } from "../components/buttons.tsx";
import { useSize } from "../components/hooks.ts";
import { Handle, Split } from "../components/Split.tsx";
import { BottomTabs } from "../shell/BottomTabs.tsx";
import { SourcePanel } from "../source/SourcePanel.tsx";
import { StackPanel } from "../stack/StackPanel.tsx";
import { RunControls } from "../toolbar/Toolbar.tsx";
import { VariablesPanel } from "../variables/VariablesPanel.tsx";
import "./share.css";

/** In a narrower frame, Variables goes below the source, and the stack is left out. */
const NARROW = 560;

export function EmbeddedToolbar(): ReactNode {
  return (
    <header className="toolbar">
      <h1 className="visually-hidden">Vitrine</h1>
      <RunControls compact />
      <CommandButton id="openInFull" icon={ExternalLink} className="push open-in-full">
        Open in Vitrine
      </CommandButton>
    </header>
  );
}

export function EmbeddedLayout(): ReactNode {
  const [first] = useState(innerWidth);
  const narrow = (useSize(document.body).width || first) < NARROW;
  return (
    <Split id="embedded-rows" orientation="vertical">
      <Panel id="top" minSize={120}>
        <Split key={`${narrow}`} id={`embedded-${narrow}`} orientation={narrow ? "vertical" : "horizontal"}>
          <Panel id="source" minSize="30%">
            <SourcePanel />
          </Panel>
          <Handle between="Source and Variables" />
          <Panel id="state" defaultSize="37%" minSize="20%" collapsible>
            {narrow ? (
              <VariablesPanel />
            ) : (
              <Split id="embedded-state" orientation="vertical">
                <Panel id="stack" defaultSize="36%" minSize={60}>
                  <StackPanel />
                </Panel>
                <Handle between="the stack and Variables" />
                <Panel id="variables" minSize={80}>
                  <VariablesPanel />
                </Panel>
              </Split>
            )}
          </Panel>
        </Split>
      </Panel>
      <Handle between="the top panels and Console" />
      <Panel id="bottom" defaultSize="32%" minSize={70}>
        <BottomTabs only={["console", "timeline", "diagram"]} />
      </Panel>
    </Split>
  );
}
