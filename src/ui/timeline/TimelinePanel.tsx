import { zoomIdentity } from "d3-zoom";
import { ArrowDownToDot, ArrowUpFromDot, History, Rewind, SkipBack, SkipForward } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { createPortal } from "react-dom";
import type { RecordingStatus } from "../../protocol/index.ts";
import { useApp } from "../app-store.ts";
import { CommandButton } from "../components/buttons.tsx";
import { useSize } from "../components/hooks.ts";
import { JdkSwitch } from "../components/JdkSwitch.tsx";
import { EmptyState } from "../components/Pane.tsx";
import { ZoomButtons } from "../components/zoom.tsx";
import { formatBytes, formatCount } from "../format.ts";
import { usePreferences } from "../store/preferences.ts";
import { useMarks, useThreadLanes, useTimeScale } from "./hooks.ts";
import { MARKS, type Mark, marksInView } from "./marks.ts";
import { Track } from "./Track.tsx";
import "./timeline.css";

export function TimelinePanel({ toolbar }: { toolbar: HTMLElement | null }): ReactNode {
  const recording = useApp((state) => state.recording);
  const showJdk = usePreferences((preferences) => preferences.showJdk);
  if (!recording) {
    return (
      <EmptyState icon={History} sampleId="parcels">
        A debug run is recorded here, and you can go back to any moment of it: press Debug.
      </EmptyState>
    );
  }
  const jdk = (
    <JdkSwitch what="threads" checked={showJdk} onChange={(on) => usePreferences.setState({ showJdk: on })} />
  );
  return (
    <>
      {toolbar && createPortal(jdk, toolbar)}
      <Recording recording={recording} showJdk={showJdk} />
    </>
  );
}

function Recording({ recording, showJdk }: { recording: RecordingStatus; showJdk: boolean }): ReactNode {
  const [plot, setPlot] = useState<HTMLDivElement | null>(null);
  const { width } = useSize(plot);
  const all = useMarks();
  const { x, edges, zoom } = useTimeScale(plot, width, recording, all);
  const marks = useMemo(() => marksInView(all, edges), [all, edges]);
  const threads = useThreadLanes(edges, showJdk);
  const { count, bytes } = recording.checkpoints;
  return (
    <figure className="recording" aria-label="Recording">
      <div className="strip">
        <fieldset className="button-row" aria-label="Travel">
          <CommandButton id="goToStart" icon={SkipBack} />
          <CommandButton id="runBack" icon={Rewind}>
            Run back
          </CommandButton>
          <CommandButton id="stepBackInto" icon={ArrowDownToDot}>
            Back into
          </CommandButton>
          <CommandButton id="stepBackOut" icon={ArrowUpFromDot}>
            Back out
          </CommandButton>
          <CommandButton id="goToPresent" icon={SkipForward}>
            Present
          </CommandButton>
        </fieldset>
        <Legend marks={marks} />
        <span className="tone-muted small push checkpoints">
          {formatCount(count, "checkpoint")} in {formatBytes(bytes)}
        </span>
        <ZoomButtons zoom={zoom} step={2} whole="recording" onReset={() => zoom.moveTo(zoomIdentity)} />
      </div>
      <Track ref={setPlot} {...{ recording, x, width, marks, threads }} />
    </figure>
  );
}

function Legend({ marks }: { marks: Mark[] }): ReactNode {
  const present = new Set<string>(marks.map(({ kind }) => kind));
  return (
    <ul className="legend" aria-label="Legend">
      {Object.entries(MARKS)
        .filter(([kind]) => present.has(kind))
        .map(([kind, { title, sign, colour }]) => (
          <li key={kind} style={{ color: `var(${colour})` }}>
            {sign} {title}
          </li>
        ))}
    </ul>
  );
}
