import { DEFAULT_SETTINGS } from "../../profile/settings.ts";
import { formatCount } from "../format.ts";
import { exists } from "../library/locate.ts";
import { type Sample, sampleWithCode, sampleWorkspace } from "../samples/catalog.ts";
import { shareIn } from "../share/format.ts";
import { zipWorkspace } from "../workspace/archive.ts";
import { codeOf } from "../workspace/class-path.ts";
import type { RunConfiguration, Workspace } from "../workspace/format.ts";
import { type IncomingFile, isProject, readIncoming, unwrapped } from "../workspace/incoming.ts";
import { jarOf, readEntries } from "../workspace/jars.ts";
import { DEFAULT_STEP_FILTERS, fileToShow, newWorkspace, WATCH_NOTHING } from "../workspace/manifest.ts";
import { baseName, isCode, isSource, isSupplied } from "../workspace/paths.ts";
import { sameContent, toBytes } from "../workspace/text.ts";
import type { BreakpointDraft } from "./breakpoints.ts";
import { isClassOfProgram } from "./hotswap.ts";
import { isLive } from "./session.ts";
import type { AppState, Slice } from "./state.ts";

export interface WorkspaceSlice {
  name: string;
  edited: boolean;
  run: RunConfiguration;
  /** Rises when the whole workspace is replaced, so that views forget what they kept of the last one. */
  generation: number;
  configureRun(change: Partial<RunConfiguration>): void;
  setWorkspace(workspace: Workspace): void;
  /** Replaces the workspace, and asks first where that would lose the user's work. */
  openWorkspace(workspace: Workspace): Promise<void>;
  openSample(sample: Sample): Promise<void>;
  /** Adds files or, for an exported workspace or with `replace`, opens them as a new one. */
  openFiles(files: IncomingFile[], options?: { replace: boolean; name?: string }): Promise<void>;
  /** Copies a JAR's sources into the workspace. */
  unpackSources(jar: string): Promise<void>;
  /** By default, the open one. */
  exportWorkspace(workspace?: Workspace): Promise<void>;
}

export function workspaceOf(state: AppState): Workspace {
  const { name, edited, files, run, view, watching, agents, profileSettings, watches, stepFilters } = state;
  const stored = state.breakpoints.map(({ id, ...breakpoint }): BreakpointDraft => breakpoint);
  return {
    files: new Map([...files].filter(([path]) => !isSupplied(path))),
    manifest: {
      format: "vitrine-workspace",
      version: 1,
      name,
      edited,
      breakpoints: stored.filter((breakpoint) => breakpoint.kind === undefined),
      otherBreakpoints: stored.filter((breakpoint) => breakpoint.kind !== undefined),
      watches,
      stepFilters: stepFilters === DEFAULT_STEP_FILTERS ? undefined : stepFilters,
      run,
      need: state.need,
      view,
      watching,
      agents,
      profiling: profileSettings,
    },
  };
}

export const workspaceSlice: Slice<WorkspaceSlice> = ({ set, get, services }) => ({
  name: "",
  edited: false,
  run: { arguments: "", vmOptions: "" },
  generation: 0,

  configureRun: (change) => set({ run: { ...get().run, ...change } }),

  setWorkspace({
    files,
    manifest: {
      name,
      edited,
      run,
      need,
      view,
      breakpoints,
      otherBreakpoints = [],
      watches = [],
      stepFilters = DEFAULT_STEP_FILTERS,
      watching = WATCH_NOTHING,
      agents = [],
      profiling = DEFAULT_SETTINGS,
    },
  }) {
    get().resetSession();
    const open = [...new Set(view.open)].filter((path) => exists(files, path));
    set({
      name,
      edited,
      files,
      run,
      need,
      watching,
      profileSettings: profiling,
      watches,
      stepFilters,
      agents: agents.filter(({ path }) => files.has(path)),
      view: { open, active: open.find((path) => path === view.active) ?? open.at(0) },
      reveal: undefined,
      build: undefined,
      bottomTab: "console",
      consoleView: "output",
      heapView: "regions",
      notices: get().notices.filter(({ tone }) => tone !== "error"),
      generation: get().generation + 1,
    });
    get().setBreakpoints([
      ...breakpoints.filter(({ path }) => exists(files, path) || isSupplied(path)),
      ...otherBreakpoints,
    ]);
  },

  async openWorkspace(workspace) {
    const { edited, files, name, confirm } = get();
    const agreed =
      !edited ||
      files.size === 0 ||
      (await confirm({
        title: "Replace your workspace?",
        message: `“${workspace.manifest.name}” will take the place of “${name}”, which holds your changes. Export it first to keep a copy.`,
        action: "Replace",
        offerExport: true,
      }));
    if (agreed) get().setWorkspace(workspace);
  },

  async openSample(sample) {
    const workspace = sampleWorkspace(sample);
    await get().openWorkspace(workspace);
    if (sample.tab && get().files === workspace.files) get().showTab(sample.tab);
  },

  async openFiles(incoming, options) {
    const { files, manifest, name } = await readIncoming(incoming);
    const share = manifest && shareIn({ files, manifest });
    if (share) return get().openShare(share);
    if (manifest) return get().openWorkspace({ files, manifest });

    const swaps =
      isLive(get()) && !options?.replace && [...files.keys()].every((path) => isClassOfProgram(get(), path));
    // Someone who brings a program means to run it, not to mix it into a sample that they have not touched.
    const replacesSample = !swaps && !get().edited && sampleWithCode(codeOf(get())) && [...files.keys()].some(isCode);
    const first = fileToShow(files) ?? "";
    const whole = name === undefined && !options?.replace ? unwrapped(files) : { files, name: options?.name ?? name };
    if (options?.replace || replacesSample || (whole.name !== undefined && isProject(whole.files))) {
      await get().openWorkspace(newWorkspace(whole.name ?? baseName(first).replace(/\.\w+$/, ""), whole.files));
      if (get().files !== whole.files) return;
      await get().prepareBuild();
      if (get().projectProblems.length > 0) get().showTab("problems");
      return;
    }

    const clashes = [...files].filter(([path, content]) => !sameContent(get().files.get(path) ?? content, content));
    const agreed =
      clashes.length === 0 ||
      (await get().confirm({
        title: `Replace ${clashes.length === 1 ? clashes[0][0] : formatCount(clashes.length, "file")}?`,
        message: `The workspace holds another version of ${clashes[0][0]}${clashes.length > 1 ? " and more" : ""}.`,
        action: "Replace",
        offerExport: true,
      }));
    if (!agreed) return;
    // The user chose to run the script that was there, and not this one.
    for (const [path] of clashes.filter(([path]) => get().agents.some((agent) => agent.path === path))) {
      get().unloadAgent(path);
      get().notify({
        tone: "info",
        message: `${path} is replaced, so it no longer runs. Tick it under Agents to load it.`,
      });
    }
    get().putFiles(files);
    set({ edited: true });
    if (swaps) await get().afterWarning(get().hotSwap);
    else get().openFile(first);
  },

  unpackSources(jar) {
    const bytes = toBytes(get().files.get(jar) ?? "");
    const sources = readEntries(bytes, [...jarOf(bytes).entries.keys()].filter(isSource));
    return get().openFiles(
      Object.entries(sources).map(([path, source]) => ({ path, blob: new Blob([source as BlobPart]) })),
    );
  },

  async exportWorkspace(workspace = workspaceOf(get())) {
    services.download(`${workspace.manifest.name || "workspace"}.zip`, await zipWorkspace(workspace));
  },
});
