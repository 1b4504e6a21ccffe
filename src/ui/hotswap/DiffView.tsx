import { type ReactNode, useMemo } from "react";
import { app } from "../app-store.ts";
import type { Files } from "../workspace/format.ts";
import { type DiffLine, diffFiles } from "./diff.ts";

const SIGNS: Record<DiffLine["kind"], string> = { same: " ", added: "+", removed: "−", gap: " " };

export function DiffView({ before, after }: { before: Files; after: Files }): ReactNode {
  const diffs = useMemo(() => diffFiles(before, after), [before, after]);
  return diffs.map(({ path, state, lines }) => (
    <section key={path} className="diff" aria-label={`Changes to ${path}`}>
      <h3 className="with-icon">
        <button
          type="button"
          className="link code"
          onClick={() => app().openFile(path, { line: lines.find(({ kind }) => kind !== "same")?.number, focus: true })}
        >
          {path}
        </button>
        {(state !== "changed" || lines.length === 0) && <span className="tag">{state}</span>}
      </h3>
      {lines.map(({ kind, number, text }, index) => (
        <div key={index} className={`diff-line code ${kind}`}>
          <span>{number}</span>
          <span>{SIGNS[kind]}</span>
          <span>{text}</span>
        </div>
      ))}
    </section>
  ));
}
