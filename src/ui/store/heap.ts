import type {
  ClassCount,
  Collection,
  CollectionRequest,
  HeapBatch,
  HeldInstances,
  Histogram,
  NativeMemoryCategory,
  PathStep,
} from "../../protocol/index.ts";
import { until } from "../automation/settle.ts";
import { withoutPackage } from "../format.ts";
import { extendHeap, type HeapHistory, NO_HEAP } from "../heap/history.ts";
import { isLive } from "./session.ts";
import type { AppState, Slice } from "./state.ts";

const NATIVE_MEMORY_INTERVAL_MS = 1000;
/** A pause is counted once it has lasted this long, so that a large heap does not slow the steps. */
const STANDING_MS = 400;

export type HeapView = "regions" | "classes" | "collections" | "native";

export interface HeapSlice {
  heap: HeapHistory;
  heapView: HeapView;
  histogram: Histogram | undefined;
  /** The last one from before the program had come as far as `histogram`. */
  earlierHistogram: Histogram | undefined;
  /** The class whose instances are shown. They are missing while they are looked for. */
  instances: { type: ClassCount; groups?: HeldInstances[] } | undefined;
  nativeMemory: NativeMemoryCategory[] | undefined;
  showHeap(view: HeapView): void;
  collectGarbage(kind: CollectionRequest): Promise<Collection>;
  takeHistogram(): Promise<Histogram>;
  showInstances(type: ClassCount): Promise<HeldInstances[]>;
  hideInstances(): void;
  /** Shows the object in Variables, for which a running program is paused. */
  inspectObject(step: PathStep): Promise<void>;
  readNativeMemory(): Promise<NativeMemoryCategory[]>;
  dumpHeap(): Promise<Blob>;
  downloadHeapDump(): Promise<void>;
  applyHeap(batch: HeapBatch): void;
  resetHeap(): void;
}

const NOTHING = {
  heap: NO_HEAP,
  histogram: undefined,
  earlierHistogram: undefined,
  instances: undefined,
  nativeMemory: undefined,
};

/** The view that the user has before them, and that the VM can fill. */
const watchedView = (state: AppState): HeapView | undefined =>
  state.bottomTab === "heap" && isLive(state) ? state.heapView : undefined;

export const heapSlice: Slice<HeapSlice> = ({ set, get, subscribe, services }) => {
  let nativeTimer: ReturnType<typeof setInterval> | undefined;
  /** Nobody asked for these, so a program that ends meanwhile is no failure. */
  const quietly = (asked: Promise<unknown>): void => void asked.catch(() => {});

  subscribe((state, before) => {
    const [view, was] = [watchedView(state), watchedView(before)];
    const { pause } = state;
    if (view === "classes" && pause && pause !== before.pause) {
      const stands = (now: AppState): boolean => now.phase === "paused" && now.pause === pause;
      setTimeout(() => stands(get()) && watchedView(get()) === view && quietly(get().takeHistogram()), STANDING_MS);
    }
    if (view === was) return;
    if (view === "classes") quietly(state.takeHistogram());
    if (view === "regions" || (was === "regions" && isLive(state)))
      quietly(state.ask("watchRegions", { on: view === "regions" }));
    clearInterval(nativeTimer);
    if (view !== "native") return;
    quietly(state.readNativeMemory());
    nativeTimer = setInterval(() => quietly(get().readNativeMemory()), NATIVE_MEMORY_INTERVAL_MS);
  });

  return {
    ...NOTHING,
    heapView: "regions",

    showHeap: (heapView) => set({ heapView, bottomTab: "heap" }),

    async collectGarbage(kind) {
      const collection = await get().ask("collect", { kind });
      if (watchedView(get()) === "classes") await get().takeHistogram();
      return collection;
    },

    async takeHistogram() {
      const taken = await get().ask("histogram", null);
      const { histogram, earlierHistogram, instances } = get();
      set({ histogram: taken, earlierHistogram: histogram?.ticks === taken.ticks ? earlierHistogram : histogram });
      if (instances && histogram?.ticks !== taken.ticks) await get().showInstances(instances.type);
      return taken;
    },

    async showInstances(type) {
      if (get().instances?.type !== type) set({ instances: { type } });
      const groups = await get().ask("instances", { class: type.id });
      if (get().instances?.type === type) set({ instances: { type, groups } });
      return groups;
    },

    hideInstances: () => set({ instances: undefined }),

    async inspectObject({ object, type }) {
      if (get().phase === "running") get().pauseProgram();
      await until({ getState: get, subscribe }, ({ phase }) => phase !== "running");
      await get().pauseShown();
      await get().inspect(`${withoutPackage(type)}#${object}`, await get().ask("inspectObject", { object }));
    },

    async readNativeMemory() {
      const nativeMemory = await get().ask("nativeMemory", null);
      set({ nativeMemory });
      return nativeMemory;
    },

    dumpHeap: async () => new Blob((await get().ask("dumpHeap", null)) as BlobPart[]),

    downloadHeapDump: async () => services.download("heap.hprof", await get().dumpHeap()),

    applyHeap: (batch) => set({ heap: extendHeap(get().heap, batch) }),

    resetHeap: () => set(NOTHING),
  };
};
