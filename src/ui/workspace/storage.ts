import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { DEFAULT_SETTINGS } from "../../profile/settings.ts";
import type { Files, Manifest, StoredDatabase, Workspace } from "./format.ts";
import { parseManifest, WATCH_NOTHING } from "./manifest.ts";

interface Schema extends DBSchema, Pick<StoredDatabase, keyof StoredDatabase> {}

/** One tab's view of the stored workspace. It never writes over a revision that it has not seen, unless told to. */
export class WorkspaceStorage {
  readonly #name: string;
  #database: Promise<IDBPDatabase<Schema>> | undefined;
  #revision = 0;
  #saved: Workspace | undefined;

  constructor(name = "vitrine") {
    this.#name = name;
  }

  async load(): Promise<Workspace | undefined> {
    const transaction = (await this.#open()).transaction(["state", "files"]);
    const store = transaction.objectStore("files");
    const [state, paths, contents] = await Promise.all([
      transaction.objectStore("state").get("current"),
      store.getAllKeys(),
      store.getAll(),
    ]);
    if (!state) return undefined;
    this.#saved = {
      manifest: parseManifest(state.manifest),
      files: new Map(paths.map((path, i) => [path, contents[i]])),
    };
    this.#revision = state.revision;
    return this.#saved;
  }

  /** Whether another tab has saved a change since this one loaded or saved. */
  async isStale(): Promise<boolean> {
    const state = await (await this.#open()).get("state", "current");
    return (state?.revision ?? 0) > this.#revision;
  }

  /** Writes what changed, all or nothing: after a failure the last good workspace is still there. */
  async save(workspace: Workspace, { overwrite = false } = {}): Promise<"saved" | "conflict"> {
    const transaction = (await this.#open()).transaction(["state", "files"], "readwrite");
    const write = async (): Promise<number | undefined> => {
      const stored = (await transaction.objectStore("state").get("current"))?.revision ?? 0;
      if (stored > this.#revision && !overwrite) return undefined;
      // A lower revision means that the browser's data was cleared, so everything is written again.
      const base = stored === this.#revision ? this.#saved : undefined;
      const revision = base && sameButForView(base, workspace) ? stored : Math.max(stored, this.#revision) + 1;
      const store = transaction.objectStore("files");
      const before: Files = base?.files ?? new Map();
      const requests: Promise<unknown>[] = [];
      try {
        if (!base) requests.push(store.clear());
        for (const path of before.keys()) if (!workspace.files.has(path)) requests.push(store.delete(path));
        for (const [path, content] of workspace.files) {
          if (before.get(path) !== content) requests.push(store.put(content, path));
        }
        requests.push(transaction.objectStore("state").put({ revision, manifest: workspace.manifest }, "current"));
      } catch (error) {
        transaction.abort();
        throw error;
      } finally {
        // The transaction reports a failed request.
        void Promise.allSettled(requests);
      }
      return revision;
    };
    const [revision] = await Promise.all([write(), transaction.done]);
    if (revision === undefined) return "conflict";
    this.#revision = revision;
    this.#saved = workspace;
    return "saved";
  }

  #open(): Promise<IDBPDatabase<Schema>> {
    this.#database ??= openDB<Schema>(this.#name, 1, {
      upgrade(database) {
        database.createObjectStore("state");
        database.createObjectStore("files");
      },
      terminated: () => {
        this.#database = undefined;
      },
    });
    return this.#database;
  }
}

/** Looking at another file is no change that a second tab needs to hear of. */
function sameButForView(a: Workspace, b: Workspace): boolean {
  // What was read and what is written differ in the order of their keys, and in leaving out what is empty.
  const settings = ({
    view,
    edited,
    watching = WATCH_NOTHING,
    profiling = DEFAULT_SETTINGS,
    ...rest
  }: Manifest): string =>
    JSON.stringify({ ...rest, watching, profiling }, (_, value: unknown) => {
      if (Array.isArray(value)) return value.length > 0 ? value : undefined;
      return value instanceof Object
        ? Object.fromEntries(Object.entries(value).sort(([x], [y]) => x.localeCompare(y)))
        : value;
    });
  const sameFiles = a.files.size === b.files.size && [...a.files].every(([path, each]) => b.files.get(path) === each);
  return sameFiles && settings(a.manifest) === settings(b.manifest);
}
