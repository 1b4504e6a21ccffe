import { Flag, Layers, Lock, LockKeyholeOpen, Snowflake, Undo2 } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { Frame, ThreadId, ThreadInfo } from "../../protocol/index.ts";
import { app, useApp } from "../app-store.ts";
import { CommandButton, RowButton, RowLink } from "../components/buttons.tsx";
import { CommandMenuItem, ContextMenu, MenuItem, MenuSeparator } from "../components/ContextMenu.tsx";
import { JdkSwitch } from "../components/JdkSwitch.tsx";
import { EmptyState, Pane } from "../components/Pane.tsx";
import { RowList } from "../components/RowList.tsx";
import { formatCount, withoutPackage } from "../format.ts";
import { watchOf } from "../store/frame-pops.ts";
import { usePreferences } from "../store/preferences.ts";
import { LinkedValue } from "../variables/ValueText.tsx";
import { Deadlocks } from "./Deadlocks.tsx";
import { frameKey, placeOfFrame, type StackRow, stackRows } from "./rows.ts";
import "./stack.css";

const FRAME_COMMANDS = ["restartFrame", "dropFrame", "forceReturn", "throwException", "logPop", "pauseAtPop"] as const;

function activate(row: Exclude<StackRow, { kind: "virtualThreads" }>): unknown {
  switch (row.kind) {
    case "moreThreads":
      return app().loadMoreThreads();
    case "thread":
      return row.running || app().selectThread(row.thread);
    case "monitor":
      return row.owner ? app().selectThread(row.owner.id) : app().inspect("monitor", row.object);
    case "frame":
      return app().selectFrame(row.thread, row.frame);
    case "folded":
      return usePreferences.setState({ showJdk: true });
    case "more":
      return app().loadMoreFrames(row.thread);
  }
}

export function StackPanel(): ReactNode {
  const threads = useApp((state) => state.pause && state.threads);
  const othersRun = useApp((state) => state.pause?.othersRun);
  const virtualThreads = useApp((state) => state.pause?.virtualThreads);
  const [foldsVirtual, setFoldsVirtual] = useState(false);
  const [target, setTarget] = useState<StackRow>();
  const stacks = useApp((state) => state.stacks);
  const selected = useApp(({ selected }) => selected && frameKey(selected.thread, selected.frame.depth));
  const running = useApp((state) => state.phase === "running");
  const showJdk = usePreferences((preferences) => preferences.showJdk);
  const rows = useMemo(
    () => threads && stackRows({ threads, stacks, selected, showJdk, othersRun, virtualThreads, foldsVirtual }),
    [threads, stacks, selected, showJdk, othersRun, virtualThreads, foldsVirtual],
  );
  const toggle = (row: StackRow): unknown =>
    "thread" in row ? app().toggleThread(row.thread) : setFoldsVirtual(!foldsVirtual);
  const jdkSwitch = (
    <JdkSwitch
      what="threads and frames"
      checked={showJdk}
      onChange={(on) => usePreferences.setState({ showJdk: on })}
    />
  );
  return (
    <Pane
      name="Threads and stack"
      actions={
        <>
          <CommandButton id="restartFrame" icon={Undo2} />
          {jdkSwitch}
        </>
      }
    >
      <Deadlocks />
      {rows ? (
        <ContextMenu items={target && "thread" in target && <StackMenu row={target} />}>
          <RowList<StackRow>
            onContextMenu={(row) => {
              setTarget(row);
              if (row?.kind === "frame" && row.key !== selected) void activate(row);
            }}
            role="tree"
            label="Threads and their frames"
            rows={rows}
            selected={selected}
            onActivate={(row) => (row.kind === "virtualThreads" ? toggle(row) : activate(row))}
            onToggle={toggle}
            onKey={({ key }, row) =>
              key === "f" && row.kind === "frame" && app().toggleFrameWatch(row.thread, row.frame.depth)
            }
          >
            {(row) => <StackLine row={row} />}
          </RowList>
        </ContextMenu>
      ) : (
        <EmptyState icon={Layers} sampleId="race">
          Every thread and its calls show here: press {running ? "Pause" : "Debug"}.
        </EmptyState>
      )}
    </Pane>
  );
}

