import {
  ChartLine,
  Circle,
  CircleAlert,
  CircleCheck,
  History,
  Keyboard,
  LoaderCircle,
  type LucideIcon,
  Pause,
  Play,
} from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import { app, useApp } from "../app-store.ts";
import { useCommand } from "../commands/hooks.ts";
import { formatBytes, formatCount } from "../format.ts";
import { releaseInUse } from "../store/release.ts";
import { describeProgress, type Summary, summarize } from "./summary.ts";
import "./status.css";

const ICONS: Record<Summary["look"], LucideIcon> = {
  ready: Circle,
  busy: LoaderCircle,
  running: Play,
  paused: Pause,
  input: Keyboard,
  done: CircleCheck,
  error: CircleAlert,
};

export function StatusBar(): ReactNode {
  const offline = useApp((state) => state.offline);
  const embedded = useApp((state) => state.embedded);
  return (
    <footer className="status-bar">
      <RunState />
      <Past />
      {!embedded && <Counters />}
      <span className="push" />
      <Progress />
      {!embedded && <Cursor />}
      {!embedded && <SaveState />}
      {offline && <span className="status-item">Works offline</span>}
      <Release />
      <button type="button" className="status-item" onClick={() => app().showDialog({ kind: "about" })}>
        Licences
      </button>
    </footer>
  );
}

function RunState(): ReactNode {
  const { look, text } = useApp(useShallow(summarize));
  const Icon = ICONS[look];
  function showPause(): void {
    const { pause, showPause } = app();
    if (pause) void showPause(pause);
  }
  const content = (
    <>
      <Icon aria-hidden />
      {text}
    </>
  );
  return (
    <div role="status" aria-label="Program" className={`run-state ${look}`}>
      {look === "paused" ? (
        <button type="button" className="status-item" title="Show where it paused" onClick={showPause}>
          {content}
        </button>
      ) : (
        <span className="status-item">{content}</span>
      )}
    </div>
  );
}

function Release(): ReactNode {
  const release = useApp(releaseInUse);
  const reason = useApp(({ run, need }) => (!run.release && need?.release === release ? need.reason : ""));
  const configure = useCommand("configure");
  return (
    <button
      type="button"
      className="status-item"
      title={`${reason} Choose the release…`.trim()}
      onClick={configure.run}
    >
      Java {release}
    </button>
  );
}

function Past(): ReactNode {
  const { title, enabled, run } = useCommand("goToPresent");
  const done = useApp(({ journey }) => journey?.done);
  if (done !== undefined) {
    return (
      <span className="status-item">
        <progress aria-label="The way to that moment" value={done} />
      </span>
    );
  }
  if (!enabled) return null;
  return (
    <button type="button" className="status-item in-past" title={title} onClick={run}>
      <History aria-hidden />
      In the past
    </button>
  );
}

function Counters(): ReactNode {
  const counters = useApp((state) => state.counters);
  if (!counters) return null;
  return (
    <>
      <span className="status-item" title="Live threads, with the JDK's own">
        {formatCount(counters.threads, "thread")}
      </span>
      <span className="status-item" title="Loaded classes, with the JDK's own">
        {formatCount(counters.classesLoaded, "class", "classes")}
      </span>
      <button type="button" className="status-item" onClick={() => app().showHeap("regions")}>
        <ChartLine aria-hidden />
        {formatBytes(counters.heapUsedBytes)} heap
      </button>
    </>
  );
}

function Progress(): ReactNode {
  const vm = useApp((state) => state.vmProgress);
  const javac = useApp((state) => state.javacProgress);
  const progress = vm ?? javac;
  if (!progress) return null;
  const text = describeProgress(progress, vm ? "the VM" : "javac");
  return (
    <span className="status-item">
      {text}
      {progress.bytes ? (
        <progress aria-label={text} value={progress.bytes.done} max={progress.bytes.total} />
      ) : (
        <LoaderCircle role="progressbar" aria-label={text} />
      )}
    </span>
  );
}

function Cursor(): ReactNode {
  const { line, column } = useApp((state) => state.cursor);
  const open = useApp(({ files, view }) => typeof files.get(view.active ?? "") === "string");
  return open && <span className="status-item">{`Ln ${line}, Col ${column}`}</span>;
}

function SaveState(): ReactNode {
  const state = useApp(({ saving }) => saving.state);
  if (state === "scratch") {
    return (
      <span className="status-item save-state" title="This workspace lasts as long as the tab">
        Scratch
      </span>
    );
  }
  const fine = state === "saved" || state === "saving";
  return (
    <span
      className={fine ? "status-item save-state" : "status-item tone-error"}
      title="The workspace is kept in this browser"
    >
      {state === "saved" ? "Saved" : fine ? "Saving" : "Not saved"}
    </span>
  );
}
