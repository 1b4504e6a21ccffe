import type { JavaRelease, ReleaseNeed } from "../../protocol/index.ts";
import { DEFAULT_RELEASE } from "../workspace/releases.ts";
import type { AppState, Slice } from "./state.ts";

export interface ReleaseSlice {
  /** Why the workspace cannot run on Java 17, as the last compile that chose the release found. */
  need: ReleaseNeed | undefined;
}

/** That of the next run, as far as it is known before a compile. */
export const nextRelease = ({ run, need }: AppState): JavaRelease => run.release ?? need?.release ?? DEFAULT_RELEASE;

/** That of the running program, or else of the next. */
export function releaseInUse(state: AppState): JavaRelease {
  const launched = state.phase !== "idle" && state.phase !== "compiling" && state.versions.at(0);
  return launched ? (launched.result.release ?? DEFAULT_RELEASE) : nextRelease(state);
}

export const releaseSlice: Slice<ReleaseSlice> = ({ set, get, subscribe, services }) => {
  let notice: number | undefined;

  subscribe(({ build, generation }, before) => {
    // It spoke of the workspace that has gone.
    if (generation !== before.generation && notice !== undefined) get().dismissNotice(notice);
    if (!build || build === before.build || build.release !== undefined) return;
    const [known, { need }] = [get().need, build.result];
    if (JSON.stringify(need) === JSON.stringify(known)) return;
    set({ need });
    if (!need || known || !services.images[need.release]) return;
    get().notify({ tone: "info", message: `This program runs on Java ${need.release}. ${need.reason}` });
    notice = get().notices.at(-1)?.id;
  });

  return { need: undefined };
};