const toggleFrozen = ({ id, frozen }: ThreadInfo): unknown =>
  app().attempt(() => app().afterWarning(() => app().freeze(id, !frozen)));

/** A right click selects a frame, so the commands act on it. */
function StackMenu({ row }: { row: StackRow & { thread: ThreadId } }): ReactNode {
  const info = useApp(({ threads }) => threads.find(({ id }) => id === row.thread));
  return (
    <>
      {row.kind === "frame" && (
        <>
          {FRAME_COMMANDS.map((id) => (
            <CommandMenuItem key={id} id={id} />
          ))}
          <MenuSeparator />
        </>
      )}
      {info && <MenuItem onSelect={() => toggleFrozen(info)}>{info.frozen ? "Thaw" : "Freeze"} the thread</MenuItem>}
    </>
  );
}

function StackLine({ row }: { row: StackRow }): ReactNode {
  switch (row.kind) {
    case "virtualThreads":
      return (
        <>
          <span className="thread-name clip">Virtual threads</span>{" "}
          <span className="tag push">{row.count.toLocaleString("en")}</span>
        </>
      );
    case "thread": {
      const { name, state, daemon, virtual, ownedMonitors, frozen } = row.info;
      return (
        <>
          <span className="thread-name clip">{name}</span>{" "}
          {daemon && !virtual && <span className="tone-muted small">daemon</span>}
          {ownedMonitors.length > 0 && <Lock role="img" aria-label="holds a monitor" className="tone-muted" />}{" "}
          {frozen && <span className="tag frozen">frozen</span>}{" "}
          <span className={`tag push ${row.running ? "" : state}`}>
            {row.running ? "not paused" : state.toLowerCase().replace("_", " ")}
          </span>
          <RowButton
            icon={Snowflake}
            title={frozen ? "Thaw the thread" : "Freeze the thread"}
            onClick={() => toggleFrozen(row.info)}
          />
        </>
      );
    }
    case "monitor": {
      const { relation, object, owner } = row;
      const Icon = relation === "holds" ? Lock : LockKeyholeOpen;
      return (
        <>
          <Icon aria-hidden className="tone-muted" />
          <span className="clip tone-muted">
            {relation} <LinkedValue name="monitor" value={object} />
            {owner && ", held by "}
            {owner && <RowLink onFollow={() => app().selectThread(owner.id)}>{owner.name}</RowLink>}
          </span>
        </>
      );
    }
    case "frame":
      return <FrameLine thread={row.thread} frame={row.frame} />;
    case "folded":
      return <span className="tone-muted small">{formatCount(row.count, "JDK frame")}</span>;
    case "more":
    case "moreThreads":
      return <span className="link">Show more ({row.remaining.toLocaleString("en")} left)</span>;
  }
}

function FrameLine({ thread, frame }: { thread: ThreadId; frame: Frame }): ReactNode {
  const { className, methodName, library, line, native, obsolete, tier } = frame;
  const values = frame.arguments.map(({ name, text }) => `${name}=${text}`).join(", ");
  return (
    <>
      <span
        className={library ? "code clip tone-muted" : "code clip"}
        title={`${className}.${methodName}(${values})\n${placeOfFrame(frame)}`}
      >
        {methodName}
        <span className="tone-muted">({values})</span>
      </span>{" "}
      {obsolete && <span className="tag changed">obsolete</span>} {tier && <span className="tag">{tier}</span>}{" "}
      <span className="frame-place clip push">
        {withoutPackage(className)}
        {line !== undefined && `:${line}`}
      </span>{" "}
      {native ? <span className="tag">native</span> : <PopFlag thread={thread} depth={frame.depth} />}
    </>
  );
}

/** The tree's F key reaches it, so it is no tab stop. */
function PopFlag({ thread, depth }: { thread: ThreadId; depth: number }): ReactNode {
  const watched = useApp((state) => watchOf(state, thread, depth) !== undefined);
  return (
    <button
      type="button"
      className="pop-flag"
      tabIndex={-1}
      aria-label="Watch its pop"
      aria-pressed={watched}
      title="Watch how this call ends (F)"
      onClick={(event) => {
        event.stopPropagation();
        app().toggleFrameWatch(thread, depth);
      }}
    >
      <Flag aria-hidden />
    </button>
  );
}
