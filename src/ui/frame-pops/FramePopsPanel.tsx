import { CornerDownLeft, Flag, X, Zap } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import type { FramePop, FrameWatch } from "../../protocol/index.ts";
import { app, useApp } from "../app-store.ts";
import { ToolButton } from "../components/buttons.tsx";
import { CodeLink } from "../components/CodeLink.tsx";
import { type Column, DataTable } from "../components/DataTable.tsx";
import { EmptyState } from "../components/Pane.tsx";
import { formatDuration, withoutPackage } from "../format.ts";
import { MomentButton } from "../timeline/MomentButton.tsx";

interface Listed {
  watch: FrameWatch;
  pop?: FramePop;
  /** The program has ended. */
  over: boolean;
}

function outcomeOf({ pop, over }: Listed): string {
  if (!pop) return over ? "never popped" : "pending";
  return `${pop.byException ? "threw" : "returned"} ${pop.text ?? ""}`.trim();
}

const COLUMNS: Column<Listed>[] = [
  {
    title: "Frame",
    width: "22%",
    text: ({ watch }) => `${watch.className}.${watch.methodName}`,
    cell: ({ watch: { className, methodName, line }, pop }) => (
      <CodeLink className={className} methodName={methodName} line={pop?.line ?? line}>
        {withoutPackage(className)}.{methodName}
      </CodeLink>
    ),
  },
  { title: "Thread", width: "11%", text: ({ watch }) => watch.thread.name },
  { title: "Depth", width: "76px", numeric: true, text: ({ watch }) => `${watch.height}` },
  { title: "Outcome", text: outcomeOf, cell: (row) => <Outcome {...row} /> },
  {
    title: "Since the flag",
    width: "120px",
    numeric: true,
    text: ({ pop }) => pop?.durationMs.toFixed(3) ?? "",
    cell: ({ pop }) => pop && formatDuration(pop.durationMs),
  },
  { title: "Ticks", width: "100px", numeric: true, text: ({ pop }) => `${pop?.durationTicks ?? ""}` },
];

export function FramePopsPanel({ toolbar }: { toolbar: HTMLElement | null }): ReactNode {
  const watches = useApp((state) => state.frameWatches);
  const pops = useApp((state) => state.framePops);
  const over = useApp(({ phase }) => phase === "idle");
  const rows = useMemo(
    (): Listed[] => [
      ...pops.map((pop) => ({ watch: pop.watch, pop, over })),
      ...watches.toSorted((a, b) => b.height - a.height).map((watch) => ({ watch, over })),
    ],
    [watches, pops, over],
  );
  if (rows.length === 0) {
    return (
      <EmptyState icon={Flag} sampleId="unwinding">
        How a call ends, by a value or an exception, shows here: pause, and flag a frame in Threads and stack.
      </EmptyState>
    );
  }
  return (
    <DataTable
      name="frame pops"
      columns={COLUMNS}
      rows={rows}
      toolbar={toolbar}
      dense
      followEnd
      ticksOf={({ pop }) => pop?.moment?.ticks}
    />
  );
}

function Outcome(row: Listed): ReactNode {
  const { watch, pop, over } = row;
  const paused = useApp(({ phase }) => phase === "paused");
  const Icon = pop ? (pop.byException ? Zap : CornerDownLeft) : Flag;
  const frame = `${watch.methodName} at depth ${watch.height}`;
  return (
    <div className="with-icon">
      <Icon aria-hidden className={pop?.byException ? "tone-error" : "tone-accent"} />
      <span className={pop ? "code clip" : "tone-muted"} title={outcomeOf(row)}>
        {outcomeOf(row)}
      </span>
      <MomentButton what="this pop" to={pop?.moment} />
      {!pop && !over && (
        <>
          <label className="with-icon push">
            <input
              type="checkbox"
              aria-label={`Pause when it pops: ${frame}`}
              disabled={!paused}
              checked={watch.action === "pause"}
              onChange={({ target: { checked } }) =>
                app().attempt(() => app().changeFrameWatch(watch, checked ? "pause" : "log"))
              }
            />
            Pause when it pops
          </label>
          <ToolButton icon={X} label={`Stop watching ${frame}`} onClick={() => app().unwatchFrame(watch.id)} />
        </>
      )}
    </div>
  );
}
