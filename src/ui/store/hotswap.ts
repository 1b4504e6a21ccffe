import type { ClassChange, CompileResult, HotSwappedEvent, ObsoleteFrame } from "../../protocol/index.ts";
import { compileErrorsText } from "../problems/text.ts";
import { codeOf } from "../workspace/class-path.ts";
import { type Edit, movedLines, replacement } from "../workspace/edits.ts";
import type { Files } from "../workspace/format.ts";
import { isJar, splitEntryPath } from "../workspace/paths.ts";
import { sameContent } from "../workspace/text.ts";
import { programBreakpoints } from "./breakpoints.ts";
import type { Build } from "./compiler.ts";
import { sourcesOf } from "./launch.ts";
import type { AppState, Slice } from "./state.ts";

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
  /** Those of the last run, oldest first. */
  versions: Version[];
  /** Why the last attempt changed nothing. */
  refusal: Refusal | undefined;
  swapping: boolean;
  obsoleteFrames: ObsoleteFrame[];
  /** Applies the workspace's code to the running program. Gives the refusal, if there is one. */
  hotSwap(): Promise<Refusal | undefined>;
  /** Puts an earlier version's code in the workspace, and applies it. */
  goBackTo(version: Version): Promise<void>;
  beginVersions(build: Build | undefined): void;
  applyHotSwapped(event: HotSwappedEvent): void;
}

export const canSwap = ({ phase }: AppState): boolean => phase === "running" || phase === "paused";

/** The paths whose content differs, or that only one of the two has. */
export function differingPaths(one: Files, other: Files): string[] {
  return [...new Set([...one.keys(), ...other.keys()])].filter((path) => {
    const [left, right] = [one.get(path), other.get(path)];
    return left !== right && (left === undefined || right === undefined || !sameContent(left, right));
  });
}

export function hasUnappliedEdits({ versions, files, run }: AppState): boolean {
  const running = versions.at(-1);
  return running !== undefined && differingPaths(running.code, codeOf({ files, run })).length > 0;
}

export const hotSwapSlice: Slice<HotSwapSlice> = ({ set, get, subscribe }) => {
  let answer: ((outcome: HotSwappedEvent["outcome"] | undefined) => void) | undefined;
  /** The swap that the worker has been asked for. */
  let asked: Build | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  subscribe((state, before) => {
    if (state.phase !== "idle" || before.phase === "idle") return;
    answer?.(undefined);
    set({ obsoleteFrames: [] });
  });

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
    get().post({
      type: "hotSwap",
      classes: result.classes,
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
    if (!canSwap(get())) throw new Error("No program is running.");
    set({ refusal: undefined });
    const code = codeOf(get());
    const paths = differingPaths(versions[versions.length - 1].code, code);
    if (paths.length === 0) return undefined;
    const jar = paths.find(isJar);
    if (jar) return refuse({ cause: "vm", message: `${jar} has changed, and the class path is fixed at the start.` });
    const result = await get().compile(code);
    if (!result) throw new Error("The compiler has stopped, so nothing was changed.");
    if (!canSwap(get()) || get().versions !== versions) {
      throw new Error("The program ended before the change could be applied.");
    }
    return result.success
      ? ask(code, result, edits)
      : refuse({ cause: "compiler", message: compileErrorsText(result) });
  }

  return {
    versions: [],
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
        !hasUnappliedEdits(get()) ||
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
      await get().hotSwap();
    },

    beginVersions: (build) =>
      set({ versions: build ? [{ ...build, number: 1, changes: [] }] : [], refusal: undefined }),

    // At once, as the events that follow this one speak of the new lines.
    applyHotSwapped({ outcome }) {
      if (asked && "changes" in outcome) {
        const { versions, sources, pause } = get();
        set({
          versions: [...versions, { ...asked, number: versions.length + 1, changes: outcome.changes }],
          edits: editsSince(asked.code),
          sources: new Map([...sources, ...sourcesOf(asked.result.classes), ...sourcesOf(outcome.changes)]),
        });
        if (pause) void get().showPause(pause);
      }
      asked = undefined;
      answer?.(outcome);
    },
  };
};
