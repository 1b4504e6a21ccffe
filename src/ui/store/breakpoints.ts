import type { BreakpointStatus, LineBreakpoint } from "../../protocol/index.ts";
import { composeEdits, type Edit, followLine, invertEdit } from "../workspace/edits.ts";
import type { StoredBreakpoint } from "../workspace/format.ts";
import { isSource } from "../workspace/paths.ts";
import { editorLine } from "./editor.ts";
import type { AppState, Slice } from "./state.ts";

/** Its line is the editor's, which may differ from the running program's. */
export interface Breakpoint extends StoredBreakpoint {
  id: number;
}

export interface BreakpointsSlice {
  breakpoints: Breakpoint[];
  /** Those that the running program has no code for. */
  unreachable: ReadonlySet<number>;
  /** By path, how each source has changed since the last run began. */
  edits: ReadonlyMap<string, Edit>;
  setBreakpoints(breakpoints: StoredBreakpoint[]): void;
  toggleBreakpoint(path: string, line: number): void;
  enableBreakpoint(id: number, enabled: boolean): void;
  followEdit(path: string, edit: Edit): void;
  applyBreakpointStatuses(statuses: BreakpointStatus[]): void;
}

/** The enabled breakpoints, at the lines that the running program knows. */
export function programBreakpoints({ breakpoints, edits }: AppState): LineBreakpoint[] {
  return breakpoints.flatMap(({ id, path, line, enabled }) => {
    const edit = edits.get(path);
    const original = edit ? followLine(line, invertEdit(edit)) : line;
    return enabled && original !== undefined ? [{ id, path, line: original }] : [];
  });
}

export const breakpointsSlice: Slice<BreakpointsSlice> = ({ set, get }) => {
  let nextId = 0;

  /** Keeps the first of those that land on one line. */
  function relocate(lineOf: (breakpoint: Breakpoint) => number | undefined): void {
    const { breakpoints } = get();
    const byPlace = new Map<string, Breakpoint>();
    for (const breakpoint of breakpoints) {
      const line = lineOf(breakpoint);
      const place = `${line}:${breakpoint.path}`;
      if (line === undefined || byPlace.has(place)) continue;
      byPlace.set(place, line === breakpoint.line ? breakpoint : { ...breakpoint, line });
    }
    const moved = [...byPlace.values()];
    if (breakpoints.some((breakpoint, i) => breakpoint !== moved[i])) set({ breakpoints: moved });
  }

  return {
    breakpoints: [],
    unreachable: new Set(),
    edits: new Map(),

    setBreakpoints: (stored) => set({ breakpoints: stored.map((breakpoint) => ({ ...breakpoint, id: nextId++ })) }),

    toggleBreakpoint(path, line) {
      const { breakpoints } = get();
      const others = breakpoints.filter((breakpoint) => breakpoint.path !== path || breakpoint.line !== line);
      if (others.length < breakpoints.length) set({ breakpoints: others });
      else if (isSource(path)) set({ breakpoints: [...breakpoints, { id: nextId++, path, line, enabled: true }] });
    },

    enableBreakpoint: (id, enabled) =>
      set({ breakpoints: get().breakpoints.map((other) => (other.id === id ? { ...other, enabled } : other)) }),

    followEdit(path, edit) {
      if (!isSource(path)) return;
      const { edits } = get();
      set({ edits: new Map(edits).set(path, composeEdits(edits.get(path), edit)) });
      relocate((breakpoint) => (breakpoint.path === path ? followLine(breakpoint.line, edit) : breakpoint.line));
    },

    applyBreakpointStatuses(statuses) {
      const sent = new Map(programBreakpoints(get()).map(({ id, line }) => [id, line]));
      const moved = new Map(statuses.filter(({ id, line }) => line !== sent.get(id)).map(({ id, line }) => [id, line]));
      set({ unreachable: new Set(statuses.filter(({ state }) => state === "noCode").map(({ id }) => id)) });
      relocate(({ id, path, line }) => {
        const stopsAt = moved.get(id);
        return stopsAt === undefined ? line : (editorLine(get(), path, stopsAt) ?? line);
      });
    },
  };
};
