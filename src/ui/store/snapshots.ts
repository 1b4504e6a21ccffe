import { exportProfile, type Format } from "../../profile/export.ts";
import type { PointSnapshot, Profile } from "../../protocol/index.ts";
import { isSnapshot, readSnapshot, snapshotName, snapshotPath } from "../profiler/snapshot-file.ts";
import type { FileContent } from "../workspace/format.ts";
import type { IncomingFile } from "../workspace/incoming.ts";
import { checkLimits } from "../workspace/limits.ts";
import { normalizePath } from "../workspace/paths.ts";
import type { AppState, Slice } from "./state.ts";

const PREVIOUS = "Previous results";
/** A point in a loop takes snapshots without end. */
const MAX_POINT_SNAPSHOTS = 20;

const EXTENSIONS: Record<Format, string> = {
  json: "profile.json",
  speedscope: "speedscope.json",
  collapsed: "collapsed.txt",
  trace: "trace.json",
};

export interface Snapshot {
  /** A saved one's path in the workspace, and else its name. */
  id: string;
  name: string;
  profile: Profile;
}

export interface SnapshotsSlice {
  /** Those that are not saved: the results that were last cleared, and what `snapshot:` points took. */
  passingSnapshots: Snapshot[];
  /** What the panel shows in place of the live results. */
  shownSnapshot: Snapshot | undefined;
  /** What the user has chosen to compare with. */
  baseline: Snapshot | undefined;
  /** This and `compareWith` throw a message for the user where the file cannot be read. */
  showSnapshot(id: string | undefined): void;
  compareWith(id: string): void;
  /** Saves the results that are shown as a file of the workspace, and gives its path. */
  saveSnapshot(name?: string): string;
  openSnapshots(files: IncomingFile[]): Promise<void>;
  exportShownProfile(format: Format): void;
  keepPreviousResults(): void;
  keepPointSnapshots(taken: PointSnapshot[]): void;
}

export const shownProfile = ({ shownSnapshot, profile }: AppState): Profile | undefined =>
  shownSnapshot?.profile ?? profile;

export const baselineOf = ({ baseline, passingSnapshots }: AppState): Snapshot | undefined =>
  baseline ?? passingSnapshots.find(({ id }) => id === PREVIOUS);

export function listSnapshots(state: Pick<AppState, "files" | "passingSnapshots">): Omit<Snapshot, "profile">[] {
  const saved = [...state.files.keys()].filter(isSnapshot).sort(new Intl.Collator("en", { numeric: true }).compare);
  return [...saved.map((id) => ({ id, name: snapshotName(id) })), ...state.passingSnapshots];
}

/** The results that are shown, as a file has them: a streamed profile leaves the list of methods with probes out. */
export function completeProfile({ shownSnapshot, profile, callGraph }: AppState): Profile {
  if (shownSnapshot) return shownSnapshot.profile;
  if (!profile) throw new Error("Nothing has been profiled yet.");
  const probed = callGraph.nodes.filter(({ state }) => state === "instrumented" || state === "pending");
  return {
    ...profile,
    instrumented: probed.map(({ class: name, method, descriptor }) => ({ class: name, method, descriptor })),
  };
}

export const snapshotsSlice: Slice<SnapshotsSlice> = ({ set, get, subscribe, services }) => {
  subscribe((state, before) => {
    if (state.generation !== before.generation) {
      return set({ passingSnapshots: [], shownSnapshot: undefined, baseline: undefined });
    }
    if (state.files === before.files) return;
    for (const key of ["shownSnapshot", "baseline"] as const) {
      const id = state[key]?.id ?? "";
      if (before.files.has(id) && state.files.get(id) !== before.files.get(id)) set({ [key]: undefined });
    }
  });

  function load(id: string): Snapshot {
    const content = get().files.get(id);
    if (content !== undefined) return { id, name: snapshotName(id), profile: readSnapshot(id, content) };
    const passing = get().passingSnapshots.find((snapshot) => snapshot.id === id);
    if (!passing) throw new Error(`There is no snapshot ${id}.`);
    return passing;
  }

  function store(name: string, content: FileContent): string {
    const pathOf = (attempt: number): string => normalizePath(snapshotPath(attempt > 1 ? `${name}-${attempt}` : name));
    let attempt = 1;
    while (get().files.has(pathOf(attempt))) attempt++;
    get().putFiles(new Map([[pathOf(attempt), content]]));
    set({ edited: true });
    return pathOf(attempt);
  }

  return {
    passingSnapshots: [],
    shownSnapshot: undefined,
    baseline: undefined,

    showSnapshot(id) {
      set({ shownSnapshot: id === undefined ? undefined : load(id) });
    },

    compareWith: (id) => set({ baseline: load(id) }),

    saveSnapshot(name = "snapshot") {
      const profile = completeProfile(get());
      const id = store(name, exportProfile(profile, "json"));
      set({ baseline: { id, name: snapshotName(id), profile } });
      return id;
    },

    async openSnapshots(files) {
      for (const { path, blob } of files) {
        const fileName = normalizePath(path);
        checkLimits(fileName, [blob.size]);
        const content = new Uint8Array(await blob.arrayBuffer());
        const { snapshots = [] } = readSnapshot(fileName, content);
        get().showSnapshot(store(snapshotName(fileName), content));
        get().keepPointSnapshots(snapshots);
        get().showTab("profiler");
      }
    },

    exportShownProfile(format) {
      const { shownSnapshot, name } = get();
      services.download(
        `${shownSnapshot?.name ?? name}.${EXTENSIONS[format]}`,
        exportProfile(completeProfile(get()), format),
      );
    },

    keepPreviousResults() {
      const { profile, passingSnapshots } = get();
      if (get().profiling) set({ shownSnapshot: undefined });
      if (!profile || profile.methods.length === 0) return;
      const previous = {
        id: PREVIOUS,
        name: PREVIOUS,
        profile: completeProfile({ ...get(), shownSnapshot: undefined }),
      };
      set({ passingSnapshots: [previous, ...passingSnapshots.filter(({ id }) => id !== PREVIOUS)] });
      if (get().baseline?.id === PREVIOUS) set({ baseline: undefined });
    },

    keepPointSnapshots(taken) {
      const byId = new Map(get().passingSnapshots.map((snapshot) => [snapshot.id, snapshot]));
      for (const { point, hit, profile } of taken) {
        const name = `${point.replace("snapshot:", "")} #${hit}`;
        byId.delete(name);
        byId.set(name, { id: name, name, profile });
      }
      set({
        passingSnapshots: [...byId.values()].filter(
          ({ id }, i) => id === PREVIOUS || i >= byId.size - MAX_POINT_SNAPSHOTS,
        ),
      });
    },
  };
};
