import { Boxes, X } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { createPortal } from "react-dom";
import { Panel } from "react-resizable-panels";
import { app, useApp } from "../app-store.ts";
import { ToolButton } from "../components/buttons.tsx";
import { CodeLink, useHasCode } from "../components/CodeLink.tsx";
import { type Column, DataTable } from "../components/DataTable.tsx";
import { useThrottled } from "../components/hooks.ts";
import { JdkSwitch } from "../components/JdkSwitch.tsx";
import { EmptyState } from "../components/Pane.tsx";
import { Handle, Split } from "../components/Split.tsx";
import { formatBytes, formatCount, formatDuration } from "../format.ts";
import { usePreferences } from "../store/preferences.ts";
import type { AppState } from "../store/state.ts";
import { MomentButton } from "../timeline/MomentButton.tsx";
import type { ClassHistory, ClassRecord } from "./history.ts";
import { Timeline } from "./Timeline.tsx";
import "./classes.css";

const COLUMNS: Column<ClassRecord>[] = [
  {
    title: "Class",
    text: ({ name }) => name,
    cell: ({ id, name, ticks }) => (
      <div className="with-icon">
        <button type="button" className="link code clip" title={name} onClick={() => app().selectClass(id)}>
          {name}
        </button>
        <MomentButton what="this load" to={ticks === undefined ? undefined : { ticks }} inProgram />
      </div>
    ),
  },
  { title: "Loader", width: "15%", text: ({ loader }) => loader.name },
  { title: "Origin", width: "17%", text: ({ origin = "" }) => origin },
  {
    title: "Phase",
    width: "76px",
    text: ({ boot, unloadedAtMs }) => (unloadedAtMs !== undefined ? "unloaded" : boot ? "boot" : "run"),
  },
  { title: "Bytes", width: "70px", numeric: true, text: ({ size }) => `${size}` },
  { title: "At (ms)", width: "80px", numeric: true, text: ({ atMs }) => atMs.toFixed(1) },
];

const selectHistory = ({ classHistory }: AppState): ClassHistory => classHistory;

export function ClassesPanel({ toolbar }: { toolbar: HTMLElement | null }): ReactNode {
  const history = useThrottled(selectHistory, 300);
  const selectedId = useApp((state) => state.selectedClass);
  const selected = history.classes.find(({ id }) => id === selectedId);
  const showJdk = usePreferences((preferences) => preferences.showJdk) || Boolean(selected?.library);
  const rows = useMemo(() => {
    const own = history.classes.filter(({ library }) => !library);
    return showJdk ? [...own, ...history.classes.filter(({ library }) => library)] : own;
  }, [history.classes, showJdk]);

  if (history.classes.length === 0) {
    return (
      <EmptyState icon={Boxes} sampleId="loading">
        When each class is loaded and initialized, by whom and why, shows here: press Run.
      </EmptyState>
    );
  }

  function setShowJdk(on: boolean): void {
    usePreferences.setState({ showJdk: on });
    if (!on && selected?.library) app().selectClass(undefined);
  }
  const { classes, spans } = history.dropped;
  const tools = (
    <div className="with-icon first">
      <span className="tone-muted small">
        {rows.length.toLocaleString("en")} of {formatCount(history.classes.length + classes, "class", "classes")}
        {spans > 0 && ` · ${formatCount(spans, "mark")} dropped`}
      </span>
      <JdkSwitch what="classes" checked={showJdk} onChange={setShowJdk} />
    </div>
  );
  return (
    <Split id="classes" orientation="horizontal">
      {toolbar && createPortal(tools, toolbar)}
      <Panel id="class-timeline" defaultSize="52%" minSize={420} className="column">
        <Timeline history={history} showJdk={showJdk} selectedClass={selectedId} />
      </Panel>
      <Handle between="the timeline and the table" />
      <Panel id="class-table" minSize={320} className="column">
        <DataTable
          name="classes"
          columns={COLUMNS}
          rows={rows}
          toolbar={toolbar}
          dense
          ticksOf={({ ticks }) => ticks}
        />
        {selected && <Details type={selected} showJdk={showJdk} />}
      </Panel>
    </Split>
  );
}

function Details({ type, showJdk }: { type: ClassRecord; showJdk: boolean }): ReactNode {
  const { name, loader, origin, size, thread, boot, redefinitions, unloadedAtMs, stackTruncated } = type;
  // The user's own line is the cause. The dozen frames of the class loader above it only carry it out.
  const own = type.stack.filter(({ library }) => !library);
  const stack = showJdk || own.length === 0 ? type.stack : own;
  const hasSource = useHasCode(name);
  return (
    <section className="class-details" aria-label="Selected class">
      <div className="with-icon">
        <h3 className="code clip">{hasSource ? <CodeLink className={name}>{name}</CodeLink> : name}</h3>
        {boot && <span className="tag">boot</span>}
        {redefinitions > 0 && <span className="tag">{formatCount(redefinitions, "redefinition")}</span>}
        {unloadedAtMs !== undefined && <span className="tag">unloaded at {formatDuration(unloadedAtMs)}</span>}
        <ToolButton icon={X} label="Close the details" className="push" onClick={() => app().selectClass(undefined)} />
      </div>
      <p className="tone-muted">
        {formatBytes(size)} {origin && `from ${origin}, `}defined by {loader.name}
        {thread && ` on the thread ${thread}`}
        {stack.length > 0 ? ", because of:" : "."}
      </p>
      <ol aria-label="The stack that caused the load">
        {stack.map(({ className, methodName, line }, depth) => (
          <li key={depth}>
            <CodeLink className={className} methodName={methodName} line={line}>
              {className}.{methodName}
              {line !== undefined && `:${line}`}
            </CodeLink>
          </li>
        ))}
        {stackTruncated && <li className="tone-muted">and deeper frames</li>}
      </ol>
    </section>
  );
}
