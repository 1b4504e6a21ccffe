import { messageOf } from "../format.ts";
import { SAMPLES, sampleWorkspace } from "../samples/catalog.ts";
import { sizeOf } from "../share/link.ts";
import type { Workspace } from "../workspace/format.ts";
import type { Slice } from "./state.ts";
import { workspaceOf } from "./workspace.ts";

/** These are saved too, but losing them costs the user nothing. */
const NOTED = ["view", "edited", "need"] as const;

/** A change to one of these is work that must not be lost. */
const SAVED = [
  "files",
  "breakpoints",
  "watches",
  "stepFilters",
  "run",
  "watching",
  "agents",
  "profileSettings",
] as const;

/** Browsers limit how often an entry of the history is written, and its size. */
const DRAFT_DELAY_MS = 300;
const MAX_DRAFT_BYTES = 8 * 2 ** 20;

export type Saving =
  | { state: "loading" | "saved" | "saving" }
  /** The workspace came from somebody else. It is kept in the tab's history, and the saved one is left alone. */
  | { state: "scratch" }
  /** Another tab has saved since. This one saves nothing until the user has chosen between them. */
  | { state: "conflict" }
  /** The next change tries again. */
  | { state: "failed"; reason: string }
  /** What is stored cannot be read, and is left alone. */
  | { state: "unreadable"; reason: string };

export interface PersistenceSlice {
  saving: Saving;
  /** This tab holds changes that are stored nowhere. */
  unsaved: boolean;
  /** Opens the stored workspace or, on a first visit, the first sample. */
  loadWorkspace(): Promise<void>;
  openScratch(workspace: Workspace): Promise<void>;
  /** Resolves once every change is stored, as far as it can be. `moved` says that the tab is at another entry by now. */
  flushWorkspace(options?: { moved: boolean }): Promise<void>;
  saveWorkspace(options?: { overwrite: boolean }): Promise<void>;
}

export const persistenceSlice: Slice<PersistenceSlice> = ({
  set,
  get,
  subscribe,
  services: { storage, otherTabs, address },
}) => {
  let writing: Promise<void> | undefined;
  let again = false;
  let draftTimer: ReturnType<typeof setTimeout> | undefined;

  // There is no delay: changes made during one write go out together in the next.
  subscribe((state, before) => {
    if (before.saving.state === "loading") return;
    const changed = SAVED.some((key) => state[key] !== before[key]);
    if (changed) set({ unsaved: true });
    if (state.saving.state === "scratch") {
      if (changed) draftTimer ??= setTimeout(keepDraft, DRAFT_DELAY_MS);
    } else if (changed || NOTED.some((key) => state[key] !== before[key])) void state.saveWorkspace();
  });

  otherTabs.onSave(async () => {
    await writing;
    if (get().saving.state === "saved" && (await storage.isStale())) set({ saving: { state: "conflict" } });
  });

  function keepDraft(): void {
    clearTimeout(draftTimer);
    draftTimer = undefined;
    if (get().saving.state !== "scratch" || sizeOf(get().files) > MAX_DRAFT_BYTES) return;
    try {
      address.keepDraft(workspaceOf(get()));
      set({ unsaved: false });
    } catch {
      // It stays unsaved, so the browser asks before it leaves the page.
    }
  }

  async function write(overwrite: boolean): Promise<void> {
    // An action may take several steps, and none of its states in between should be stored.
    await Promise.resolve();
    try {
      if (get().saving.state === "saved") set({ saving: { state: "saving" } });
      do {
        again = false;
        const outcome = await storage.save(workspaceOf(get()), { overwrite });
        if (outcome === "conflict") return set({ saving: { state: "conflict" } });
        otherTabs.announceSave();
      } while (again);
      set({ saving: { state: "saved" }, unsaved: false });
    } catch (error) {
      const full = error instanceof Error && error.name === "QuotaExceededError";
      set({ saving: { state: "failed", reason: full ? "The browser's storage is full." : messageOf(error) } });
    } finally {
      writing = undefined;
    }
  }

  return {
    saving: { state: "loading" },
    unsaved: false,

    async loadWorkspace() {
      set({ saving: { state: "loading" } });
      try {
        get().setWorkspace((await storage.load()) ?? sampleWorkspace(SAMPLES[0]));
        set({ saving: { state: "saved" }, unsaved: false });
      } catch (error) {
        if (get().files.size === 0) get().setWorkspace(sampleWorkspace(SAMPLES[0]));
        set({ saving: { state: "unreadable", reason: messageOf(error) } });
      }
    },

    async openScratch(workspace) {
      // A write that is under way would go on to store what is opened here.
      while (writing) await writing;
      set({ saving: { state: "loading" } });
      get().setWorkspace(workspace);
      set({ saving: { state: "scratch" }, unsaved: false });
    },

    async flushWorkspace(options) {
      if (draftTimer !== undefined && !options?.moved) keepDraft();
      clearTimeout(draftTimer);
      draftTimer = undefined;
      while (writing) await writing;
    },

    async saveWorkspace({ overwrite } = { overwrite: false }) {
      const { state } = get().saving;
      if (state === "scratch") return keepDraft();
      if (!overwrite && (state === "conflict" || state === "unreadable")) return;
      again = true;
      writing ??= write(overwrite);
      await writing;
    },
  };
};
