import { X } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { CompiledCallSite } from "../../protocol/index.ts";
import { app, useApp } from "../app-store.ts";
import { RowLink, ToolButton } from "../components/buttons.tsx";
import { RowList } from "../components/RowList.tsx";
import { formatBytes } from "../format.ts";
import { isLive } from "../store/session.ts";
import type { NameTable } from "../workers/name-table.ts";
import { bestCode, type Code, type CompiledMethod, LEVELS } from "./history.ts";
import { type CallRow, callRows } from "./inlining.ts";
import { MethodControls } from "./MethodControls.tsx";
import { PlaceLink, placeText } from "./PlaceLink.tsx";

function titleOf({ id, level, loop, dropped }: Code): string {
  const entry = loop ? `, loop at ${loop.line < 0 ? `bytecode ${loop.bci}` : `line ${loop.line}`}` : "";
  return `#${id}: level ${level}, ${LEVELS[level]}${entry} (${dropped ? "dropped" : "in use"})`;
}

interface CodeDetailsProps {
  names: NameTable;
  method: number;
  id?: number;
  record: CompiledMethod | undefined;
}

export function CodeDetails({ names, method, id: chosen, record }: CodeDetailsProps): ReactNode {
  const code = record && (record.codes.find(({ id }) => id === chosen) ?? bestCode(record) ?? record.codes.at(-1));
  const live = useApp(isLive);
  return (
    <section className="code-details column" aria-label="Compiled code">
      <div className="strip">
        <h3 className="clip">
          <PlaceLink names={names} method={method} />
        </h3>
        <ToolButton
          icon={X}
          label="Close the details"
          className="push"
          onClick={() => app().selectCompiled(undefined)}
        />
      </div>
      {live && <MethodControls method={method} />}
      {record && code && (
        <select
          className="filter"
          aria-label="Compilation"
          value={code.id}
          onChange={({ target }) => app().selectCompiled({ method, id: Number(target.value) })}
        >
          {record.codes.map((other) => (
            <option key={other.id} value={other.id}>
              {titleOf(other)}
            </option>
          ))}
        </select>
      )}
      {code ? (
        <Compilation key={code.id} names={names} code={code} />
      ) : (
        <p className="table-note">It has not been compiled.</p>
      )}
    </section>
  );
}

function Compilation({ names, code }: { names: NameTable; code: Code }): ReactNode {
  const { size, ticks, dropped, calls } = code;
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const rows = useMemo(() => {
    const isOwn = (method: number): boolean => names.place(method, -1)?.library === false;
    return callRows(calls, isOwn, toggled);
  }, [calls, toggled]);

  function open(method: number, line: number): void {
    const place = names.place(method, line);
    if (place) void app().openCode({ ...place, descriptor: names.methods.get(method)?.descriptor }, { focus: true });
  }
  const openSite = ({ caller, line }: CompiledCallSite): void => open(caller, line);

  return (
    <>
      <p className="tone-muted">
        {formatBytes(size)} of WebAssembly, made at tick {ticks.toLocaleString("en")}.{" "}
        {dropped && (
          <span className={dropped.cause === "replaced" ? undefined : "tone-warning"}>
            Dropped at tick {dropped.ticks.toLocaleString("en")}: {dropped.reason}
            {dropped.at && (
              <>
                , at <PlaceLink names={names} {...dropped.at} />
              </>
            )}
            .
          </span>
        )}
        {rows.length === 0 && " It makes no calls."}
      </p>
      {rows.length > 0 && (
        <RowList<CallRow>
          role="tree"
          label="Inlining"
          rows={rows}
          onActivate={openSite}
          onToggle={({ key, expanded }) => setToggled(new Map(toggled).set(key, !expanded))}
          onKey={({ key }, { callee }) => key === "F4" && open(callee, -1)}
        >
          {({ callee, line, inlined, reason }) => (
            <>
              <span className={inlined ? "tag success" : "tag"}>{inlined ? "inlined" : "called"}</span>{" "}
              <span className="code clip callee">
                <RowLink onFollow={() => open(callee, -1)}>{placeText(names, callee)}</RowLink>
              </span>{" "}
              <span className="tone-muted clip reason" title={reason}>
                {reason}
              </span>{" "}
              <span className="tone-muted small push">{line > 0 && `L${line}`}</span>
            </>
          )}
        </RowList>
      )}
    </>
  );
}
