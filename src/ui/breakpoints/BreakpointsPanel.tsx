import { CircleDot, CircleOff, Pencil, Plus, X } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { createPortal } from "react-dom";
import { useShallow } from "zustand/shallow";
import { app, useApp } from "../app-store.ts";
import { ToolButton } from "../components/buttons.tsx";
import { type Column, DataTable } from "../components/DataTable.tsx";
import { EmptyState } from "../components/Pane.tsx";
import type { Breakpoint } from "../store/breakpoints.ts";
import { contentOf } from "../store/library.ts";
import { CommandItem, DropDown } from "../toolbar/menus.tsx";
import { eventOf, optionsOf, placeOf } from "./describe.ts";

interface Listed {
  breakpoint: Breakpoint;
  place: string;
  code: string;
  hits: number;
  unreachable: boolean;
}

const edit = (draft: Breakpoint): void => app().showDialog({ kind: "breakpoint", draft });

function show(breakpoint: Breakpoint): void {
  if (!breakpoint.kind) app().openFile(breakpoint.path, { line: breakpoint.line, focus: true });
  else if (breakpoint.kind === "instruction") void app().openCode(breakpoint, { focus: true });
  else edit(breakpoint);
}

const COLUMNS: Column<Listed>[] = [
  {
    title: "Enabled",
    width: "90px",
    text: ({ breakpoint }) => (breakpoint.enabled ? "yes" : "no"),
    cell: ({ breakpoint, place }) => (
      <input
        type="checkbox"
        aria-label={`Enable ${place}`}
        checked={breakpoint.enabled}
        onChange={({ target }) => app().putBreakpoint({ ...breakpoint, enabled: target.checked })}
      />
    ),
  },
  {
    title: "Place",
    width: "20%",
    text: ({ place }) => place,
    cell: ({ breakpoint, place }) => (
      <button type="button" className="link" onClick={() => show(breakpoint)}>
        {place}
      </button>
    ),
  },
  {
    title: "Code",
    text: ({ code }) => code,
    cell: ({ breakpoint, code, unreachable }) => (
      <div className="with-icon">
        <span className={breakpoint.kind ? "clip" : "code clip"}>{code}</span>
        {unreachable && <span className="tag">no code to stop at</span>}
      </div>
    ),
  },
  {
    title: "Hits",
    width: "90px",
    numeric: true,
    text: ({ hits }) => (hits ? `${hits}` : ""),
    cell: ({ hits }) => hits > 0 && hits.toLocaleString("en"),
  },
  {
    title: "Options",
    width: "34%",
    text: ({ breakpoint }) => optionsOf(breakpoint),
    cell: ({ breakpoint, place }) => (
      <div className="with-icon">
        <span className="clip" title={optionsOf(breakpoint)}>
          {optionsOf(breakpoint)}
        </span>
        <ToolButton icon={Pencil} label={`Edit ${place}`} className="push" onClick={() => edit(breakpoint)} />
        <ToolButton icon={X} label={`Remove ${place}`} onClick={() => app().removeBreakpoint(breakpoint.id)} />
      </div>
    ),
  },
];

export function BreakpointsPanel({ toolbar }: { toolbar: HTMLElement | null }): ReactNode {
  const state = useApp(
    useShallow(({ breakpoints, files, documents, statuses }) => ({ breakpoints, files, documents, statuses })),
  );
  const muted = useApp((all) => all.muted);
  const rows = useMemo(() => {
    const lineAt = (path: string, line: number): string => {
      const text = contentOf(state, path);
      return typeof text === "string" ? (text.split(/\r\n?|\n/, line)[line - 1] ?? "").trim() : "";
    };
    return state.breakpoints.map((breakpoint): Listed => {
      const status = state.statuses.get(breakpoint.id);
      const code = breakpoint.kind ? eventOf(breakpoint) : lineAt(breakpoint.path, breakpoint.line);
      return {
        breakpoint,
        place: placeOf(breakpoint),
        code,
        hits: status?.hits ?? 0,
        unreachable: status?.state === "noCode",
      };
    });
  }, [state]);

  const tools = (
    <div className="with-icon first tight">
      <DropDown
        label="Add a breakpoint"
        icon={
          <>
            <Plus aria-hidden />
            Add
          </>
        }
      >
        <CommandItem id="exceptionBreakpoint" />
        <CommandItem id="methodBreakpoint" />
        <CommandItem id="fieldBreakpoint" />
        <CommandItem id="classBreakpoint" />
      </DropDown>
      <ToolButton
        icon={CircleOff}
        label="Mute breakpoints"
        aria-pressed={muted}
        onClick={() => app().muteBreakpoints(!muted)}
      >
        Mute
      </ToolButton>
    </div>
  );
  return (
    <>
      {toolbar && createPortal(tools, toolbar)}
      {rows.length === 0 ? (
        <EmptyState icon={CircleDot} sampleId="ledger">
          Breakpoints are listed here: click a line number to set one, or add one on an exception, method, field or
          class.
        </EmptyState>
      ) : (
        <DataTable name="breakpoints" columns={COLUMNS} rows={rows} toolbar={toolbar} />
      )}
    </>
  );
}
