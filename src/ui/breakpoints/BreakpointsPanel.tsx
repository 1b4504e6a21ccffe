import { CircleDot, X } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { app, useApp } from "../app-store.ts";
import { ToolButton } from "../components/buttons.tsx";
import { type Column, DataTable } from "../components/DataTable.tsx";
import { EmptyState } from "../components/Pane.tsx";
import type { Breakpoint } from "../store/breakpoints.ts";

interface Listed extends Breakpoint {
  place: string;
  code: string;
  unreachable: boolean;
}

const COLUMNS: Column<Listed>[] = [
  {
    title: "Enabled",
    width: "100px",
    text: ({ enabled }) => (enabled ? "yes" : "no"),
    cell: ({ id, enabled, place }) => (
      <input
        type="checkbox"
        aria-label={`Enable ${place}`}
        checked={enabled}
        onChange={({ target }) => app().enableBreakpoint(id, target.checked)}
      />
    ),
  },
  {
    title: "Place",
    width: "20%",
    text: ({ place }) => place,
    cell: ({ path, line, place }) => (
      <button type="button" className="link" onClick={() => app().openFile(path, { line, focus: true })}>
        {place}
      </button>
    ),
  },
  {
    title: "Code",
    text: ({ code }) => code,
    cell: ({ path, line, place, code, unreachable }) => (
      <div className="with-icon">
        <span className="code clip">{code}</span>
        {unreachable && <span className="tag">no code to stop at</span>}
        <ToolButton
          icon={X}
          label={`Remove ${place}`}
          className="push"
          onClick={() => app().toggleBreakpoint(path, line)}
        />
      </div>
    ),
  },
];

export function BreakpointsPanel({ toolbar }: { toolbar: HTMLElement | null }): ReactNode {
  const breakpoints = useApp((state) => state.breakpoints);
  const files = useApp((state) => state.files);
  const unreachable = useApp((state) => state.unreachable);
  const rows = useMemo(
    () =>
      breakpoints.map((breakpoint): Listed => {
        const { id, path, line } = breakpoint;
        const text = files.get(path);
        const code = typeof text === "string" ? (text.split(/\r\n?|\n/, line)[line - 1] ?? "").trim() : "";
        return { ...breakpoint, place: `${path}:${line}`, code, unreachable: unreachable.has(id) };
      }),
    [breakpoints, files, unreachable],
  );
  if (rows.length === 0) {
    return <EmptyState icon={CircleDot}>Breakpoints are listed here: click a line number to set one.</EmptyState>;
  }
  return <DataTable name="breakpoints" columns={COLUMNS} rows={rows} toolbar={toolbar} />;
}
