import { FileCode, FileQuestion, Info, LoaderCircle, Pause, TriangleAlert, X } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useMemo, useRef, useState } from "react";
import { GENERATED } from "../../project/folders.ts";
import { app, store, useApp } from "../app-store.ts";
import { ContextMenu } from "../components/ContextMenu.tsx";
import { EmptyState, Pane } from "../components/Pane.tsx";
import { scrollTo } from "../components/scroll-to.ts";
import { FileIcon } from "../files/FileIcon.tsx";
import { withoutPackage } from "../format.ts";
import { UnappliedNote } from "../hotswap/UnappliedNote.tsx";
import { LectureTools } from "../lecture/LectureTools.tsx";
import { hasCode } from "../store/editor.ts";
import { contentOf, isReadOnly } from "../store/library.ts";
import type { AppState } from "../store/state.ts";
import { TestMenu } from "../testing/TestMenu.tsx";
import { baseName, isClassFile, JDK, splitEntryPath } from "../workspace/paths.ts";
import { editableText } from "../workspace/text.ts";
import { EditorMenu } from "./EditorMenu.tsx";
import { SourceEditor } from "./source-editor.ts";
import { Uneditable } from "./Uneditable.tsx";
import "./source.css";

function noteOf(state: AppState): string | undefined {
  const { selected, files, view } = state;
  if (selected && !selected.frame.sourcePath && !hasCode(state, selected.frame.className)) {
    const { className, methodName } = selected.frame;
    return `No file holds ${withoutPackage(className)}.${methodName}. Follow it in Bytecode.`;
  }
  if (view.active !== undefined && isReadOnly(files, view.active)) {
    const archive = splitEntryPath(view.active)?.archive;
    const what = isClassFile(view.active) ? "Bytecode" : "Read-only";
    return archive === undefined ? `${what}, read-only.` : `${what}, from ${archive === JDK ? "the JDK" : archive}.`;
  }
  return view.active?.startsWith(GENERATED) ? "Read-only, from an annotation processor." : undefined;
}

export function SourcePanel(): ReactNode {
  const path = useApp((state) => state.view.active);
  const bytes = useApp((state) => {
    const content = contentOf(state, path ?? "");
    return typeof content === "string" ? undefined : content;
  });
  const uneditable = useMemo(() => (bytes && editableText(bytes) === undefined ? bytes : undefined), [bytes]);
  const missing = useApp((state) => path === undefined || contentOf(state, path) === undefined);
  const problem = useApp(({ documents }) => documents.get(path ?? "")?.problem);
  const note = useApp(noteOf);
  const [editor, setEditor] = useState<SourceEditor>();
  const mount = useCallback((parent: HTMLDivElement) => {
    const mounted = new SourceEditor(parent, store);
    setEditor(mounted);
    return () => mounted.destroy();
  }, []);

  return (
    <Pane name="Source" header={path && <FileTabs />} actions={<LectureTools />}>
      <div className="fill" hidden={missing || uneditable !== undefined}>
        <ContextMenu items={editor && <EditorMenu view={editor.view} />}>
          <div className="editor" ref={mount} onContextMenuCapture={(event) => editor?.aimAt(event.nativeEvent)} />
        </ContextMenu>
      </div>
      {path === undefined && <EmptyState icon={FileCode}>Choose a file in Files to edit it here.</EmptyState>}
      {path !== undefined && missing && (
        <EmptyState icon={problem ? FileQuestion : LoaderCircle}>{problem ?? `Opening ${baseName(path)}`}</EmptyState>
      )}
      {path !== undefined && uneditable && <Uneditable path={path} bytes={uneditable} />}
      <TestMenu />
      <PauseNote />
      <UnappliedNote />
      {note && (
        <p className="source-note with-icon">
          <Info aria-hidden />
          {note}
        </p>
      )}
    </Pane>
  );
}

/** Why the program stands here, where the line does not tell. */
function PauseNote(): ReactNode {
  const pause = useApp((state) => state.pause);
  const text = [pause?.description, pause?.problem, pause?.othersRun && "The other threads are running."].filter(
    Boolean,
  );
  if (text.length === 0) return null;
  const Icon = pause?.problem || pause?.exception ? TriangleAlert : Pause;
  return (
    <p role="status" aria-label="Why it paused" className="source-note pause-note with-icon preserve">
      <Icon aria-hidden />
      {text.join("\n")}
    </p>
  );
}

function FileTabs(): ReactNode {
  const { open, active } = useApp((state) => state.view);
  const strip = useRef<HTMLElement>(null);
  useEffect(() => {
    if (active) scrollTo(strip.current, strip.current?.querySelector(".active"));
  }, [active]);

  const isAmbiguous = (path: string): boolean =>
    open.some((other) => other !== path && baseName(other) === baseName(path));
  return (
    <nav className="file-tabs" aria-label="Open files" ref={strip}>
      {open.map((path) => (
        <div key={path} className={path === active ? "file-tab active" : "file-tab"}>
          <button
            type="button"
            title={path}
            aria-current={path === active}
            onClick={() => app().openFile(path, { focus: true })}
            onAuxClick={({ button }) => button === 1 && app().closeFile(path)}
          >
            <FileIcon path={path} />
            {isAmbiguous(path) ? path : baseName(path)}
          </button>
          <button type="button" className="close" aria-label={`Close ${path}`} onClick={() => app().closeFile(path)}>
            <X aria-hidden />
          </button>
        </div>
      ))}
    </nav>
  );
}
