import { MAX_DEPTH } from "../workspace/limits.ts";
import { entryPath, isJar } from "../workspace/paths.ts";

export interface FileRow {
  /** The path of the file or folder. */
  key: string;
  level: number;
  /** A folder that holds only a folder shares its row: `src/main/java`. */
  name: string;
  folder: boolean;
  /** It lies in a JAR. */
  packed: boolean;
  /** Undefined for a file that holds no others. */
  expanded: boolean | undefined;
}

interface Folder {
  folders: Map<string, Folder>;
  files: string[];
}

const byName = new Intl.Collator("en", { numeric: true }).compare;

function treeOf(paths: Iterable<string>): Folder {
  const root: Folder = { folders: new Map(), files: [] };
  for (const path of paths) {
    const names = path.split("/");
    let folder = root;
    for (const name of names.splice(0, Math.min(names.length - 1, MAX_DEPTH))) {
      const inner = folder.folders.get(name) ?? { folders: new Map(), files: [] };
      folder.folders.set(name, inner);
      folder = inner;
    }
    // Only a JAR's entry can have folders left.
    folder.files.push(names.join("/"));
  }
  return root;
}

/** Folders start open, and JARs and `.vitrine` closed, and `toggled` holds those that the user has changed. */
export function fileRows(
  paths: Iterable<string>,
  toggled: ReadonlySet<string>,
  entriesOf: (jar: string) => Iterable<string>,
): FileRow[] {
  const rows: FileRow[] = [];
  function list({ folders, files }: Folder, prefix: string, level: number, packed: boolean): void {
    for (let [name, folder] of [...folders].sort(([a], [b]) => byName(a, b))) {
      while (folder.files.length === 0 && folder.folders.size === 1) {
        const [[innerName, inner]] = folder.folders;
        [name, folder] = [`${name}/${innerName}`, inner];
      }
      const key = prefix + name;
      const expanded = toggled.has(key) === (level === 1 && /^\.vitrine(\/|$)/.test(key));
      rows.push({ key, level, name, folder: true, packed, expanded });
      if (expanded) list(folder, `${key}/`, level + 1, packed);
    }
    for (const name of files.sort(byName)) {
      const key = prefix + name;
      const expanded = isJar(name) && !packed ? toggled.has(key) : undefined;
      rows.push({ key, level, name, folder: false, packed, expanded });
      if (expanded) list(treeOf(entriesOf(key)), entryPath(key, ""), level + 1, true);
    }
  }
  list(treeOf(paths), "", 1, false);
  return rows;
}
