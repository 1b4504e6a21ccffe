import { ScanSearch, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ClassCount, GcRoot, HeapPlace, HeldInstances, PathStep } from "../../protocol/index.ts";
import { app, useApp } from "../app-store.ts";
import { ToolButton } from "../components/buttons.tsx";
import { CodeLink, useHasCode } from "../components/CodeLink.tsx";
import { RowList } from "../components/RowList.tsx";
import { formatBytes, formatCount, withoutPackage } from "../format.ts";
import { isLive } from "../store/session.ts";
import { ROOTS } from "./words.ts";

interface InstanceRow {
  key: string;
  level: number;
  expanded: boolean | undefined;
  group: HeldInstances;
  /** A group's own row stands for its nearest instance. */
  path: PathStep[];
}

const targetOf = (path: PathStep[]): PathStep => path[path.length - 1];

function rowsOf(groups: HeldInstances[], toggled: ReadonlySet<string>): InstanceRow[] {
  return groups.flatMap((group, index) => {
    // It holds from one histogram to the next, though frames of one method can share a name.
    const { kind, name } = group.root;
    const key = `${kind} ${name} ${groups.slice(0, index).filter(({ root }) => root.name === name).length}`;
    // A lone group starts unfolded.
    const expanded = toggled.has(key) !== (groups.length === 1);
    const instances = (expanded ? group.paths : []).map(
      (path): InstanceRow => ({ key: `${targetOf(path).object}`, level: 2, expanded: undefined, group, path }),
    );
    return [{ key, level: 1, expanded, group, path: group.paths[0] }, ...instances];
  });
}

export function Instances({ type, groups }: { type: ClassCount; groups?: HeldInstances[] }): ReactNode {
  const [toggled, setToggled] = useState<ReadonlySet<string>>(new Set());
  const [chosen, setChosen] = useState<string>();
  const rows = rowsOf(groups ?? [], toggled);
  const selected = rows.find(({ key }) => key === chosen) ?? rows.at(0);

  function toggle({ key }: InstanceRow): void {
    const next = new Set(toggled);
    if (!next.delete(key)) next.add(key);
    setToggled(next);
  }

  return (
    <section className="instances" aria-label="Instances">
      <div className="column">
        <div className="strip">
          <h3 className="clip">
            What holds <TypeLink type={type.name} />
          </h3>
        </div>
        {rows.length === 0 ? (
          <p className="table-note">{groups ? "No instance is strongly reachable." : "Looking…"}</p>
        ) : (
          <RowList<InstanceRow>
            role="tree"
            label="Instances by their nearest root"
            rows={rows}
            selected={selected?.key}
            onActivate={({ key }) => setChosen(key)}
            onToggle={toggle}
          >
            {({ level, group: { root, count, bytes, paths }, path }) =>
              level === 1 ? (
                <>
                  <span className="tag">{ROOTS[root.kind]}</span>{" "}
                  <span className="code clip" title={root.name}>
                    {root.name}
                  </span>{" "}
                  <span
                    className="tone-muted small push"
                    title={`${formatBytes(bytes)}${count > paths.length ? `. The nearest ${paths.length} are listed.` : ""}`}
                  >
                    {count.toLocaleString("en")}
                  </span>
                </>
              ) : (
                <span className="code clip">{targetOf(path).text}</span>
              )
            }
          </RowList>
        )}
      </div>
      <div className="column">
        <div className="strip">
          <h3 className="clip">Shortest path from a GC root</h3>
          <ToolButton icon={X} label="Close the instances" className="push" onClick={() => app().hideInstances()} />
        </div>
        {selected && <Path root={selected.group.root} steps={selected.path} />}
      </div>
    </section>
  );
}

function Path({ root, steps }: { root: GcRoot; steps: PathStep[] }): ReactNode {
  const live = useApp(isLive);
  return (
    <ol className="root-path" aria-label="Path from a GC root">
      <li>
        <span className="tag cycle">{ROOTS[root.kind]}</span> <Linked place={root.place}>{root.name}</Linked>
      </li>
      {steps.flatMap((step) => [
        step.skipped > 0 && (
          <li key={`before ${step.object}`} className="tone-muted">
            {formatCount(step.skipped, "more object")}
          </li>
        ),
        <li key={step.object}>
          {step.via && <Linked place={step.via.place}>{step.via.name}</Linked>}{" "}
          <span className="tone-muted" aria-hidden>
            →
          </span>{" "}
          <TypeLink type={step.type} />{" "}
          <span className="code clip tone-muted preview" title={`${step.text}, ${formatBytes(step.bytes)}`}>
            {step.text.replace(/^[\w$]+(?=[[{]|$)/, "")}
          </span>
          <ToolButton
            icon={ScanSearch}
            label={`Inspect this ${withoutPackage(step.type)}`}
            disabled={!live}
            onClick={() => app().attempt(() => app().inspectObject(step))}
          />
        </li>,
      ])}
    </ol>
  );
}

function TypeLink({ type }: { type: string }): ReactNode {
  return (
    <Linked place={{ className: type.replaceAll("[]", "") }}>{withoutPackage(type.replace(/\/0x\w+/, ""))}</Linked>
  );
}

function Linked({ place, children }: { place: HeapPlace | undefined; children: string }): ReactNode {
  const hasCode = useHasCode(place?.className ?? "");
  return place && hasCode ? <CodeLink {...place}>{children}</CodeLink> : <span className="code">{children}</span>;
}
