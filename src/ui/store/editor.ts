import { declarationLine } from "../source/declarations.ts";
import { followLine } from "../workspace/edits.ts";
import type { View } from "../workspace/format.ts";
import type { AppState, Slice } from "./state.ts";

export interface Place {
  line?: number;
  column?: number;
  /** Takes the keyboard to the editor too. */
  focus?: boolean;
}

export interface EditorSlice {
  view: View;
  /** The last request to show a place. Each request is a new object. */
  reveal: (Place & { path: string }) | undefined;
  cursor: { line: number; column: number };
  openFile(path: string, place?: Place): void;
  closeFile(path: string): void;
  moveCursor(line: number, column: number): void;
  /** Opens a line that the program names, wherever edits since its start have moved it. */
  openProgramLine(path: string, line: number, options?: { focus: boolean }): void;
  openDeclaration(className: string, member?: string): void;
}

/** Where a line of the running program is in the editor. */
export function editorLine({ edits }: Pick<AppState, "edits">, path: string, line: number): number | undefined {
  const edit = edits.get(path);
  return edit ? followLine(line, edit) : line;
}

export const editorSlice: Slice<EditorSlice> = ({ set, get }) => ({
  view: { open: [] },
  reveal: undefined,
  cursor: { line: 1, column: 1 },

  openFile(path, place = {}) {
    const { files, view } = get();
    if (!files.has(path)) return;
    const open = view.open.includes(path) ? view.open : [...view.open, path];
    set({ view: view.active === path ? view : { open, active: path }, reveal: { path, ...place } });
  },

  closeFile(path) {
    const { open, active } = get().view;
    const rest = open.filter((other) => other !== path);
    const neighbour = rest.at(Math.min(open.indexOf(path), rest.length - 1));
    set({ view: { open: rest, active: active === path ? neighbour : active } });
  },

  moveCursor(line, column) {
    const { cursor } = get();
    if (cursor.line !== line || cursor.column !== column) set({ cursor: { line, column } });
  },

  openProgramLine: (path, line, options) => get().openFile(path, { line: editorLine(get(), path, line), ...options }),

  openDeclaration(className, member) {
    const path = get().sources.get(className);
    const text = path === undefined ? undefined : get().files.get(path);
    if (path === undefined || typeof text !== "string") return;
    get().openFile(path, { line: declarationLine(text, className, member), focus: true });
  },
});
