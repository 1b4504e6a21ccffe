import type { Frame, FrameBytecode, PausedEvent, ThreadId, ThreadInfo } from "../../protocol/index.ts";
import { messageOf } from "../format.ts";
import type { AppState, Slice } from "./state.ts";

const FRAMES_PER_PAGE = 200;
const THREADS_PER_PAGE = 200;

export interface Stack {
  /** From the top, as far as they are loaded. */
  frames: Frame[];
  total: number;
}

export interface Selected {
  thread: ThreadId;
  frame: Frame;
}

interface SelectOptions {
  reveal: boolean;
  stacks?: Promise<StackSlice["stacks"] | undefined>;
}

export interface StackSlice {
  /** As of the last pause. Of many virtual threads, only some. */
  threads: ThreadInfo[];
  /** Those of the threads that are unfolded. */
  stacks: ReadonlyMap<ThreadId, Stack>;
  /** The frame that Source, Bytecode and Variables show. */
  selected: Selected | undefined;
  bytecode: { frame: Frame; code: FrameBytecode } | undefined;
  showPause(pause: PausedEvent): Promise<void>;
  /** Resolves once the last pause, or the last choice of a frame, is in the store. */
  pauseShown(): Promise<void>;
  /** Reads the stacks and the selected frame again, after something was assigned or called. */
  refreshFrames(): Promise<void>;
  selectThread(thread: ThreadId): Promise<void>;
  selectFrame(thread: ThreadId, frame: Frame): Promise<void>;
  toggleThread(thread: ThreadId): Promise<void>;
  loadMoreFrames(thread: ThreadId): Promise<void>;
  loadMoreThreads(): Promise<void>;
  /** Adds those that are not listed yet. */
  updateThreads(threads: ThreadInfo[]): void;
  clearStack(): void;
}

/**
 * Runs questions to the paused program, and gives their answer only if it still stands where it stood. Once it has
 * moved, a refusal is expected and not worth a word.
 */
export async function whilePaused<T>(get: () => AppState, questions: () => Promise<T>): Promise<T | undefined> {
  const { pause } = get();
  const still = (): boolean => get().pause === pause && get().phase === "paused";
  if (!still()) return undefined;
  try {
    const answer = await questions();
    return still() ? answer : undefined;
  } catch (error) {
    if (still()) get().notify({ tone: "error", message: messageOf(error) });
    return undefined;
  }
}

/** Nobody chose the place of such a pause, which may lie deep in the JDK. */
export const isArbitrary = (reason: PausedEvent["reason"]): boolean =>
  reason === "pause" || reason === "deadlock" || reason === "travel";

export const stackSlice: Slice<StackSlice> = ({ set, get }) => {
  const loadFrames = (thread: ThreadId, start: number, count = FRAMES_PER_PAGE): Promise<Stack | undefined> =>
    whilePaused(get, () => get().ask("frames", { thread, start, count }));

  const setStack = (thread: ThreadId, stack: Stack): void => set({ stacks: new Map(get().stacks).set(thread, stack) });

  /** A thread that sleeps or waits stands deep in the JDK, but the user wants to see their own line. */
  const ownFrame = (frames: Frame[]): Frame | undefined => frames.find(({ library }) => !library) ?? frames.at(0);

  /** Rises with each choice of a frame, so that the last one wins. */
  let choices = 0;

  /** Everything about the frame is asked for at once and set at once, so that a step is drawn once. */
  async function select(thread: ThreadId, frame: Frame, options: SelectOptions): Promise<void> {
    const choice = ++choices;
    const selected = { thread, frame };
    const [code, variables, stacks] = await Promise.all([
      whilePaused(get, () => get().ask("bytecode", { thread, depth: frame.depth })),
      get().readVariables(selected),
      options.stacks,
    ]);
    if (!code || choice !== choices) return;
    set({ selected, bytecode: { frame, code }, variables, ...(stacks && { stacks }) });
    if (!options.reveal) return;
    if (frame.sourcePath && frame.line) get().openProgramLine(frame.sourcePath, frame.line);
    else void get().openCode(frame);
  }

  async function show({ thread, reason, frame: top }: PausedEvent): Promise<void> {
    const loading = loadFrames(thread, 0);
    const stacks = loading.then((stack) => stack && new Map([[thread, stack]]));
    const frame = isArbitrary(reason) ? ownFrame((await loading)?.frames ?? []) : top;
    if (frame) return select(thread, frame, { reveal: true, stacks });
    const empty = await stacks;
    if (!empty) return;
    get().clearStack();
    set({ stacks: empty });
  }

  let shown = Promise.resolve();

  function showing(work: Promise<void>): Promise<void> {
    shown = work;
    return work;
  }

  return {
    threads: [],
    stacks: new Map(),
    selected: undefined,
    bytecode: undefined,

    showPause: (pause) => showing(show(pause)),

    pauseShown: () => shown,

    async refreshFrames() {
      const { selected, stacks } = get();
      if (!selected) return;
      const { thread, frame } = selected;
      const stack = await loadFrames(thread, 0, Math.max(stacks.get(thread)?.frames.length ?? 0, frame.depth + 1));
      if (!stack || get().selected !== selected) return;
      setStack(thread, stack);
      await showing(select(thread, stack.frames[frame.depth], { reveal: false }));
    },

    async selectThread(thread) {
      const stack = get().stacks.get(thread) ?? (await loadFrames(thread, 0));
      if (!stack) return;
      setStack(thread, stack);
      const frame = ownFrame(stack.frames);
      if (frame) await get().selectFrame(thread, frame);
    },

    selectFrame: (thread, frame) => showing(select(thread, frame, { reveal: true })),

    async toggleThread(thread) {
      const stacks = new Map(get().stacks);
      if (stacks.delete(thread)) return set({ stacks });
      const stack = await loadFrames(thread, 0);
      if (stack) setStack(thread, stack);
    },

    async loadMoreFrames(thread) {
      const frames = get().stacks.get(thread)?.frames ?? [];
      const more = await loadFrames(thread, frames.length, Math.max(3 * frames.length, FRAMES_PER_PAGE));
      if (more) setStack(thread, { frames: [...frames, ...more.frames], total: more.total });
    },

    async loadMoreThreads() {
      const count = Math.max(4 * get().threads.length, THREADS_PER_PAGE);
      const more = await whilePaused(get, () => get().ask("virtualThreads", { count }));
      if (more) get().updateThreads(more.threads);
    },

    updateThreads(threads) {
      const byId = new Map([...get().threads, ...threads].map((thread) => [thread.id, thread]));
      set({ threads: [...byId.values()].sort((a, b) => a.id - b.id) });
    },

    clearStack() {
      choices++;
      set({ stacks: new Map(), selected: undefined, bytecode: undefined, variables: undefined });
    },
  };
};
