import { CircleAlert, CircleCheck, Info, Lightbulb, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import type { Diagnostic } from "../../protocol/index.ts";
import { app, useApp } from "../app-store.ts";
import { type Column, DataTable } from "../components/DataTable.tsx";
import { EmptyState } from "../components/Pane.tsx";

const ICONS = { error: CircleAlert, warning: TriangleAlert, note: Info };

const placeOf = ({ path = "", range }: Diagnostic): string =>
  range ? `${path}:${range.caret.line}:${range.caret.column}` : path;

const COLUMNS: Column<Diagnostic>[] = [
  {
    title: "Kind",
    width: "100px",
    text: ({ severity }) => severity,
    cell({ severity }) {
      const Icon = ICONS[severity];
      return (
        <span className={`with-icon tone-${severity}`}>
          <Icon aria-hidden />
          {severity}
        </span>
      );
    },
  },
  {
    title: "Place",
    width: "20%",
    text: placeOf,
    cell: (problem) =>
      problem.path && (
        <button
          type="button"
          className="link"
          onClick={() => app().openFile(problem.path ?? "", { ...problem.range?.caret, focus: true })}
        >
          {placeOf(problem)}
        </button>
      ),
  },
  {
    title: "Message",
    text: ({ message, hint }) => (hint ? `${message}\n${hint}` : message),
    cell: ({ message, hint }) => (
      <>
        {hint && (
          <div className="with-icon hint">
            <Lightbulb aria-hidden />
            {hint}
          </div>
        )}
        <div className="code preserve">{message}</div>
      </>
    ),
  },
];

export function ProblemsPanel({ toolbar }: { toolbar: HTMLElement | null }): ReactNode {
  const diagnostics = useApp(
    useShallow((state) => [...state.projectProblems, ...(state.build?.result.diagnostics ?? [])]),
  );
  if (diagnostics.length === 0) {
    return <EmptyState icon={CircleCheck}>javac's errors and warnings are listed here as you type.</EmptyState>;
  }
  return <DataTable name="problems" columns={COLUMNS} rows={diagnostics} toolbar={toolbar} />;
}
