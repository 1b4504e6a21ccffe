import { Activity } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { createPortal } from "react-dom";
import { Panel } from "react-resizable-panels";
import { app, useApp } from "../app-store.ts";
import type { LoggedEvent } from "../automation/api.ts";
import { CodeLink } from "../components/CodeLink.tsx";
import { type Column, DataTable } from "../components/DataTable.tsx";
import { useThrottled } from "../components/hooks.ts";
import { JdkSwitch } from "../components/JdkSwitch.tsx";
import { EmptyState } from "../components/Pane.tsx";
import { Handle, Split } from "../components/Split.tsx";
import { formatCount, withoutPackage } from "../format.ts";
import type { AppState } from "../store/state.ts";
import { MomentButton } from "../timeline/MomentButton.tsx";
import { EventSwitches } from "./EventSwitches.tsx";
import { droppedEvents, type EventLog, eventRows } from "./log.ts";
import { StressStrip } from "./StressStrip.tsx";
import "./events.css";

const within = ({ method, line }: LoggedEvent): string => `${method ? `.${method}` : ""}${line ? `:${line}` : ""}`;

const COLUMNS: Column<LoggedEvent>[] = [
  { title: "Tick", width: "92px", numeric: true, text: ({ ticks }) => `${ticks}` },
  {
    title: "Event",
    width: "24%",
    text: ({ event }) => event,
    cell: ({ event, ticks }) => (
      <div className="with-icon">
        <span className="clip">{event}</span>
        <MomentButton what="this event" to={{ ticks }} />
      </div>
    ),
  },
  { title: "Thread", width: "13%", text: ({ thread = "" }) => thread },
  {
    title: "Place",
    text: (row) => `${row.class ?? ""}${within(row)}`,
    cell: (row) =>
      row.class && (
        <CodeLink className={row.class} methodName={row.method} line={row.line}>
          {withoutPackage(row.class)}
          {within(row)}
        </CodeLink>
      ),
  },
  { title: "Detail", width: "17%", text: ({ detail, bci }) => detail ?? (bci === undefined ? "" : `bci ${bci}`) },
];

const selectLog = ({ eventLog }: AppState): EventLog => eventLog;

export function EventsPanel({ toolbar }: { toolbar: HTMLElement | null }): ReactNode {
  return (
    <>
      <StressStrip />
      <Split id="events" orientation="horizontal">
        <Panel id="event-switches" defaultSize="55%" minSize={240} className="column">
          <EventSwitches />
        </Panel>
        <Handle between="the counts and the log" />
        <Panel id="event-log" minSize={240} className="column">
          <Log toolbar={toolbar} />
        </Panel>
      </Split>
    </>
  );
}

function Log({ toolbar }: { toolbar: HTMLElement | null }): ReactNode {
  const log = useThrottled(selectLog, 500);
  const rows = useMemo(() => eventRows(log, app().names), [log]);
  const logLibrary = useApp(({ watching }) => watching.logLibrary);
  const dropped = droppedEvents(log);
  const tools = (
    <>
      {dropped > 0 && <span className="tone-muted small">{formatCount(dropped, "earlier event")} dropped</span>}
      <JdkSwitch what="events" checked={logLibrary} onChange={(on) => app().watch({ logLibrary: on })} />
    </>
  );
  return (
    <>
      {toolbar && createPortal(<div className="with-icon first">{tools}</div>, toolbar)}
      {rows.length === 0 ? (
        <EmptyState icon={Activity} sampleId="primes">
          The events of your classes are logged here: switch some on, or choose a stress level, and press Run.
        </EmptyState>
      ) : (
        <DataTable
          name="events"
          columns={COLUMNS}
          rows={rows}
          toolbar={toolbar}
          dense
          followEnd
          ticksOf={({ ticks }) => ticks}
        />
      )}
    </>
  );
}
