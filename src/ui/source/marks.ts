import type { Text } from "@codemirror/state";
import { editorLine } from "../store/editor.ts";
import type { AppState } from "../store/state.ts";
import { inlineValues } from "./inline-values.ts";

export type BreakpointLook = "enabled" | "disabled" | "unreachable";

/** What the debugger draws over one file, by the editor's lines. */
export interface Marks {
  breakpoints: ReadonlyMap<number, BreakpointLook>;
  /** The selected frame's line. A caller is not where the thread stands, and looks different. */
  execution?: { line: number; caller: boolean };
  values: ReadonlyMap<number, string>;
}

/** The parts of the state that `marksOf` reads. */
export const MARK_INPUTS = ["breakpoints", "unreachable", "selected", "bytecode", "edits"] as const;

export function marksOf(state: Pick<AppState, (typeof MARK_INPUTS)[number]>, path: string, doc: Text): Marks {
  const breakpoints = new Map<number, BreakpointLook>();
  for (const { id, line, enabled } of state.breakpoints.filter((breakpoint) => breakpoint.path === path)) {
    breakpoints.set(line, state.unreachable.has(id) ? "unreachable" : enabled ? "enabled" : "disabled");
  }

  const frame = state.selected?.frame;
  const line = frame?.sourcePath === path && frame.line ? editorLine(state, path, frame.line) : undefined;
  if (!frame || line === undefined) return { breakpoints, values: new Map() };
  const execution = { line, caller: frame.depth > 0 };
  if (state.bytecode?.frame !== frame) return { breakpoints, execution, values: new Map() };

  const locals = new Map<string, string>();
  for (const { name, value } of state.bytecode.code.locals) if (name && name !== "this") locals.set(name, value.text);
  const firstLine = state.bytecode.code.instructions.reduce((first, { line }) => Math.min(first, line ?? first), line);
  const first = editorLine(state, path, firstLine) ?? line;
  // A method's parameters stand on the line above its first statement. A lambda's stand on the same line.
  const header = frame.methodName.startsWith("lambda$") ? first : first - 1;
  return { breakpoints, execution, values: inlineValues(doc, header, line, locals) };
}
