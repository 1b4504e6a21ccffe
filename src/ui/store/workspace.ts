import { formatCount } from "../format.ts";
import { type Sample, sampleWithCode, sampleWorkspace } from "../samples/catalog.ts";
import { zipWorkspace } from "../workspace/archive.ts";
import type { RunConfiguration, Workspace } from "../workspace/format.ts";
import { type IncomingFile, readIncoming } from "../workspace/incoming.ts";
import { fileToShow, newWorkspace, WATCH_NOTHING } from "../workspace/manifest.ts";
import { baseName, isCode } from "../workspace/paths.ts";
import { sameContent } from "../workspace/text.ts";
import { codeOf } from "./compiler.ts";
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
  openFiles(files: IncomingFile[], options?: { replace: boolean }): Promise<void>;
  exportWorkspace(): Promise<void>;
}

export function workspaceOf({ name, edited, files, breakpoints, run, view, watching, agents }: AppState): Workspace {
  const stored = breakpoints.map(({ path, line, enabled }) => ({ path, line, enabled }));
  return {
    files,
    manifest: {
      format: "vitrine-workspace",
      version: 1,
      name,
      edited,
      breakpoints: stored,
      run,
      view,
      watching,
      agents,
    },
  };
}

export const workspaceSlice: Slice<WorkspaceSlice> = ({ set, get, services }) => ({
  name: "",
  edited: false,
  run: { arguments: "", vmOptions: "" },
  generation: 0,

  configureRun: (change) => set({ run: { ...get().run, ...change } }),

  setWorkspace({ files, manifest: { name, edited, run, view, breakpoints, watching = WATCH_NOTHING, agents = [] } }) {
    get().resetSession();
    const open = [...new Set(view.open)].filter((path) => files.has(path));
    set({
      name,
      edited,
      files,
      run,
      watching,
      agents: agents.filter(({ path }) => files.has(path)),
      view: { open, active: open.find((path) => path === view.active) ?? open.at(0) },
      reveal: undefined,
      build: undefined,
      bottomTab: "console",
      notices: get().notices.filter(({ tone }) => tone !== "error"),
      generation: get().generation + 1,
    });
    get().setBreakpoints(breakpoints.filter(({ path }) => files.has(path)));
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
    if (manifest) return get().openWorkspace({ files, manifest });

    // Someone who brings a program means to run it, not to mix it into a sample that they have not touched.
    const replacesSample = !get().edited && sampleWithCode(codeOf(get().files)) && [...files.keys()].some(isCode);
    const first = fileToShow(files) ?? "";
    if (options?.replace || replacesSample) {
      const workspace = newWorkspace(name ?? baseName(first).replace(/\.\w+$/, ""), files);
      return get().openWorkspace(workspace);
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
    get().putFiles(files);
    set({ edited: true });
    get().openFile(first);
  },

  async exportWorkspace() {
    const workspace = workspaceOf(get());
    services.download(`${workspace.manifest.name || "workspace"}.zip`, await zipWorkspace(workspace));
  },
});
