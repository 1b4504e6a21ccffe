import type { EditorView } from "@codemirror/view";
import { ChevronRight } from "lucide-react";
import { ContextMenu as Menu } from "radix-ui";
import type { ReactNode } from "react";
import { app, useApp } from "../app-store.ts";
import { CommandMenuItem, MenuItem } from "../components/ContextMenu.tsx";
import { inSource, placeOfCursor } from "./commands.ts";

function addPoint(kind: "stopwatch" | "snapshot" | "reset", lines: string): Promise<void> {
  return app().attempt(() => {
    app().addPattern("points", `${kind}:${placeOfCursor(app()).className}:${lines}`);
    app().showTab("profiler");
  });
}

/** The profiler's part of the editor's menu. */
export function ProfilerMenu({ view }: { view: EditorView }): ReactNode {
  const enabled = useApp(inSource);
  const { doc, selection } = view.state;
  const { from, to } = selection.main;
  const first = doc.lineAt(from).number;
  // A selection of whole lines ends at the start of the next.
  const last = doc.lineAt(Math.max(to - 1, from)).number;
  return (
    <>
      <CommandMenuItem id="profileFromHere" />
      <CommandMenuItem id="markHere" />
      <Menu.Sub>
        <Menu.SubTrigger className="menu-item" disabled={!enabled}>
          Add a profiling point
          <ChevronRight aria-hidden className="push tone-muted" />
        </Menu.SubTrigger>
        <Menu.SubContent className="menu" collisionPadding={8}>
          <MenuItem disabled={first === last} onSelect={() => addPoint("stopwatch", `${first}-${last}`)}>
            Stopwatch over the selected lines
          </MenuItem>
          <MenuItem onSelect={() => addPoint("snapshot", `${first}`)}>Snapshot at this line</MenuItem>
          <MenuItem onSelect={() => addPoint("reset", `${first}`)}>Reset at this line</MenuItem>
        </Menu.SubContent>
      </Menu.Sub>
    </>
  );
}
