import { type ClassPlace, exists, libraryPaths, rowOf } from "../library/locate.ts";
import { declarationLine } from "../source/declarations.ts";
import { followLine } from "../workspace/edits.ts";
import type { View } from "../workspace/format.ts";
import { editableText } from "../workspace/text.ts";
import type { AppState, Slice } from "./state.ts";

export interface Place {
  line?: number;
  column?: number;
  /** Takes the keyboard to the editor too. */
  focus?: boolean;
}

export interface Cursor {
  line: number;
  column: number;
  /** The selected text, or else the word under the cursor. */
  expression?: string;
}

export interface EditorSlice {
  view: View;
  /** The last request to show a place. Each request is a new object. */
  reveal: (Place & { path: string }) | undefined;
  cursor: Cursor;
  openFile(path: string, place?: Place): void;
  closeFile(path: string): void;
  moveCursor(cursor: Cursor): void;
  /** Opens a line that the program names, wherever edits since its start have moved it. */
  openProgramLine(path: string, line: number, options?: { focus: boolean }): void;
  /** Opens any class's source or else its bytecode: at the line where one is given, and else at the declaration. */
  openCode(place: ClassPlace, options?: { focus: boolean }): Promise<void>;
  openDeclaration(className: string, member?: string): void;
}

/** Where a line of the running program is in the editor. */
export function editorLine({ edits }: Pick<AppState, "edits">, path: string, line: number): number | undefined {
  const edit = edits.get(path);
  return edit ? followLine(line, edit) : line;
}

/** Whether `openCode` has anywhere to go. */
export function hasCode(state: Pick<AppState, "sources" | "files" | "run">, className: string): boolean {
  return state.sources.has(className) || libraryPaths(state, { className }).classFile !== undefined;
}

export const editorSlice: Slice<EditorSlice> = ({ set, get }) => {
  /** Rises with each request, so that a document that was slow to load does not cover a later one. */
  let requests = 0;

  return {
    view: { open: [] },
    reveal: undefined,
    cursor: { line: 1, column: 1 },

    openFile(path, place = {}) {
      const { files, view } = get();
      requests++;
      if (!exists(files, path)) return;
      const open = view.open.includes(path) ? view.open : [...view.open, path];
      set({ view: view.active === path ? view : { open, active: path }, reveal: { path, ...place } });
    },

    closeFile(path) {
      const { open, active } = get().view;
      const rest = open.filter((other) => other !== path);
      const neighbour = rest.at(Math.min(open.indexOf(path), rest.length - 1));
      set({ view: { open: rest, active: active === path ? neighbour : active } });
    },

    moveCursor(cursor) {
      const { line, column, expression } = get().cursor;
      if (cursor.line !== line || cursor.column !== column || cursor.expression !== expression) set({ cursor });
    },

    openProgramLine: (path, line, options) => get().openFile(path, { line: editorLine(get(), path, line), ...options }),

    async openCode(place, options) {
      const { className, methodName, line, bci } = place;
      const request = ++requests;
      const open = (path: string, at: number | undefined): void => {
        if (request === requests) get().openFile(path, { line: at, ...options });
      };
      const own = get().sources.get(className);
      if (own !== undefined && line) return get().openProgramLine(own, line, options);
      const { source, classFile } = own === undefined ? libraryPaths(get(), place) : { source: own };
      // A frame without line numbers has no place in its source.
      if (source !== undefined && (line || own || bci === undefined || bci < 0)) {
        const content = get().files.get(source) ?? (await get().loadDocument(source)).content;
        const text = content === undefined ? undefined : editableText(content);
        if (text !== undefined) return open(source, line || declarationLine(text, className, methodName));
      }
      if (classFile === undefined) return;
      const { listing } = await get().loadDocument(classFile);
      open(classFile, listing && rowOf(listing, place));
    },

    openDeclaration: (className, methodName) => void get().openCode({ className, methodName }, { focus: true }),
  };
};
