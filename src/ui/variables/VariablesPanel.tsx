import {
  Braces,
  CornerDownLeft,
  Glasses,
  History,
  type LucideIcon,
  Pencil,
  ScanSearch,
  TriangleAlert,
  Workflow,
  X,
} from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { app, useApp } from "../app-store.ts";
import { CommandButton, RowButton, RowLink } from "../components/buttons.tsx";
import { ContextMenu, MenuItem } from "../components/ContextMenu.tsx";
import { EmptyState, Pane } from "../components/Pane.tsx";
import { RowList } from "../components/RowList.tsx";
import { EvaluateBox } from "./EvaluateBox.tsx";
import { actionsOf, askForValue, classOf, removeWatch, runBackToWrite } from "./row-actions.ts";
import { type Root, rootKey, type ValueRow, type VariableRow } from "./tree.ts";
import { ValueText } from "./ValueText.tsx";
import "./variables.css";

const ICONS: Partial<Record<Root["role"], LucideIcon>> = {
  inspected: ScanSearch,
  watch: Glasses,
  returned: CornerDownLeft,
  thrown: TriangleAlert,
};
const JOINS: Partial<Record<Root["role"], string>> = { entry: " → ", returned: " returned ", thrown: " " };

const toggle = (row: VariableRow): unknown => row.expanded !== undefined && app().toggleVariable(row.key);

/** A watch while there is no frame to evaluate it in. */
function idleRow(name: string): ValueRow {
  const root = { name, role: "watch" } as const;
  return { ...root, kind: "variable", key: rootKey(root), level: 1, expanded: undefined, raw: false, target: { name } };
}

export function VariablesPanel(): ReactNode {
  const variables = useApp((state) => state.variables);
  const watches = useApp((state) => state.watches);
  const rawView = useApp((state) => state.rawView);
  const rows = useMemo(() => variables ?? watches.map(idleRow), [variables, watches]);
  const [target, setTarget] = useState<VariableRow>();
  const actions = (
    <>
      <button
        type="button"
        className="tool-button"
        aria-pressed={rawView}
        title="List the fields of collections, maps and strings"
        onClick={() => app().toggleRaw()}
      >
        Raw
      </button>
      <CommandButton id="goToDiagram" icon={Workflow} />
    </>
  );
  const items = (target?.kind === "variable" ? actionsOf(target) : []).map(({ label, key, run }) => (
    <MenuItem
      key={label}
      shortcut={key?.replace(/^./, (first) => first.toUpperCase())}
      onSelect={() => app().attempt(run)}
    >
      {label}
    </MenuItem>
  ));
  return (
    <Pane name="Variables" actions={actions}>
      {rows.length > 0 ? (
        <ContextMenu items={items.length > 0 && items}>
          <RowList<VariableRow>
            role="tree"
            label="Variables of the selected frame"
            className="code"
            rows={rows}
            selected={rows[0].kind === "variable" && rows[0].role === "inspected" ? rows[0].key : undefined}
            onActivate={toggle}
            onToggle={toggle}
            onKey={({ key, ctrlKey, metaKey }, row) =>
              row.kind === "variable" &&
              !ctrlKey &&
              !metaKey &&
              actionsOf(row)
                .find((action) => action.key === key)
                ?.run()
            }
            onContextMenu={setTarget}
          >
            {(row) =>
              row.kind === "range" ? (
                <span className="tone-muted">{`[${row.first.toLocaleString("en")} … ${row.last.toLocaleString("en")}]`}</span>
              ) : (
                <VariableLine row={row} />
              )
            }
          </RowList>
        </ContextMenu>
      ) : (
        <EmptyState icon={Braces} sampleId="cart">
          {variables
            ? "This frame has no variables yet."
            : "The selected frame's variables show here when the program pauses."}
        </EmptyState>
      )}
      <EvaluateBox />
    </Pane>
  );
}

function VariableLine({ row }: { row: ValueRow }): ReactNode {
  const { name, role, value, note, changed, settable, raw } = row;
  const Icon = ICONS[role];
  const type = value?.size === undefined ? value?.type : `${value.type} · ${value.size.toLocaleString("en")}`;
  const className = classOf(row);
  return (
    <>
      {Icon && <Icon aria-hidden className={role === "thrown" ? "tone-error" : "tone-accent"} />}
      <span className={changed ? "variable clip changed" : "variable clip"}>
        <span className="variable-name" data-role={role}>
          {name}
        </span>
        {value && role !== "statics" && (
          <>
            <span className="tone-muted">{JOINS[role] ?? " = "}</span>
            <ValueText value={value} />
          </>
        )}
        {!value && note && <span className="tone-muted prose" title={note}>{` ${note}`}</span>}
      </span>{" "}
      {changed && <span className="tag changed">changed</span>} {raw && <span className="tag">raw</span>}{" "}
      {value && value.kind !== "null" && (
        <span className="variable-type clip push" title={type}>
          {className ? <RowLink onFollow={() => app().openDeclaration(className)}>{type}</RowLink> : type}
        </span>
      )}
      {row.traceable && (
        <RowButton icon={History} title="Who last wrote this? (W)" onClick={() => runBackToWrite(row)} />
      )}
      {settable && <RowButton icon={Pencil} title="Set value (F2)" onClick={() => askForValue(row)} />}
      {role === "watch" && <RowButton icon={X} title="Remove the watch (Delete)" onClick={() => removeWatch(row)} />}
    </>
  );
}
