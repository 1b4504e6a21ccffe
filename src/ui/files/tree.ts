export interface FileRow {
  /** The path of the file or folder. */
  key: string;
  level: number;
  /** A folder that holds only a folder shares its row: `src/main/java`. */
  name: string;
  /** Undefined for a file. */
  expanded: boolean | undefined;
}

interface Folder {
  folders: Map<string, Folder>;
  files: string[];
}

const byName = new Intl.Collator("en", { numeric: true }).compare;

export function fileRows(paths: Iterable<string>, folded: ReadonlySet<string>): FileRow[] {
  const root: Folder = { folders: new Map(), files: [] };
  for (const path of paths) {
    const names = path.split("/");
    let folder = root;
    for (const name of names.slice(0, -1)) {
      const inner = folder.folders.get(name) ?? { folders: new Map(), files: [] };
      folder.folders.set(name, inner);
      folder = inner;
    }
    folder.files.push(names[names.length - 1]);
  }

  const rows: FileRow[] = [];
  function list({ folders, files }: Folder, prefix: string, level: number): void {
    for (let [name, folder] of [...folders].sort(([a], [b]) => byName(a, b))) {
      while (folder.files.length === 0 && folder.folders.size === 1) {
        const [[innerName, inner]] = folder.folders;
        [name, folder] = [`${name}/${innerName}`, inner];
      }
      const key = prefix + name;
      rows.push({ key, level, name, expanded: !folded.has(key) });
      if (!folded.has(key)) list(folder, `${key}/`, level + 1);
    }
    for (const name of files.sort(byName)) rows.push({ key: prefix + name, level, name, expanded: undefined });
  }
  list(root, "", 1);
  return rows;
}
