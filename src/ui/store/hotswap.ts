import type { ClassChange, CompileResult, HotSwappedEvent, ObsoleteFrame, Queries } from "../../protocol/index.ts";
import { until } from "../automation/settle.ts";
import { formatCount, withoutPackage } from "../format.ts";
import { differingPaths } from "../hotswap/diff.ts";
import { compileErrorsText } from "../problems/text.ts";
import { codeOf } from "../workspace/class-path.ts";
import { type Edit, movedLines, replacement } from "../workspace/edits.ts";
import type { Files } from "../workspace/format.ts";
import { baseName, isClassFile, isJar, isSource, splitEntryPath } from "../workspace/paths.ts";
import { DEFAULT_RELEASE } from "../workspace/releases.ts";
import { programBreakpoints } from "./breakpoints.ts";
import type { Build } from "./compiler.ts";
import { type Replay, sourcesOf } from "./launch.ts";
import { canRun } from "./main-class.ts";
import { withJUnitOf } from "./project.ts";
import { releaseInUse } from "./release.ts";
import { isLive } from "./session.ts";
import type { Notice } from "./shell.ts";
import type { AppState, Slice } from "./state.ts";

/** Most frames that a swap finds in a running program end by themselves within this time. */
const OFFER_DELAY_MS = 500;

/** The program as it was launched, or after a swap. */
export interface Version extends Build {
  /** From 1. */
  number: number;
  changes: ClassChange[];
}

export interface Refusal {
  cause: "compiler" | "vm";
  message: string;
  /** JVMTI's name for it. */
  code?: string;
}

export interface HotSwapSlice {
  /** Those of the last run up to the present moment, oldest first. */
  versions: Version[];
  /** Those that the recording has still to come to. */
  laterVersions: Version[];
  /** Why the last attempt changed nothing. */
  refusal: Refusal | undefined;
  swapping: boolean;
  obsoleteFrames: ObsoleteFrame[];
  /** Applies the workspace's code to the running program. Gives the refusal, if there is one. */
  hotSwap(): Promise<Refusal | undefined>;
  /** Puts an earlier version's code in the workspace, and applies it. */
  goBackTo(version: Version): Promise<void>;
  /** Starts the frame again in its method's new code. A running program runs on. */
  restartObsoleteFrame(frame: ObsoleteFrame): Promise<void>;
  beginVersions(build: Build | undefined): void;
  /** Adds those of a shared recording, which is about to be replayed. */
  expectVersions(swaps: Replay["swaps"]): Promise<void>;
  /** The program is at a moment where this many swaps are in force. */
  followSwaps(count: number): void;
  applyHotSwapped(event: HotSwappedEvent): void;
}

/** Whether a file's name is that of a class file for a class of the running program's own, or one within it. */
export function isClassOfProgram({ versions, classHistory }: AppState, path: string): boolean {
  const own = [...(versions.at(-1)?.result.classes ?? []), ...classHistory.classes.filter(({ library }) => !library)];
  const [topLevel] = baseName(path).split(/[$. ]/);
  return isClassFile(path) && own.some(({ name }) => withoutPackage(name) === topLevel);
}

export function hasUnappliedEdits({ versions, files, run }: AppState): boolean {
  const running = versions.at(-1);
  return running !== undefined && differingPaths(running.code, codeOf({ files, run })).length > 0;
}

