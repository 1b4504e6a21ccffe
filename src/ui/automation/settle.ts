import type { ThreadId } from "../../protocol/index.ts";
import { logBefore, streamText } from "../console/log.ts";
import { compileErrorsText } from "../problems/text.ts";
import { aheadFrom } from "../store/recording.ts";
import type { AppState, AppStore } from "../store/state.ts";
import type { Frame, State } from "./api.ts";

/** One thread may wait for input while another is on its way to a pause, so a wait must last this long to count. */
const WAIT_MS = 100;

export function until(
  store: Pick<AppStore, "getState" | "subscribe">,
  holds: (state: AppState) => boolean,
): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (!holds(store.getState())) return;
      unsubscribe();
      resolve();
    };
    const unsubscribe = store.subscribe(check);
    check();
  });
}

export function launched(store: AppStore): Promise<void> {
  return until(store, ({ phase }) => phase !== "compiling" && phase !== "starting");
}

export async function liveProgram(store: AppStore): Promise<AppState> {
  await launched(store);
  if (store.getState().phase === "idle") throw new Error("No program is running.");
  return store.getState();
}

/** The worker answers in order, so any reply, a refusal too, shows that it has done all that was posted before. */
export async function caughtUp(store: AppStore): Promise<void> {
  await launched(store);
  await store
    .getState()
    .ask("frames", { thread: -1, start: 0, count: 0 })
    .catch(() => {});
}

/** Where the program next stands still. */
export async function settle(store: AppStore): Promise<State> {
  const still = ({ phase, waitingForInput }: AppState): boolean =>
    phase === "paused" || phase === "idle" || waitingForInput;
  do {
    await until(store, still);
    if (store.getState().phase === "running") {
      // The news of a wait may be older than the input that has ended it.
      await caughtUp(store);
      await new Promise((resolve) => setTimeout(resolve, WAIT_MS));
    }
    // A journey that waited for the last one begins now.
    await store.getState().pauseShown();
  } while (!still(store.getState()));

  const state = store.getState();
  const { phase, pause, outcome } = state;
  const log = logBefore(state.log, aheadFrom(state));
  const output = { output: streamText(log, "stdout"), errorOutput: streamText(log, "stderr") };
  if (phase === "paused" && pause) {
    return {
      status: pause.reason === "limit" ? "limit" : "paused",
      ...output,
      frames: await framesOf(state, pause.thread),
    };
  }
  if (phase !== "idle") return { status: "waitingForInput", ...output, frames: [] };
  const problem = problemOf(state);
  if (problem) throw new Error(problem);
  return { status: "exited", ...output, ...(outcome?.kind === "exited" && { exitCode: outcome.status }), frames: [] };
}

async function framesOf({ ask }: AppState, thread: ThreadId): Promise<Frame[]> {
  const { total } = await ask("frames", { thread, start: 0, count: 1 });
  const { frames } = await ask("frames", { thread, start: 0, count: total });
  return Promise.all(
    frames.map(async ({ depth, className, methodName, line = -1 }) => {
      const { variables } = await ask("variables", { thread, depth });
      const texts = variables.map(({ name, value }) => [name, value.plain ?? value.text]);
      return { class: className, method: methodName, line, variables: Object.fromEntries(texts) };
    }),
  );
}

function problemOf({ outcome, failure, build }: AppState): string | undefined {
  if (outcome?.kind === "refused") return outcome.message;
  if (outcome?.kind === "failed") return failure?.message ?? "The VM has stopped.";
  return outcome?.kind === "compileErrors" && build ? compileErrorsText(build.result) : undefined;
}
