import type { Text } from "@codemirror/state";
import { rowOf, sourceNameOf } from "../library/locate.ts";
import type { Breakpoint } from "../store/breakpoints.ts";
import { editorLine } from "../store/editor.ts";
import type { AppState } from "../store/state.ts";
import { splitEntryPath } from "../workspace/paths.ts";
import { inlineValues } from "./inline-values.ts";
import { type Member, membersOf } from "./syntax.ts";

export interface BreakpointMark {
  breakpoint: Breakpoint;
  look: "enabled" | "disabled" | "unreachable";
}

/** What the debugger draws over one file, by the editor's lines. */
export interface Marks {
  breakpoints: ReadonlyMap<number, BreakpointMark>;
  /** The selected frame's line. A caller is not where the thread stands, and looks different. */
  execution?: { line: number; caller: boolean };
  values: ReadonlyMap<number, string>;
}

/** The parts of the state that `marksOf` reads. */
export const MARK_INPUTS = ["breakpoints", "statuses", "muted", "selected", "bytecode", "edits", "documents"] as const;

type Inputs = Pick<AppState, (typeof MARK_INPUTS)[number]>;

/** Where the selected frame stands in this file: in its source, or in its class's listing. */
export function executionLine(state: Inputs, path: string): number | undefined {
  const frame = state.selected?.frame;
  if (!frame) return undefined;
  const listing = state.documents.get(path)?.listing;
  if (listing) return listing.name === frame.className && !frame.obsolete ? rowOf(listing, frame) : undefined;
  const isSource = frame.sourcePath ? frame.sourcePath === path : splitEntryPath(path)?.name === sourceNameOf(frame);
  return isSource && frame.line ? editorLine(state, path, frame.line) : undefined;
}

export function breakpointMarks(state: Inputs, path: string, doc: Text): Map<number, BreakpointMark> {
  const listing = state.documents.get(path)?.listing;
  let members: Member[] | undefined;
  function lineOf(breakpoint: Breakpoint): number | undefined {
    const { kind } = breakpoint;
    if (kind === undefined) return breakpoint.path === path ? breakpoint.line : undefined;
    if (kind === "instruction") return listing?.name === breakpoint.className ? rowOf(listing, breakpoint) : undefined;
    if (listing || (kind !== "method" && kind !== "field")) return undefined;
    const name = kind === "method" ? breakpoint.methodName : breakpoint.fieldName;
    const typed = `.${breakpoint.className.replaceAll("$", ".")}`;
    members ??= membersOf(doc);
    return members.find((each) => each.kind === kind && each.name === name && typed.endsWith(`.${each.className}`))
      ?.line;
  }

  const marks = new Map<number, BreakpointMark>();
  for (const breakpoint of state.breakpoints) {
    const line = lineOf(breakpoint);
    if (line === undefined || (breakpoint.kind && marks.has(line))) continue;
    const unreachable = state.statuses.get(breakpoint.id)?.state === "noCode";
    marks.set(line, {
      breakpoint,
      look: !breakpoint.enabled || state.muted ? "disabled" : unreachable ? "unreachable" : "enabled",
    });
  }
  return marks;
}

export function marksOf(state: Inputs, path: string, doc: Text): Marks {
  const breakpoints = breakpointMarks(state, path, doc);
  const frame = state.selected?.frame;
  const line = executionLine(state, path);
  if (!frame || line === undefined) return { breakpoints, values: new Map() };
  const execution = { line, caller: frame.depth > 0 };
  if (!state.bytecode || state.documents.get(path)?.listing) return { breakpoints, execution, values: new Map() };

  const locals = new Map<string, string>();
  for (const { name, value } of state.bytecode.code.locals) if (name && name !== "this") locals.set(name, value.text);
  const firstLine = state.bytecode.code.instructions.reduce((first, { line }) => Math.min(first, line ?? first), line);
  const first = editorLine(state, path, firstLine) ?? line;
  // A method's parameters stand on the line above its first statement. A lambda's stand on the same line.
  const header = frame.methodName.startsWith("lambda$") ? first : first - 1;
  return { breakpoints, execution, values: inlineValues(doc, header, line, locals) };
}