export const hotSwapSlice: Slice<HotSwapSlice> = ({ set, get, subscribe }) => {
  const store = { getState: get, subscribe };
  let answer: ((outcome: HotSwappedEvent["outcome"] | undefined) => void) | undefined;
  /** The swap that the worker has been asked for. */
  let asked: Build | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  /** The notice of the last swap. */
  let notice: Notice | undefined;

  subscribe((state, before) => {
    const isStale = notice?.action ? state.obsoleteFrames.length === 0 : state.phase === "idle";
    if (isStale || (state.swapping && !before.swapping) || state.bottomTab === "hotSwap") withdrawNotice();
    if (state.refusal && state.files !== before.files && !hasUnappliedEdits(state)) set({ refusal: undefined });
    if (state.phase !== "idle" || before.phase === "idle") return;
    answer?.(undefined);
    set({ obsoleteFrames: [] });
  });

  function withdrawNotice(): void {
    const id = notice?.id;
    notice = undefined;
    if (id !== undefined) get().dismissNotice(id);
  }

  function announce({ number, changes }: Version): void {
    const { versions, obsoleteFrames, pause, phase, bottomTab } = get();
    if (versions.length !== number || phase === "idle" || bottomTab === "hotSwap") return;
    const restartable = obsoleteFrames.filter(({ removed }) => !removed);
    const frame = restartable.find(({ thread }) => thread.id === pause?.thread) ?? restartable.at(0);
    const what =
      changes.length === 1 ? withoutPackage(changes[0].name) : formatCount(changes.length, "class", "classes");
    const rest = frame ? ` The call of ${frame.methodName} that is under way keeps its old code.` : "";
    get().notify({
      tone: "info",
      message: `HotSwap changed ${changes.length === 0 ? "no code" : what}.${rest}`,
      action: frame && {
        label: `Restart ${frame.methodName}`,
        run: () => get().attempt(() => get().afterWarning(() => get().restartObsoleteFrame(frame))),
      },
    });
    notice = get().notices.at(-1);
  }

  function refuse(refusal: Refusal): Refusal {
    set({ refusal });
    if (refusal.cause === "compiler") get().showCompileErrors();
    else get().showTab("hotSwap");
    return refusal;
  }

  /** What the user has typed since `code` was taken. */
  function editsSince(code: Files): Map<string, Edit> {
    const { files } = get();
    return new Map(
      differingPaths(code, codeOf(get())).flatMap((path) => {
        const [before, after] = [code.get(path), files.get(path)];
        return typeof before === "string" && typeof after === "string" ? [[path, replacement(before, after)]] : [];
      }),
    );
  }

  function ask(code: Files, result: CompileResult, edits: AppState["edits"]): Promise<Refusal | undefined> {
    asked = { code, result };
    const running = get().versions[get().versions.length - 1].code;
    get().post({
      type: "hotSwap",
      classes: result.classes,
      dropped: differingPaths(get().versions[0].code, code).flatMap((path) => {
        const content = code.get(path);
        return isClassFile(path) && content instanceof Uint8Array ? [content] : [];
      }),
      sources: [...code].flatMap(([path, content]) =>
        isSource(path) && running.get(path) !== content ? [{ path, content }] : [],
      ),
      breakpoints: programBreakpoints({ ...get(), edits: editsSince(code) }),
      movedLines: Object.fromEntries([...edits].map(([path, edit]) => [path, movedLines(edit)])),
    });
    return new Promise((resolve, reject) => {
      answer = (outcome) => {
        answer = undefined;
        if (!outcome) reject(new Error("The program ended before the change could be applied."));
        else resolve("refusal" in outcome ? refuse({ cause: "vm", ...outcome.refusal }) : undefined);
      };
    });
  }

  async function swap(): Promise<Refusal | undefined> {
    const { versions, edits } = get();
    if (!isLive(get())) throw new Error("No program is running.");
    set({ refusal: undefined });
    const code = codeOf(get());
    const paths = differingPaths(versions[versions.length - 1].code, code);
    if (paths.length === 0) return undefined;
    const jar = paths.find(isJar);
    if (jar) return refuse({ cause: "vm", message: `${jar} has changed, and the class path is fixed at the start.` });
    const result = await get().compile(code, releaseInUse(get()));
    if (!result) throw new Error("The compiler has stopped, so nothing was changed.");
    if (!isLive(get()) || get().versions !== versions) {
      throw new Error("The program ended before the change could be applied.");
    }
    const newer = result.diagnostics.find((each) => each.newer)?.newer;
    if (newer && !get().run.release && releaseInUse(get()) === DEFAULT_RELEASE) {
      const message = `${newer.what} needs Java ${newer.since}, and the program was started on Java 17. Start it again.`;
      return refuse({ cause: "vm", message });
    }
    return canRun(get(), result, get().testing)
      ? ask(code, result, edits)
      : refuse({ cause: "compiler", message: compileErrorsText(result) });
  }

  return {
    versions: [],
    laterVersions: [],
    refusal: undefined,
    swapping: false,
    obsoleteFrames: [],

    hotSwap() {
      const turn = queue.then(() => {
        set({ swapping: true });
        return swap().finally(() => set({ swapping: false }));
      });
      queue = turn.catch(() => {});
      return turn;
    },

    async goBackTo({ number, code }) {
      const agreed =
        get().versions.some((each) => differingPaths(each.code, codeOf(get())).length === 0) ||
        (await get().confirm({
          title: `Go back to version ${number}?`,
          message: "Its code will take the place of the edits that you have not applied.",
          action: "Go back",
          offerExport: true,
        }));
      if (!agreed) return;
      const present = codeOf(get());
      get().removeFiles((path) => present.has(path) && !code.has(path));
      get().putFiles(new Map([...code].filter(([path]) => !splitEntryPath(path))));
      if (isLive(get())) await get().hotSwap();
    },

    async restartObsoleteFrame({ thread: { id: thread }, height, methodName }) {
      const wasRunning = get().phase === "running";
      const stands = (): Promise<void> => until(store, ({ phase }) => phase !== "running");
      const top = (): Promise<Queries["frames"]["result"]> => get().ask("frames", { thread, start: 0, count: 1 });
      if (wasRunning) get().pauseProgram();
      await stands();
      // To drop the frames of a read or a wait would leave the library's objects half changed.
      if ((await top()).frames[0].library) {
        get().step("over", { thread });
        get().notify({ tone: "info", message: `${methodName} restarts when its thread is back from the JDK's call.` });
        const waiting = get().notices.at(-1);
        await stands();
        if (waiting) get().dismissNotice(waiting.id);
      }
      try {
        const isThere = get().obsoleteFrames.some((each) => each.thread.id === thread && each.height === height);
        if (!isThere) return;
        const { pause } = get();
        await get().ask("dropFrame", { thread, depth: (await top()).total - height, restart: true });
        await until(store, (state) => state.pause !== pause);
      } finally {
        if (wasRunning) get().resume();
      }
    },

    beginVersions: (build) =>
      set({ versions: build ? [{ ...build, number: 1, changes: [] }] : [], laterVersions: [], refusal: undefined }),

    async expectVersions(swaps) {
      const { versions } = get();
      const laterVersions: Version[] = [];
      for (const { code: shared, changes } of swaps) {
        const code = withJUnitOf(get(), shared);
        const result = (await get().compile(code, versions[0].result.release ?? DEFAULT_RELEASE)) ?? versions[0].result;
        laterVersions.push({ code, result, changes, number: laterVersions.length + 2 });
      }
      if (get().versions === versions) set({ laterVersions, edits: editsSince(versions[0].code) });
    },

    followSwaps(count) {
      const all = [...get().versions, ...get().laterVersions];
      const now = all.at(count);
      if (!now || now === get().versions.at(-1)) return;
      set({
        versions: all.slice(0, count + 1),
        laterVersions: all.slice(count + 1),
        edits: editsSince(now.code),
        sources: new Map([...get().sources, ...sourcesOf(now.result.classes), ...sourcesOf(now.changes)]),
      });
      get().post({ type: "setBreakpoints", breakpoints: programBreakpoints(get()) });
    },

    // At once, as the events that follow this one speak of the new lines.
    applyHotSwapped({ outcome }) {
      if (asked && "changes" in outcome) {
        const { versions, sources, pause } = get();
        const { changes, obsoleteFrames } = outcome;
        const version = { ...asked, number: versions.length + 1, changes };
        set({
          versions: [...versions, version],
          obsoleteFrames,
          edits: editsSince(asked.code),
          sources: new Map([...sources, ...sourcesOf(asked.result.classes), ...sourcesOf(changes)]),
        });
        if (pause) void get().showPause(pause);
        setTimeout(() => announce(version), pause || obsoleteFrames.length === 0 ? 0 : OFFER_DELAY_MS);
      }
      asked = undefined;
      answer?.(outcome);
    },
  };
};
