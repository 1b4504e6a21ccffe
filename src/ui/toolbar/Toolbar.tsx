import {
  ArrowDownToDot,
  ArrowUpFromDot,
  Bug,
  FastForward,
  Gauge,
  Pause,
  Play,
  RedoDot,
  RotateCcw,
  Search,
  Share2,
  SlidersHorizontal,
  Square,
  UndoDot,
  Unplug,
} from "lucide-react";
import type { ReactNode } from "react";
import { useApp } from "../app-store.ts";
import { useCommand } from "../commands/hooks.ts";
import { CommandButton } from "../components/buttons.tsx";
import { StressControl } from "../events/StressControl.tsx";
import { withoutPackage } from "../format.ts";
import { HotSwapButton } from "../hotswap/HotSwapButton.tsx";
import { mainClassOf } from "../store/main-class.ts";
import { SamplesMenu, SettingsMenu, WorkspaceMenu } from "./menus.tsx";
import "./toolbar.css";

export function Toolbar(): ReactNode {
  const mainClass = useApp(mainClassOf);
  const { shortcut } = useCommand("palette");
  return (
    <header className="toolbar">
      <div className="toolbar-side">
        <h1>
          <img src="icon.svg" alt="" width={22} height={22} />
          Vitrine
        </h1>
        <WorkspaceMenu />
        <SamplesMenu />
      </div>
      <RunControls />
      <StressControl />
      <div className="toolbar-side end">
        <CommandButton id="configure" icon={SlidersHorizontal}>
          {mainClass ? withoutPackage(mainClass) : "Configure"}
        </CommandButton>
        <CommandButton id="share" icon={Share2} className="share-button">
          Share
        </CommandButton>
        <CommandButton id="palette" icon={Search}>
          <kbd>{shortcut}</kbd>
        </CommandButton>
        <SettingsMenu />
      </div>
    </header>
  );
}

export function RunControls({ compact }: { compact?: boolean }): ReactNode {
  const idle = useApp((state) => state.phase === "idle");
  const profiling = useApp((state) => state.profiling);
  return (
    <fieldset className="toolbar-controls" aria-label="Run and debug">
      <CommandButton id="run" icon={Play} className="go">
        Run
      </CommandButton>
      {/* One button, so that the focus and the pointer stay on it from the first pause to the last. */}
      <CommandButton id={idle ? "debug" : "resume"} icon={idle ? Bug : FastForward} className="primary">
        {idle ? "Debug" : "Resume"}
      </CommandButton>
      {!compact && <CommandButton id={profiling ? "stopProfiling" : "profile"} icon={profiling ? Unplug : Gauge} />}
      <CommandButton id="pause" icon={Pause} className="plain">
        Pause
      </CommandButton>
      <hr />
      <CommandButton id="stepBack" icon={UndoDot} className="step">
        Back
      </CommandButton>
      <CommandButton id="stepOver" icon={RedoDot} className="step">
        Over
      </CommandButton>
      <CommandButton id="stepInto" icon={ArrowDownToDot} className="step">
        Into
      </CommandButton>
      <CommandButton id="stepOut" icon={ArrowUpFromDot} className="step">
        Out
      </CommandButton>
      <hr />
      {!compact && <HotSwapButton />}
      <CommandButton id="restart" icon={RotateCcw} />
      <CommandButton id="stop" icon={Square} className="halt">
        Stop
      </CommandButton>
    </fieldset>
  );
}
