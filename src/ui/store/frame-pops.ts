import type { FramePop, FramePopsEvent, FrameWatch, ThreadId } from "../../protocol/index.ts";
import type { AppState, Slice } from "./state.ts";

export interface FramePopsSlice {
  frameWatches: FrameWatch[];
  /** Oldest first. */
  framePops: FramePop[];
  /** Why the last request to flag a frame was refused. */
  frameWatchError: string | undefined;
  /** Flags a frame of the paused program, or changes its flag. */
  watchFrame(thread: ThreadId, depth: number, action: FrameWatch["action"]): void;
  toggleFrameWatch(thread: ThreadId, depth: number): void;
  changeFrameWatch(watch: FrameWatch, action: FrameWatch["action"]): Promise<void>;
  unwatchFrame(id: number): void;
  applyFramePops(event: FramePopsEvent): void;
  resetFramePops(): void;
}

export function watchOf({ frameWatches, stacks }: AppState, thread: ThreadId, depth: number): FrameWatch | undefined {
  const height = (stacks.get(thread)?.total ?? 0) - depth;
  return frameWatches.find((watch) => watch.thread.id === thread && watch.height === height);
}

export const framePopsSlice: Slice<FramePopsSlice> = ({ set, get }) => ({
  frameWatches: [],
  framePops: [],
  frameWatchError: undefined,

  watchFrame(thread, depth, action) {
    if (get().phase !== "paused") return;
    get().post({ type: "watchFrame", thread, depth, action });
    get().showTab("framePops");
  },

  toggleFrameWatch(thread, depth) {
    const watch = watchOf(get(), thread, depth);
    if (watch) get().unwatchFrame(watch.id);
    else get().watchFrame(thread, depth, "log");
  },

  async changeFrameWatch({ thread, height }, action) {
    const { total } = await get().ask("frames", { thread: thread.id, start: 0, count: 1 });
    get().watchFrame(thread.id, total - height, action);
  },

  unwatchFrame: (id) => get().post({ type: "unwatchFrame", id }),

  applyFramePops({ pending, popped, error }) {
    set({
      frameWatches: pending,
      frameWatchError: error,
      framePops: popped ? [...get().framePops, popped] : get().framePops,
    });
    if (error) get().notify({ tone: "error", message: error });
  },

  resetFramePops: () => set({ frameWatches: [], framePops: [] }),
});
