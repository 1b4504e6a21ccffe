import { Package } from "lucide-react";
import type { ReactNode } from "react";
import { app, useApp } from "../app-store.ts";
import { formatBytes, formatCount } from "../format.ts";
import type { AppState } from "../store/state.ts";
import { codeOf } from "../workspace/class-path.ts";
import { isSourceJar, jarOf } from "../workspace/jars.ts";
import { entryPath } from "../workspace/paths.ts";

function roleOf(state: AppState, path: string): string {
  const code = codeOf(state);
  if (code.has(path)) return "It is on the class path.";
  if (!isSourceJar(jarOf(state.files.get(path)))) return "It is not on the class path: see the run configuration.";
  return [...code.keys()].some((other) => other.startsWith(entryPath(path, "")))
    ? "No JAR holds their classes, so they are compiled."
    : "They are shown for the classes that were compiled from them.";
}

export function JarSummary({ path, bytes }: { path: string; bytes: Uint8Array }): ReactNode {
  const { classes, sources, damaged } = jarOf(bytes);
  const role = useApp((state) => roleOf(state, path));
  const counts = [
    (classes > 0 || sources === 0) && formatCount(classes, "class", "classes"),
    sources && formatCount(sources, "source"),
  ];
  const what = damaged ? "is not a JAR, or is damaged." : `holds ${counts.filter(Boolean).join(" and ")}. ${role}`;
  return (
    <div className="empty-state">
      <Package aria-hidden />
      <p>
        {path} ({formatBytes(bytes.length)}) {what}
      </p>
      {!damaged && <p>Unfold it in Files to read its classes and to set breakpoints in them.</p>}
      <div className="with-icon">
        {sources > 0 && (
          <button type="button" className="button" onClick={() => app().attempt(() => app().unpackSources(path))}>
            Unpack the sources to edit them
          </button>
        )}
        <button type="button" className="button" onClick={() => app().downloadFile(path)}>
          Download
        </button>
      </div>
    </div>
  );
}
