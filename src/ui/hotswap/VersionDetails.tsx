import { CircleAlert, History, RotateCcw, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import type { ClassChange, ObsoleteFrame } from "../../protocol/index.ts";
import { app, useApp } from "../app-store.ts";
import { CodeLink } from "../components/CodeLink.tsx";
import { formatCount, withoutPackage } from "../format.ts";
import type { Refusal, Version } from "../store/hotswap.ts";
import { isLive } from "../store/session.ts";
import { codeOf } from "../workspace/class-path.ts";
import { differingPaths } from "./diff.ts";

const KINDS: Record<ClassChange["kind"], string | undefined> = {
  redefined: undefined,
  unloaded: "not loaded yet",
  new: "new",
  removed: "removed",
};

export function RefusalNote({ refusal: { cause, message, code } }: { refusal: Refusal }): ReactNode {
  const running = useApp(isLive);
  return (
    <div role="alert" className="swap-note refusal">
      <CircleAlert aria-hidden className="tone-error" />
      <div>
        <strong>{cause === "compiler" ? "The edits do not compile." : "The edits were refused."}</strong> The program is
        as it was.
        <p className={cause === "compiler" ? "code preserve" : ""}>{message}</p>
        {code && <p className="code small tone-muted">{code}</p>}
      </div>
      {cause === "vm" && running && (
        <button type="button" className="button push" onClick={() => app().restart()}>
          <RotateCcw aria-hidden /> Restart the program
        </button>
      )}
    </div>
  );
}

export function ObsoleteNote({ frame }: { frame: ObsoleteFrame }): ReactNode {
  const { thread, className, methodName, version, count, removed } = frame;
  const name = `${withoutPackage(className)}.${methodName}`;
  return (
    <div className="swap-note obsolete">
      <History aria-hidden className="tone-warning" />
      <div>
        <CodeLink className={className} methodName={methodName}>
          {name}
        </CodeLink>{" "}
        still runs version {version} in thread {thread.name}
        {count > 1 && `, in ${formatCount(count, "frame")}`}.{removed && " The new code lacks this method."}
      </div>
      {!removed && (
        <button
          type="button"
          className="button push"
          aria-label={`Restart ${name} in the new code`}
          onClick={() => app().attempt(() => app().afterWarning(() => app().restartObsoleteFrame(frame)))}
        >
          <RotateCcw aria-hidden /> Restart it
        </button>
      )}
    </div>
  );
}

export function GoBackButton({ version }: { version: Version }): ReactNode {
  const running = useApp(isLive);
  const isPresent = useApp((state) => {
    const codes = [codeOf(state), ...(running ? state.versions.slice(-1).map(({ code }) => code) : [])];
    return codes.every((code) => differingPaths(code, version.code).length === 0);
  });
  if (isPresent) return null;
  return (
    <button
      type="button"
      className="button"
      onClick={() => app().attempt(() => app().afterWarning(() => app().goBackTo(version)))}
    >
      <Undo2 aria-hidden /> {running ? "Go back to" : "Restore"} version {version.number}
    </button>
  );
}

export function Changes({ changes }: { changes: readonly ClassChange[] }): ReactNode {
  if (changes.length === 0) return <p className="tone-muted">No field and no method's code differs.</p>;
  return (
    <ul className="class-changes" aria-label="Changed classes">
      {changes.map(({ name, kind, changed, added, removed, notes }) => (
        <li key={name}>
          <CodeLink className={name}>{withoutPackage(name)}</CodeLink>{" "}
          {KINDS[kind] && <span className="tag">{KINDS[kind]}</span>}
          {Object.entries({ Changed: changed, Added: added, Removed: removed }).map(
            ([verb, members]) =>
              members.length > 0 && (
                <p key={verb}>
                  <span className="tone-muted">{verb}</span> <span className="code">{members.join(", ")}</span>
                </p>
              ),
          )}
          {notes.map((note) => (
            <p key={note} className="small tone-muted">
              {note}
            </p>
          ))}
        </li>
      ))}
    </ul>
  );
}
