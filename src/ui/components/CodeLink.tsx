import { type ReactNode, useMemo } from "react";
import { useShallow } from "zustand/shallow";
import { app, useApp } from "../app-store.ts";
import type { ClassPlace } from "../library/locate.ts";
import { hasCode } from "../store/editor.ts";

export function useHasCode(className: string): boolean {
  const state = useApp(useShallow(({ sources, files, run }) => ({ sources, files, run })));
  return useMemo(() => hasCode(state, className), [state, className]);
}

/** Leads to a class's source or bytecode or, for one that no file holds, to its entry in Classes. */
export function CodeLink({ children, ...place }: ClassPlace & { children: ReactNode }): ReactNode {
  const { className } = place;
  const own = useApp(({ sources }) => sources.has(className));
  function follow(): void {
    const { openCode, selectClass, classHistory } = app();
    if (hasCode(app(), className)) void openCode(place, { focus: true });
    else selectClass(classHistory.classes.find(({ name }) => name === className)?.id);
  }
  return (
    <button type="button" className={own ? "link code" : "link code quiet"} title={className} onClick={follow}>
      {children}
    </button>
  );
}
