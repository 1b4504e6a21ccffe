import { Activity, Camera, FolderOpen, History, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { app, useApp } from "../app-store.ts";
import { CommandButton, ToolButton } from "../components/buttons.tsx";
import { listSnapshots } from "../store/snapshots.ts";
import { isSnapshot } from "./snapshot-file.ts";

export function useSnapshots(): ReturnType<typeof listSnapshots> {
  const files = useApp((state) => state.files);
  const passingSnapshots = useApp((state) => state.passingSnapshots);
  return useMemo(() => listSnapshots({ files, passingSnapshots }), [files, passingSnapshots]);
}

export function SnapshotList(): ReactNode {
  const snapshots = useSnapshots();
  const hasRun = useApp((state) => state.profile !== undefined || state.profiling);
  return (
    <section aria-label="Results">
      <header>
        <h3>Results</h3>
        <CommandButton id="saveSnapshot" icon={Camera} className="push" />
        <CommandButton id="openSnapshot" icon={FolderOpen} />
      </header>
      <ul>
        {hasRun && <Entry name="This run" />}
        {snapshots.map(({ id, name }) => (
          <Entry key={id} id={id} name={name} />
        ))}
      </ul>
    </section>
  );
}

function Entry({ id, name }: { id?: string; name: string }): ReactNode {
  const shown = useApp((state) => state.shownSnapshot?.id === id);
  const path = id !== undefined && isSnapshot(id) ? id : undefined;
  const Icon = id === undefined ? Activity : path ? Camera : History;
  return (
    <li className={shown ? "shown" : undefined}>
      <button
        type="button"
        className="entry"
        aria-pressed={shown}
        title={id}
        onClick={() => app().attempt(() => app().showSnapshot(id))}
      >
        <Icon aria-hidden className="tone-muted" />
        <span className="clip">{name}</span>
      </button>
      {path && (
        <>
          <ToolButton
            icon={Pencil}
            label={`Rename ${name}`}
            onClick={() => app().showDialog({ kind: "rename", path })}
          />
          <ToolButton icon={Trash2} label={`Delete ${name}`} onClick={() => app().deletePath(path)} />
        </>
      )}
    </li>
  );
}
