import { CircleAlert, FilePlus, Folder, Upload } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useMemo, useState } from "react";
import { useShallow } from "zustand/shallow";
import { app, useApp } from "../app-store.ts";
import { CommandButton } from "../components/buttons.tsx";
import { ContextMenu, MenuItem } from "../components/ContextMenu.tsx";
import { EmptyState, Pane } from "../components/Pane.tsx";
import { RowList } from "../components/RowList.tsx";
import { jarOf } from "../workspace/jars.ts";
import { leftOutOf } from "../workspace/layouts.ts";
import { isCode, isJar, isSupplied } from "../workspace/paths.ts";
import { FileIcon } from "./FileIcon.tsx";
import { type FileRow, fileRows } from "./tree.ts";

const rename = (path: string): void => app().showDialog({ kind: "rename", path });

function onKey(event: KeyboardEvent, { key: path, packed }: FileRow): void {
  if (packed) return;
  if (event.key === "F2" || (event.key === "F6" && event.shiftKey)) rename(path);
  else if (event.key === "Delete" || (event.key === "Backspace" && event.metaKey)) void app().deletePath(path);
}

export function FilesPanel(): ReactNode {
  const files = useApp((state) => state.files);
  // Typing changes neither, so it does not build the tree again.
  const paths = useShallow((all: typeof files) => [...all.keys()])(files);
  const jars = useShallow((all: typeof files) => new Map([...all].filter(([path]) => isJar(path))))(files);
  const active = useApp((state) => state.view.active);
  const { mainClass, stdin } = useApp((state) => state.run);
  const diagnostics = useApp((state) => state.build?.result.diagnostics);
  const [toggled, setToggled] = useState<ReadonlySet<string>>(new Set());
  const [target, setTarget] = useState<FileRow>();
  const rows = useMemo(
    () => fileRows(paths, toggled, (jar) => jarOf(jars.get(jar)).entries.keys()),
    [paths, toggled, jars],
  );
  const leftOut = useMemo(() => leftOutOf(paths, mainClass), [paths, mainClass]);
  const broken = new Set(diagnostics?.filter(({ severity }) => severity === "error").map(({ path }) => path));

  function toggle({ key }: FileRow): void {
    const next = new Set(toggled);
    if (!next.delete(key)) next.add(key);
    setToggled(next);
  }

  function activate(row: FileRow): void {
    if (!row.folder) app().openFile(row.key);
    if (row.expanded !== undefined) toggle(row);
  }

  const actions = (
    <>
      <CommandButton id="newFile" icon={FilePlus} />
      <CommandButton id="openFiles" icon={Upload} />
    </>
  );
  return (
    <Pane name="Files" actions={actions}>
      {rows.length === 0 ? (
        <EmptyState icon={Upload}>Your files are listed here: create one, or drop some on the page.</EmptyState>
      ) : (
        <ContextMenu items={<FileMenu target={target?.packed ? undefined : target} />}>
          <RowList<FileRow>
            role="tree"
            label="Workspace files"
            rows={rows}
            selected={active}
            onActivate={activate}
            onToggle={toggle}
            onKey={onKey}
            onContextMenu={setTarget}
          >
            {({ key, name, folder }) => {
              const unused = isCode(key) && leftOut(key) && !isSupplied(key);
              return (
                <>
                  {folder ? <Folder aria-hidden className="tone-muted" /> : <FileIcon path={key} />}
                  <span
                    className={unused ? "clip unused" : "clip"}
                    title={unused ? `${key} is not part of the program` : key}
                  >
                    {name}
                  </span>
                  {key === stdin && <span className="tag push">input</span>}
                  {broken.has(key) && <CircleAlert role="img" aria-label="has errors" className="tone-error push" />}
                </>
              );
            }}
          </RowList>
        </ContextMenu>
      )}
    </Pane>
  );
}

function FileMenu({ target }: { target: FileRow | undefined }): ReactNode {
  const stdin = useApp(({ run }) => run.stdin);
  const path = target?.key;
  const isFile = path !== undefined && !target?.folder;
  return (
    <>
      <MenuItem onSelect={() => app().showDialog({ kind: "newFile" })}>New file…</MenuItem>
      {isFile && !isCode(path) && (
        <MenuItem onSelect={() => app().configureRun({ stdin: stdin === path ? undefined : path })}>
          {stdin === path ? "Stop using" : "Use"} as standard input
        </MenuItem>
      )}
      {isFile && <MenuItem onSelect={() => app().downloadFile(path)}>Download</MenuItem>}
      {path !== undefined && (
        <>
          <MenuItem shortcut="F2" onSelect={() => rename(path)}>
            Rename…
          </MenuItem>
          <MenuItem shortcut="Del" onSelect={() => app().deletePath(path)}>
            Delete…
          </MenuItem>
        </>
      )}
    </>
  );
}
