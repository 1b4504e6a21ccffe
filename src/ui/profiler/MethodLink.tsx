import type { ReactNode } from "react";
import type { MethodName } from "../../protocol/index.ts";
import { app } from "../app-store.ts";
import { formatParameters } from "../format.ts";
import { declarationLine } from "../source/declarations.ts";
import { hasCode } from "../store/editor.ts";
import { methodKey, shortName } from "./methods.ts";

/** Shows a method's source or, where the workspace has none, its bytecode. */
export function openMethod(name: MethodName): void {
  const { class: className, method, descriptor } = name;
  const { profile, callGraph, build, files } = app();
  const isIt = (other: MethodName): boolean => methodKey(other) === methodKey(name);
  const methodName = method.replace(/^lambda\$(.*)\$\d+$/, "$1");
  if (hasCode(app(), className)) {
    // The line tells overloads and lambdas apart. A snapshot's own may be from before any number of edits.
    const line = profile?.methods.find(isIt)?.line;
    return void app().openCode(
      { className, methodName: line ? method : methodName, descriptor, line },
      { focus: true },
    );
  }

  // A snapshot can be opened before anything has run.
  const path = build?.result.classes.find((type) => type.name === className)?.sourcePath ?? "";
  const source = files.get(path);
  const node = callGraph.nodes.find(isIt);
  if (typeof source === "string")
    app().openFile(path, { line: declarationLine(source, className, methodName), focus: true });
  else if (node) app().showRewritten(node.id);
  else app().notify({ tone: "info", message: `No file of the workspace holds the class ${className}.` });
}

export function MethodText({ method }: { method: MethodName }): ReactNode {
  return (
    <>
      {shortName(method)}
      <span className="tone-muted">{formatParameters(method.descriptor)}</span>
    </>
  );
}

/** A click shows the method's details, which lead on. A double click goes straight to its code. */
export function MethodLink({ method, brief }: { method: MethodName; brief?: boolean }): ReactNode {
  return (
    <button
      type="button"
      className={brief ? "link code clip clip-start" : "link code clip"}
      title={methodKey(method)}
      onClick={() => app().selectMethod(method)}
      onDoubleClick={() => openMethod(method)}
    >
      {brief ? <bdi>{shortName(method)}</bdi> : <MethodText method={method} />}
    </button>
  );
}
