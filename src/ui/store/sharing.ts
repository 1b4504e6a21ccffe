import type { JavaRelease } from "../../protocol/index.ts";
import { messageOf } from "../format.ts";
import { differingPaths } from "../hotswap/diff.ts";
import { SAMPLES, sampleWorkspace } from "../samples/catalog.ts";
import { type RuntimeImage, SHARED_TABS, type Share, zipShare } from "../share/format.ts";
import { isShareFragment, readFragment, writeFragment } from "../share/link.ts";
import { codeOf } from "../workspace/class-path.ts";
import type { Files, StoredAgent, Workspace } from "../workspace/format.ts";
import { isSource } from "../workspace/paths.ts";
import { DEFAULT_RELEASE } from "../workspace/releases.ts";
import { blankWorkspace } from "../workspace/templates.ts";
import { captureMoment, hasMoment, reachMoment } from "./moment.ts";
import { releaseInUse } from "./release.ts";
import type { Slice } from "./state.ts";
import { workspaceOf } from "./workspace.ts";

/** An embedded page has no Files panel, so it opens up to this many sources as tabs. */
const MAX_EMBEDDED_TABS = 12;

export interface Links {
  link: string;
  /** The same, for an iframe. */
  embedLink: string;
}

export interface SharingSlice {
  /** The page is in its compact form, and leaves the saved workspace alone. */
  embedded: boolean;
  /** Why a link did not open, or not as it was sent. */
  shareProblem: string | undefined;
  /** The sender's, which run only if the user loads them. */
  offeredAgents: StoredAgent[];
  /** Opens what the address names, now and whenever it changes: a scratch workspace, or else the saved one. */
  followAddress(): Promise<void>;
  /** With `moment`, a debug run has to be paused. */
  makeShare(options: { moment: boolean }): Promise<Share>;
  /** Undefined where it is too large for a link. */
  linksTo(share: Share): Promise<Links | undefined>;
  downloadShare(share: Share): Promise<void>;
  /** Opens it as a scratch workspace. */
  openShare(share: Share): Promise<void>;
  /** Makes the scratch workspace the saved one, and asks first where there is one already. */
  keepScratch(): Promise<void>;
  leaveScratch(): Promise<void>;
  loadOfferedAgents(): Promise<void>;
  dismissShareProblem(): void;
  dismissOfferedAgents(): void;
}

