import type { ReactNode } from "react";
import type { CompilerStatus, CompilerTask, DroppedCode } from "../../protocol/index.ts";
import { app } from "../app-store.ts";
import { bytesColumn, numberColumn } from "../components/columns.ts";
import type { Column } from "../components/DataTable.tsx";
import { formatParameters } from "../format.ts";
import type { NameTable } from "../workers/name-table.ts";
import { bestCode, type CompiledMethod, LEVELS, levelOf } from "./history.ts";
import { PlaceLink, placeText } from "./PlaceLink.tsx";

export function Level({ level, loop }: { level: number; loop?: unknown }): ReactNode {
  return (
    <span className={`level level-${level}`}>
      <b>{level}</b> {LEVELS[level]}
      {loop !== undefined && " loop"}
    </span>
  );
}

export interface Columns {
  methods: Column<CompiledMethod>[];
  deoptimizations: Column<DroppedCode>[];
  queue: Column<CompilerTask>[];
  refusals: Column<CompilerStatus["refusals"][number]>[];
}

export function columnsOf(names: NameTable): Columns {
  const parameters = (method: number): string => formatParameters(names.methods.get(method)?.descriptor ?? "()");
  const method: Column<{ method: number; id?: number }> = {
    title: "Method",
    text: ({ method }) => placeText(names, method, -1, true) + parameters(method),
    cell: ({ method, id }) => (
      <button type="button" className="link code" onClick={() => app().selectCompiled({ method, id })}>
        {placeText(names, method)}
        <span className="tone-muted">{parameters(method)}</span>
      </button>
    ),
  };
  const level: Column<CompilerTask> = {
    title: "Level",
    width: "140px",
    text: ({ level }) => `${level}`,
    cell: (task) => <Level {...task} />,
  };
  return {
    methods: [
      method,
      {
        ...level,
        text: (row) => `${levelOf(row)}`,
        cell: (row) => <Level level={levelOf(row)} loop={bestCode(row)?.loop} />,
      },
      numberColumn("Inlined", "70px", (row) => bestCode(row)?.calls.filter(({ inlined }) => inlined).length ?? 0),
      bytesColumn("Size", "80px", (row) => bestCode(row)?.size ?? 0),
      numberColumn("Compiled", "84px", ({ compilations }) => compilations),
      numberColumn("Deoptimized", "100px", ({ deoptimizations }) => deoptimizations),
    ],
    deoptimizations: [
      numberColumn("Tick", "120px", ({ ticks }) => ticks),
      { ...method, width: "24%" },
      level,
      { title: "Reason", text: ({ reason }) => reason },
      {
        title: "Where",
        width: "20%",
        text: ({ at }) => (at ? placeText(names, at.method, at.line) : ""),
        cell: ({ at }) => at && <PlaceLink names={names} {...at} />,
      },
    ],
    queue: [method, level],
    refusals: [
      { ...method, width: "40%" },
      { title: "Reason", text: ({ reason }) => reason },
    ],
  };
}
