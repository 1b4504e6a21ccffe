import { Braces, ScanSearch } from "lucide-react";
import type { ReactNode } from "react";
import { app, useApp } from "../app-store.ts";
import { RowLink } from "../components/buttons.tsx";
import { EmptyState, Pane } from "../components/Pane.tsx";
import { RowList } from "../components/RowList.tsx";
import { classOfType } from "../source/declarations.ts";
import type { VariableRow } from "./tree.ts";
import { ValueText } from "./ValueText.tsx";
import "./variables.css";

const classOf = (row: VariableRow): string | undefined =>
  row.kind === "variable" ? classOfType(row.value.type, app().sources.keys()) : undefined;

function activate(row: VariableRow): void {
  if (row.kind === "more") void app().showMoreChildren(row.parent);
  else if (row.expanded !== undefined) void app().toggleVariable(row.key);
}

function openClass(row: VariableRow): void {
  const className = classOf(row);
  if (className) app().openDeclaration(className);
}

export function VariablesPanel(): ReactNode {
  const rows = useApp((state) => state.variables);
  const changed = useApp((state) => state.changed);
  return (
    <Pane name="Variables">
      {rows?.length ? (
        <RowList
          role="tree"
          label="Variables of the selected frame"
          className="code"
          rows={rows}
          selected={rows[0].kind === "variable" && rows[0].role === "inspected" ? rows[0].key : undefined}
          onActivate={activate}
          onToggle={activate}
          onKey={({ key }, row) => key === "F4" && openClass(row)}
        >
          {(row) => <VariableLine row={row} changed={changed.has(row.key)} />}
        </RowList>
      ) : (
        <EmptyState icon={Braces} sampleId="cart">
          {rows
            ? "This frame has no variables yet."
            : "The selected frame's variables show here when the program pauses."}
        </EmptyState>
      )}
    </Pane>
  );
}

function VariableLine({ row, changed }: { row: VariableRow; changed: boolean }): ReactNode {
  if (row.kind === "more")
    return <span className="link prose">Show more ({row.remaining.toLocaleString("en")} left)</span>;
  const { name, role, value } = row;
  const type = value.size === undefined ? value.type : `${value.type} · ${value.size.toLocaleString("en")}`;
  return (
    <>
      {role === "inspected" && <ScanSearch aria-hidden className="tone-accent" />}
      <span className={changed ? "variable clip changed" : "variable clip"}>
        <span className="variable-name" data-role={role}>
          {name}
        </span>
        {role !== "statics" && (
          <>
            <span className="tone-muted">{role === "entry" ? " → " : " = "}</span>
            <ValueText value={value} />
          </>
        )}
      </span>{" "}
      {changed && <span className="tag changed">changed</span>}{" "}
      {value.kind !== "null" && (
        <span className="variable-type clip push" title={type}>
          {classOf(row) ? <RowLink onFollow={() => openClass(row)}>{type}</RowLink> : type}
        </span>
      )}
    </>
  );
}
