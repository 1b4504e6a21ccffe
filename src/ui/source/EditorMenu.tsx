import type { EditorView } from "@codemirror/view";
import { Fragment, type ReactNode } from "react";
import { app } from "../app-store.ts";
import type { CommandId } from "../commands/commands.ts";
import { CommandMenuItem, MenuItem, MenuSeparator } from "../components/ContextMenu.tsx";
import { ProfilerMenu } from "../profiler/ProfilerMenu.tsx";
import { testAtCursor } from "../testing/commands.ts";
import { TestItems } from "../testing/TestMenu.tsx";

/** A right click first moves the cursor, so these commands find their place in `view.active` and `cursor`. */
const GROUPS: CommandId[][] = [
  ["runToCursor", "evaluateSelection", "watchSelection"],
  ["toggleBreakpoint", "editBreakpoint", "memberBreakpoint"],
];

export function EditorMenu({ view }: { view: EditorView }): ReactNode {
  const { readOnly, selection } = view.state;
  const { from, to, empty } = selection.main;
  const copy = (): Promise<void> => navigator.clipboard.writeText(view.state.sliceDoc(from, to));
  const replace = (text: string): void => view.dispatch(view.state.replaceSelection(text));
  const item = (label: string, disabled: boolean, action: () => Promise<void>): ReactNode => (
    <MenuItem disabled={disabled} onSelect={() => app().attempt(action)}>
      {label}
    </MenuItem>
  );
  const test = testAtCursor(app());
  return (
    <>
      {test && <TestItems {...test} />}
      {test && <MenuSeparator />}
      {GROUPS.map((ids) => (
        <Fragment key={ids[0]}>
          {ids.map((id) => (
            <CommandMenuItem key={id} id={id} />
          ))}
          <MenuSeparator />
        </Fragment>
      ))}
      <ProfilerMenu view={view} />
      <CommandMenuItem id="compileHere" />
      <MenuSeparator />
      {item("Cut", empty || readOnly, () => copy().then(() => replace("")))}
      {item("Copy", empty, copy)}
      {item("Paste", readOnly, () => navigator.clipboard.readText().then(replace))}
    </>
  );
}
