import type { FileChanges } from "../../protocol/index.ts";
import { formatCount } from "../format.ts";
import { type Edit, replacement } from "../workspace/edits.ts";
import type { Files } from "../workspace/format.ts";
import { checkLimits } from "../workspace/limits.ts";
import { baseName, checkTree, freePath, isSource, isWithin, keepablePath, normalizePath } from "../workspace/paths.ts";
import { newFileContent } from "../workspace/templates.ts";
import { decodeText, sameContent, sourceContent, toBytes } from "../workspace/text.ts";
import type { Breakpoint } from "./breakpoints.ts";
import { contentOf } from "./library.ts";
import type { Slice } from "./state.ts";

export interface FilesSlice {
  files: Files;
  editFile(path: string, text: string, edit: Edit): void;
  /** This and `renamePath` throw a message for the user where the name will not do. */
  createFile(name: string): void;
  renamePath(fileOrFolder: string, name: string): void;
  deletePath(fileOrFolder: string): Promise<void>;
  downloadFile(path: string): void;
  /** All of them or, with a message for the user, none. */
  decodeFiles(paths: string[], encoding: string): void;
  /** Throws a message for the user where the workspace cannot hold them. */
  putFiles(added: Files): void;
  removeFiles(isRemoved: (path: string) => boolean): void;
  /** `seen` is the working folder as the program last knew it; the result is the same after these changes. */
  applyProgramChanges(changes: FileChanges, seen: Files): Files;
}

export const filesSlice: Slice<FilesSlice> = ({ set, get, services }) => {
  /** Renames or, where `move` gives nothing, removes files, with their breakpoints and tabs. */
  function movePaths(move: (path: string) => string | undefined): void {
    const { files, breakpoints, agents, view, run } = get();
    const moveAll = <T extends { path: string }>(items: T[]): T[] =>
      items.flatMap((item) => {
        const path = move(item.path);
        return path === undefined ? [] : [{ ...item, path }];
      });
    const moved = moveAll([...files].map(([path, content]) => ({ path, content })));
    const next = new Map(moved.map(({ path, content }) => [path, content]));
    checkTree(next);
    const open = view.open.map(move).filter((path) => path !== undefined);
    set({
      files: next,
      ...(run.stdin !== undefined && { run: { ...run, stdin: move(run.stdin) } }),
      view: { open, active: (view.active && move(view.active)) || open.at(-1) },
      breakpoints: breakpoints.flatMap((breakpoint): Breakpoint[] =>
        breakpoint.kind ? [breakpoint] : moveAll([breakpoint]),
      ),
      agents: moveAll(agents),
    });
  }

  function checkFree(path: string): void {
    if ([...get().files.keys()].some((other) => isWithin(other, path))) throw new Error(`${path} already exists.`);
  }

  return {
    files: new Map(),

    editFile(path, text, edit) {
      set({ files: new Map(get().files).set(path, text), edited: true });
      get().followEdit(path, edit);
    },

    createFile(name) {
      const typed = normalizePath(name);
      // `Cart` means a class, as in an IDE. `input` and `README` are data files.
      const path = /^\p{Lu}(?=.*\p{Ll})[\p{L}\p{N}_]*$/u.test(baseName(typed)) ? `${typed}.java` : typed;
      checkFree(path);
      get().putFiles(new Map([[path, newFileContent(path, get().files)]]));
      set({ edited: true });
      get().openFile(path, { focus: true });
    },

    renamePath(from, name) {
      const to = normalizePath(name);
      if (to === from) return;
      checkFree(to);
      movePaths((path) => (isWithin(path, from) ? to + path.slice(from.length) : path));
      set({ edited: true });
    },

    async deletePath(target) {
      const count = [...get().files.keys()].filter((path) => isWithin(path, target)).length;
      const what = get().files.has(target) ? "The file" : `The folder, with ${formatCount(count, "file")},`;
      const message = `${what} will be removed from the workspace. This cannot be undone.`;
      if (!(await get().confirm({ title: `Delete ${target}?`, message, action: "Delete" }))) return;
      get().removeFiles((path) => isWithin(path, target));
    },

    downloadFile: (path) => services.download(baseName(path), get().files.get(path) ?? contentOf(get(), path) ?? ""),

    decodeFiles(paths, encoding) {
      const texts = paths.map((path): [string, string] => {
        const text = decodeText(toBytes(get().files.get(path) ?? ""), encoding);
        if (text === undefined) throw new Error(`${path} is not valid ${encoding} either.`);
        return [path, text];
      });
      get().putFiles(new Map(texts));
    },

    removeFiles: (isRemoved) => movePaths((path) => (isRemoved(path) ? undefined : path)),

    putFiles(added) {
      const before = get().files;
      const files = new Map([...before, ...added]);
      checkTree(files);
      if (files.size > before.size) {
        checkLimits(
          "With these files, the workspace",
          [...files.values()].map(({ length }) => length),
        );
      }
      set({ files });
      for (const [path, content] of added) {
        const old = before.get(path);
        if (typeof old === "string" && typeof content === "string" && old !== content) {
          get().followEdit(path, replacement(old, content));
        }
      }
    },

    applyProgramChanges({ written, deleted }, seen) {
      const untouched = (path: string): boolean => get().files.get(path) === seen.get(path);
      const gone = new Set(deleted.filter(untouched));
      if (gone.size > 0) get().removeFiles((path) => gone.has(path));

      const now = new Map(seen);
      for (const path of deleted) now.delete(path);
      const added = new Map<string, string | Uint8Array>();
      for (const { path, content: bytes } of written) {
        const content = isSource(path) ? sourceContent(bytes) : bytes;
        now.set(path, content);
        // A Java program must not get to write the JavaScript that the next run loads.
        const isAgent = get().agents.some((agent) => agent.path === path);
        const kept = keepablePath(path);
        const isFree = untouched(path) && !isAgent;
        if (kept === path && (isFree || sameContent(get().files.get(path) ?? content, content))) {
          added.set(path, content);
          continue;
        }
        const aside = freePath(kept, { has: (other) => get().files.has(other) || added.has(other) });
        added.set(aside, content);
        const why =
          kept !== path ? "is no name for a file here" : isAgent ? "is a loaded agent" : "changed during the run";
        get().notify({ tone: "info", message: `${path} ${why}, so the program's version is ${aside}.` });
      }
      if (added.size > 0) void get().attempt(() => get().putFiles(added));
      return now;
    },
  };
};
