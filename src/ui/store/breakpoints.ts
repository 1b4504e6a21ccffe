import type { BreakpointStatus, Breakpoint as ProgramBreakpoint, SourceLine } from "../../protocol/index.ts";
import { instructionAt } from "../library/locate.ts";
import { docOf, lambdasOn } from "../source/syntax.ts";
import { composeEdits, type Edit, followLine, invertEdit } from "../workspace/edits.ts";
import type { OtherBreakpoint, StoredBreakpoint } from "../workspace/format.ts";
import { isSource, splitEntryPath } from "../workspace/paths.ts";
import { editorLine } from "./editor.ts";
import { contentOf } from "./library.ts";
import type { AppState, Slice } from "./state.ts";

/** A line is the editor's, which may differ from the running program's. */
export type BreakpointDraft = (StoredBreakpoint & { kind?: undefined }) | OtherBreakpoint;
export type Breakpoint = BreakpointDraft & { id: number };

export interface BreakpointsSlice {
  breakpoints: Breakpoint[];
  /** By id, what the program last said of each. The hits outlast it. */
  statuses: ReadonlyMap<number, BreakpointStatus>;
  /** None of them is in force, and each keeps its own switch. */
  muted: boolean;
  /** By path, how each source has changed since the last run began. */
  edits: ReadonlyMap<string, Edit>;
  setBreakpoints(breakpoints: BreakpointDraft[]): void;
  /** Adds one, or with an id replaces that one. */
  putBreakpoint(draft: BreakpointDraft & { id?: number | undefined }): void;
  removeBreakpoint(id: number): void;
  toggleBreakpoint(path: string, line: number): void;
  muteBreakpoints(muted: boolean): void;
  followEdit(path: string, edit: Edit): void;
  applyBreakpointStatuses(statuses: BreakpointStatus[]): void;
}

/** The breakpoint on a line of a source or of a class's listing, or else the one that a click there would set. */
export function breakpointAt(
  { breakpoints, documents }: Pick<AppState, "breakpoints" | "documents">,
  path: string,
  line: number,
): (BreakpointDraft & { id?: number }) | undefined {
  const listing = documents.get(path)?.listing;
  const place = listing ? instructionAt(listing, line) : isSource(path) && { path, line };
  if (!place) return undefined;
  const isThere = (other: object): boolean =>
    Object.entries(place).every(([key, value]) => Reflect.get(other, key) === value);
  return (
    breakpoints.find(isThere) ??
    ("bci" in place ? { kind: "instruction", ...place, enabled: true } : { ...place, enabled: true })
  );
}

/** A line of the editor as the running program knows it, unless it was typed since. */
export function programLine({ edits, sources }: AppState, path: string, editorsLine: number): SourceLine | undefined {
  const edit = edits.get(path);
  const line = edit ? followLine(editorsLine, invertEdit(edit)) : editorsLine;
  const entry = splitEntryPath(path);
  if (line === undefined) return undefined;
  return entry && ![...sources.values()].includes(path) ? { path: entry.name, attached: true, line } : { path, line };
}

export function programBreakpoints(state: AppState): ProgramBreakpoint[] {
  return state.breakpoints.flatMap(({ enabled, ...breakpoint }): ProgramBreakpoint[] => {
    if (!enabled || state.muted) return [];
    if (breakpoint.kind) return [breakpoint];
    const { kind, path, line, lambda, ...options } = breakpoint;
    const place = programLine(state, path, line);
    if (!place) return [];
    if (lambda === undefined) return [{ ...options, ...place }];
    const of = lambdasOn(state.edits.get(path)?.before ?? docOf(contentOf(state, path)), place.line).length;
    // An edit may have taken the chosen lambda away, and stopping too often is better than never.
    return [{ ...options, ...place, ...(of > 0 && lambda <= of && { only: { lambda, of } }) }];
  });
}

export const breakpointsSlice: Slice<BreakpointsSlice> = ({ set, get }) => {
  let nextId = 0;

  /** Keeps the first of those that land on one line. */
  function relocate(lineOf: (breakpoint: StoredBreakpoint & { id: number }) => number | undefined): void {
    const { breakpoints } = get();
    const taken = new Set<string>();
    const moved = breakpoints.flatMap((breakpoint): Breakpoint[] => {
      if (breakpoint.kind) return [breakpoint];
      const line = lineOf(breakpoint);
      const place = `${line}:${breakpoint.path}`;
      if (line === undefined || taken.has(place)) return [];
      taken.add(place);
      return [line === breakpoint.line ? breakpoint : { ...breakpoint, line }];
    });
    if (breakpoints.some((breakpoint, i) => breakpoint !== moved[i])) set({ breakpoints: moved });
  }

  return {
    breakpoints: [],
    statuses: new Map(),
    muted: false,
    edits: new Map(),

    setBreakpoints: (stored) =>
      set({ breakpoints: stored.map((breakpoint) => ({ ...breakpoint, id: nextId++ })), muted: false }),

    putBreakpoint(draft) {
      const { breakpoints } = get();
      const breakpoint = { ...draft, id: draft.id ?? nextId++ };
      const index = breakpoints.findIndex(({ id }) => id === breakpoint.id);
      set({ breakpoints: index < 0 ? [...breakpoints, breakpoint] : breakpoints.with(index, breakpoint) });
    },

    removeBreakpoint: (id) => set({ breakpoints: get().breakpoints.filter((other) => other.id !== id) }),

    toggleBreakpoint(path, line) {
      const breakpoint = breakpointAt(get(), path, line);
      if (breakpoint?.id !== undefined) get().removeBreakpoint(breakpoint.id);
      else if (breakpoint) get().putBreakpoint(breakpoint);
    },

    muteBreakpoints: (muted) => set({ muted }),

    followEdit(path, edit) {
      if (!isSource(path)) return;
      const { edits } = get();
      set({ edits: new Map(edits).set(path, composeEdits(edits.get(path), edit)) });
      relocate((breakpoint) => (breakpoint.path === path ? followLine(breakpoint.line, edit) : breakpoint.line));
    },

    applyBreakpointStatuses(list) {
      const statuses = new Map(list.map((status) => [status.id, status]));
      set({ statuses });
      relocate(({ id, path, line }) => {
        const { line: stopsAt, movedFrom } = statuses.get(id) ?? {};
        // A status may be of the line that it had in another version of the program.
        const hasMoved = stopsAt && movedFrom && movedFrom === programLine(get(), path, line)?.line;
        return hasMoved ? (editorLine(get(), path, stopsAt) ?? line) : line;
      });
    },
  };
};
