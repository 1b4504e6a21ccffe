import type { Evaluation, ThreadId } from "../../protocol/index.ts";
import type { AppState, Slice } from "./state.ts";

/** Each acts on the selected frame or its thread, and rejects with a message for the user. */
export interface FrameActionsSlice {
  dropFrame(options?: { restart: boolean }): Promise<void>;
  forceReturn(expression?: string): Promise<void>;
  throwException(expression: string): Promise<void>;
  freeze(thread: ThreadId, frozen: boolean): Promise<void>;
}

export function selectedFrame({ phase, selected }: AppState): { thread: ThreadId; depth: number } {
  if (phase !== "paused" || !selected) throw new Error("The program is not paused.");
  return { thread: selected.thread, depth: selected.frame.depth };
}

export function valueOrThrow({ value, error }: Evaluation): Evaluation["value"] {
  if (error !== undefined) throw new Error(error);
  return value;
}

export const frameActionsSlice: Slice<FrameActionsSlice> = ({ set, get }) => {
  /** The thread has to run to its new place, and may never get there. */
  async function change(question: Promise<null>): Promise<void> {
    const { pause } = get();
    set({ playing: false });
    await question;
    if (get().phase === "paused" && get().pause === pause) set({ phase: "running" });
  }

  return {
    dropFrame: async (options) => change(get().ask("dropFrame", { ...selectedFrame(get()), ...options })),

    forceReturn: async (expression) =>
      change(get().ask("forceReturn", { thread: selectedFrame(get()).thread, expression })),

    throwException: async (expression) =>
      change(get().ask("throwException", { thread: selectedFrame(get()).thread, expression })),

    async freeze(thread, frozen) {
      const { threads } = await get().ask("freeze", { thread, frozen });
      if (get().pause) get().updateThreads(threads);
    },
  };
};
