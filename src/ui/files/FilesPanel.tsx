import { CircleAlert, FilePlus, Folder, Upload } from "lucide-react";
import { ContextMenu } from "radix-ui";
import { type KeyboardEvent, type ReactNode, useMemo, useState } from "react";
import { useShallow } from "zustand/shallow";
import { app, useApp } from "../app-store.ts";
import { CommandButton } from "../components/buttons.tsx";
import { EmptyState, Pane } from "../components/Pane.tsx";
import { RowList } from "../components/RowList.tsx";
import { FileIcon } from "./FileIcon.tsx";
import { type FileRow, fileRows } from "./tree.ts";

const rename = (path: string): void => app().showDialog({ kind: "rename", path });

function onKey(event: KeyboardEvent, { key: path }: FileRow): void {
  if (event.key === "F2" || (event.key === "F6" && event.shiftKey)) rename(path);
  else if (event.key === "Delete" || (event.key === "Backspace" && event.metaKey)) void app().deletePath(path);
}

export function FilesPanel(): ReactNode {
  const paths = useApp(useShallow((state) => [...state.files.keys()]));
  const active = useApp((state) => state.view.active);
  const diagnostics = useApp((state) => state.build?.result.diagnostics);
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const [target, setTarget] = useState<FileRow>();
  const rows = useMemo(() => fileRows(paths, folded), [paths, folded]);
  const broken = new Set(diagnostics?.filter(({ severity }) => severity === "error").map(({ path }) => path));

  function toggle({ key }: FileRow): void {
    const next = new Set(folded);
    if (!next.delete(key)) next.add(key);
    setFolded(next);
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
        <ContextMenu.Root modal={false}>
          <ContextMenu.Trigger className="fill">
            <RowList<FileRow>
              role="tree"
              label="Workspace files"
              rows={rows}
              selected={active}
              onActivate={(row) => (row.expanded === undefined ? app().openFile(row.key) : toggle(row))}
              onToggle={toggle}
              onKey={onKey}
              onContextMenu={setTarget}
            >
              {({ key, name, expanded }) => (
                <>
                  {expanded === undefined ? <FileIcon path={key} /> : <Folder aria-hidden className="tone-muted" />}
                  <span className="clip" title={key}>
                    {name}
                  </span>
                  {broken.has(key) && <CircleAlert role="img" aria-label="has errors" className="tone-error push" />}
                </>
              )}
            </RowList>
          </ContextMenu.Trigger>
          <FileMenu target={target} />
        </ContextMenu.Root>
      )}
    </Pane>
  );
}

function FileMenu({ target }: { target: FileRow | undefined }): ReactNode {
  const item = (label: string, action: () => unknown, shortcut?: string): ReactNode => (
    <ContextMenu.Item className="menu-item" onSelect={() => setTimeout(action)}>
      {label}
      {shortcut && <kbd>{shortcut}</kbd>}
    </ContextMenu.Item>
  );
  return (
    <ContextMenu.Portal>
      <ContextMenu.Content className="menu">
        {item("New file…", () => app().showDialog({ kind: "newFile" }))}
        {target && item("Rename…", () => rename(target.key), "F2")}
        {target && target.expanded === undefined && item("Download", () => app().downloadFile(target.key))}
        {target && item("Delete…", () => app().deletePath(target.key), "Del")}
      </ContextMenu.Content>
    </ContextMenu.Portal>
  );
}
