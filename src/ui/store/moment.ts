import { until } from "../automation/settle.ts";
import type { SharedMoment } from "../share/moment.ts";
import type { AppState, AppStore } from "./state.ts";

export const hasMoment = ({ phase, recording }: AppState): boolean => phase === "paused" && recording !== undefined;

/** All that it takes to bring another page to where the paused program stands. */
export async function captureMoment({ origin, versions, selected, ask }: AppState): Promise<SharedMoment | undefined> {
  return (
    origin && {
      ...origin,
      swaps: versions.slice(1).map(({ code, changes }) => ({ code, changes })),
      frame: selected && { thread: selected.thread, depth: selected.frame.depth },
      recording: await ask("exportRecording", null),
    }
  );
}

export async function reachMoment(
  store: Pick<AppStore, "getState" | "subscribe">,
  moment: SharedMoment,
): Promise<void> {
  const app = store.getState;
  await app().start("debug", moment.overrides, moment);
  const { origin } = app();
  await until(store, ({ phase }) => phase === "paused" || phase === "idle");
  await app().pauseShown();
  const { phase, selected, threads, stacks } = app();
  if (phase !== "paused" || app().origin !== origin) return;
  // Switches that the sender flipped during the run.
  if (JSON.stringify(app().watching) !== JSON.stringify(moment.watching)) app().watch({});
  const { thread, depth = 0 } = moment.frame ?? {};
  if (thread === undefined || !threads.some(({ id }) => id === thread)) return;
  if (selected?.thread === thread && selected.frame.depth === depth) return;
  if (!stacks.has(thread)) await app().toggleThread(thread);
  const [frame] = (await app().ask("frames", { thread, start: depth, count: 1 })).frames;
  if (frame) await app().selectFrame(thread, frame);
}