export const sharingSlice: Slice<SharingSlice> = ({ set, get, subscribe, services }) => {
  const { address, storage } = services;
  /** One change of workspace at a time, in the order of the history. */
  let queue: Promise<unknown> = Promise.resolve();

  subscribe(({ generation, offeredAgents, shareProblem }, before) => {
    if (generation === before.generation || (offeredAgents.length === 0 && !shareProblem)) return;
    set({ offeredAgents: [], shareProblem: undefined });
  });

  /** A workspace may ask for a release that this site lacks. */
  const imageOf = (release: JavaRelease): RuntimeImage =>
    services.images[release] ?? { id: "", javaVersion: `${release}` };

  function inTurn(action: () => Promise<void>): Promise<void> {
    const turn = queue.then(action);
    queue = turn.catch(() => {});
    return turn;
  }

  async function mayLeave(moved = false): Promise<boolean> {
    await get().flushWorkspace({ moved });
    return (
      !get().unsaved ||
      get().confirm({
        title: "Leave this workspace?",
        message: `The last changes to “${get().name}” are not saved. Export it first to keep them.`,
        action: "Leave",
        offerExport: true,
      })
    );
  }

  function withSourcesOpen({ files, manifest }: Workspace): Workspace {
    const open = new Set([...manifest.view.open, ...[...files.keys()].filter(isSource).slice(0, MAX_EMBEDDED_TABS)]);
    return { files, manifest: { ...manifest, view: { ...manifest.view, open: [...open] } } };
  }

  async function show({ workspace, agents, tab, moment, image }: Share): Promise<void> {
    await get().openScratch(get().embedded ? withSourcesOpen(workspace) : workspace);
    set({ offeredAgents: agents.filter(({ path }) => workspace.files.has(path)) });
    if (tab) get().showTab(tab);
    if (!moment) return;
    // Where the site lacks that release, the start says so.
    const own = services.images[moment.overrides.release ?? DEFAULT_RELEASE];
    if (own && own.id !== image.id) {
      const [theirs, ours] = [image.javaVersion, own.javaVersion];
      const releases = theirs === ours ? "" : ` (Java ${theirs}, and this is ${ours})`;
      set({ shareProblem: `This was shared from another runtime image${releases}, so the moment may differ.` });
    }
    void get().attempt(() => reachMoment({ getState: get, subscribe }, moment));
  }

  /** After a reload, the user's changes take the place of the link's workspace. Its moment holds while the code does. */
  async function showLink(draft: Workspace | undefined): Promise<void> {
    const share = await readFragment(address.fragment());
    const code = ({ files, manifest: { run } }: Workspace): Files => codeOf({ files, run });
    if (!draft) await show(share);
    else if (differingPaths(code(draft), code(share.workspace)).length > 0) await get().openScratch(draft);
    else await show({ ...share, workspace: draft, agents: draft.manifest.agents?.length ? [] : share.agents });
  }

  async function openAddress(): Promise<void> {
    if (!(await mayLeave(true))) {
      address.leave();
      return;
    }
    const { embedded, saving } = get();
    const openOwn = async (fallback: Workspace): Promise<void> => {
      if (embedded) await get().openScratch(fallback);
      else if (saving.state === "loading" || saving.state === "scratch") await get().loadWorkspace();
    };
    try {
      const draft = address.draft();
      if (isShareFragment(address.fragment())) await showLink(draft);
      else if (draft) await get().openScratch(draft);
      else await openOwn(sampleWorkspace(SAMPLES[0]));
    } catch (error) {
      await openOwn(blankWorkspace());
      set({ shareProblem: messageOf(error) });
    }
  }

  return {
    embedded: false,
    shareProblem: undefined,
    offeredAgents: [],

    followAddress() {
      set({ embedded: address.embedded });
      address.onChange(() => void inTurn(openAddress));
      return inTurn(openAddress);
    },

    async makeShare(options) {
      if (options.moment && !hasMoment(get())) throw new Error("Only a paused debug run has a moment to share.");
      const { agents, bottomTab } = get();
      const tab = SHARED_TABS.find((each) => each === bottomTab);
      const workspace = workspaceOf(get());
      const moment = options.moment ? await captureMoment(get()) : undefined;
      return { workspace, image: imageOf(releaseInUse(get())), agents, tab, moment };
    },

    async linksTo(share) {
      const fragment = await writeFragment(share);
      return fragment === undefined
        ? undefined
        : { link: address.page + fragment, embedLink: `${address.page}?embed${fragment}` };
    },

    async downloadShare(share) {
      const name = share.workspace.manifest.name || "workspace";
      services.download(`${name}.vitrine.zip`, await zipShare(share, { compress: true }));
    },

    openShare: (share) =>
      inTurn(async () => {
        if (!(await mayLeave())) return;
        address.leave();
        await show(share);
        await get().saveWorkspace();
      }),

    async keepScratch() {
      const saved = await storage.load().catch(() => "unreadable" as const);
      const what = typeof saved === "object" ? `“${saved.manifest.name}”` : "one that could not be opened";
      const agreed =
        saved === undefined ||
        (await get().confirm({
          title: "Replace your saved workspace?",
          message: `This browser keeps one workspace. “${get().name}” will take the place of ${what}.`,
          action: "Replace",
          offerExport: typeof saved === "object" && saved,
        }));
      if (!agreed || get().saving.state !== "scratch") return;
      set({ saving: { state: "saved" }, edited: true, unsaved: true });
      address.leave({ replace: true });
      await get().saveWorkspace({ overwrite: true });
    },

    leaveScratch: () =>
      inTurn(async () => {
        if (!(await mayLeave())) return;
        address.leave();
        await get().loadWorkspace();
      }),

    async loadOfferedAgents() {
      const { offeredAgents: agents, confirm } = get();
      const agreed = await confirm({
        title: `Load ${agents.map(({ path }) => path).join(", ")}?`,
        message:
          "An agent is not sandboxed as Java is. It can read and change your saved workspace, and send it anywhere. Load it only if you trust whoever shared it.",
        action: "Load",
      });
      if (!agreed || get().offeredAgents !== agents) return;
      set({ offeredAgents: [] });
      for (const { path, options } of agents) get().loadAgent(path, options);
    },

    dismissShareProblem: () => set({ shareProblem: undefined }),

    dismissOfferedAgents: () => set({ offeredAgents: [] }),
  };
};
