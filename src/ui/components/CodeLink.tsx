import type { ReactNode } from "react";
import { app, useApp } from "../app-store.ts";

interface CodeLinkProps {
  className: string;
  methodName?: string;
  line?: number;
  children: ReactNode;
}

/** Leads to a class's source or, where the workspace has none, to its entry in Classes. */
export function CodeLink({ className, methodName, line, children }: CodeLinkProps): ReactNode {
  const path = useApp(({ sources }) => sources.get(className));
  function follow(): void {
    const { openProgramLine, openDeclaration, selectClass, classHistory } = app();
    if (!path) selectClass(classHistory.classes.find(({ name }) => name === className)?.id);
    else if (line) openProgramLine(path, line, { focus: true });
    else openDeclaration(className, methodName);
  }
  return (
    <button type="button" className={path ? "link code" : "link code quiet"} title={className} onClick={follow}>
      {children}
    </button>
  );
}
