import { rollup } from "d3-array";
import { Cpu, Crosshair, Undo2 } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { createPortal } from "react-dom";
import { Panel } from "react-resizable-panels";
import { useApp } from "../app-store.ts";
import { CommandButton } from "../components/buttons.tsx";
import { type Column, DataTable } from "../components/DataTable.tsx";
import { useThrottled } from "../components/hooks.ts";
import { JdkSwitch } from "../components/JdkSwitch.tsx";
import { EmptyState } from "../components/Pane.tsx";
import { Segments } from "../components/Segments.tsx";
import { Handle, Split } from "../components/Split.tsx";
import { formatBytes } from "../format.ts";
import { usePreferences } from "../store/preferences.ts";
import type { AppState } from "../store/state.ts";
import { CodeDetails } from "./CodeDetails.tsx";
import { type Columns, columnsOf, Level } from "./columns.tsx";
import { type CompilerHistory, levelOf } from "./history.ts";
import "./compiler.css";

type List = keyof Columns;

const LISTS: Record<List, { title: string; name: string; empty: string }> = {
  methods: { title: "Methods", name: "compiled methods", empty: "No method has grown hot enough to compile" },
  deoptimizations: {
    title: "Deoptimizations",
    name: "deoptimizations",
    empty: "No compiled code has had to be dropped",
  },
  queue: { title: "Queue", name: "queued methods", empty: "No method is waiting to be compiled" },
  refusals: { title: "Not compilable", name: "refused methods", empty: "No hot method has been refused" },
};

const selectHistory = ({ compilations }: AppState): CompilerHistory => compilations;

export function CompilerPanel({ toolbar }: { toolbar: HTMLElement | null }): ReactNode {
  const history = useThrottled(selectHistory, 300);
  const names = useApp((state) => state.names);
  const selected = useApp((state) => state.selectedCompiled);
  const showJdk = usePreferences((preferences) => preferences.showJdk);
  const [list, setList] = useState<List>("methods");
  const columns = useMemo(() => columnsOf(names), [names]);
  const rows = useMemo(() => {
    const isLibrary = ({ method }: { method: number }): number => Number(names.place(method, -1)?.library ?? true);
    const shown = <T extends { method: number }>(all: Iterable<T> = []): T[] =>
      [...all].filter((row) => showJdk || !isLibrary(row));
    return {
      methods: shown(history.methods.values()).sort((a, b) => isLibrary(a) - isLibrary(b) || levelOf(b) - levelOf(a)),
      deoptimizations: shown(history.deoptimizations).reverse(),
      queue: shown(history.status?.queue),
      refusals: shown(history.status?.refusals),
    };
  }, [history, names, showJdk]);

  const { status, forgotten } = history;
  if (!status || status.mode === "interpreted") {
    return (
      <EmptyState icon={Cpu} sampleId="shapes">
        {status
          ? "Nothing is compiled in this run. Remove -Xint from the VM options, and hot methods show here."
          : "Hot methods are compiled to WebAssembly. What was inlined, and why code was dropped, shows here: press Run."}
      </EmptyState>
    );
  }

  const { usedBytes, maxBytes } = status.codeCache;
  const atLevel = rollup(rows.methods, ({ length }) => length, levelOf);
  const options = Object.entries(LISTS).map(([value, { title }]) => ({
    value: value as List,
    text: `${title} ${rows[value as List].length.toLocaleString("en")}`,
  }));
  const tools = (
    <div className="with-icon first">
      <CommandButton id="findMethod" icon={Crosshair}>
        Find a method
      </CommandButton>
      <JdkSwitch what="methods" checked={showJdk} onChange={(on) => usePreferences.setState({ showJdk: on })} />
    </div>
  );
  return (
    <>
      {toolbar && createPortal(tools, toolbar)}
      <div className="strip compiler-strip">
        <Segments<List> label="List" value={list} options={options} onChange={setList} />
        {list === "deoptimizations" && forgotten > 0 && (
          <span className="tone-muted">{forgotten.toLocaleString("en")} older ones dropped</span>
        )}
        <CommandButton id="deoptimizeAll" icon={Undo2}>
          Deoptimize all
        </CommandButton>
        <ul className="legend" aria-label="Methods by level">
          {([1, 2, 3, 4] as const).map((level) => (
            <li key={level}>
              <Level level={level} />: <strong>{(atLevel.get(level) ?? 0).toLocaleString("en")}</strong>
            </li>
          ))}
        </ul>
        <label className="with-icon tone-muted">
          Code cache <meter value={usedBytes} max={maxBytes} /> {formatBytes(usedBytes)} of {formatBytes(maxBytes)}
        </label>
      </div>
      <Split id="compiler" orientation="horizontal">
        <Panel id="compiler-list" minSize={480} className="column">
          {rows[list].length === 0 ? (
            <EmptyState icon={Cpu}>
              {LISTS[list].empty}
              {showJdk ? "." : " in your classes. The JDK switch adds the library's."}
            </EmptyState>
          ) : (
            <DataTable<object>
              key={list}
              name={LISTS[list].name}
              columns={columns[list] as Column<object>[]}
              rows={rows[list]}
              toolbar={toolbar}
              dense={list === "methods" || list === "queue"}
            />
          )}
        </Panel>
        {selected !== undefined && (
          <>
            <Handle between="the list and the compiled code" />
            <Panel id="compiler-details" defaultSize="42%" minSize={320}>
              <CodeDetails names={names} {...selected} record={history.methods.get(selected.method)} />
            </Panel>
          </>
        )}
      </Split>
    </>
  );
}
