import { checkSettings, DEFAULT_SETTINGS } from "../../profile/settings.ts";
import { TEST_MACHINERY } from "../../project/testing.ts";
import type {
  Launch,
  MethodName,
  Profile,
  ProfilerUpdate,
  ProfileSettings,
  RewrittenBytecodeEvent,
} from "../../protocol/index.ts";
import { type CallGraph, EMPTY_GRAPH, extendGraph } from "../profiler/graph/model.ts";
import type { MetricName } from "../profiler/metric.ts";
import { withDefaultRoot } from "../profiler/settings.ts";
import type { Shape } from "../profiler/tree.ts";
import type { Overrides } from "./launch.ts";
import type { AppState, Slice } from "./state.ts";

export type ProfilerView = "graph" | "flame" | "tree" | "inverted" | "hot" | "markers" | "compare";

/** How the panel shows results. It outlasts the panel's tab, and a run. */
export interface ProfilerDisplay extends Shape {
  view: ProfilerView;
  metric: MetricName;
  perRootCall: boolean;
}

export type PatternList = "roots" | "markers" | "points" | "include";

export interface ProfilerSlice {
  profileSettings: ProfileSettings;
  /** The present run is profiled, or will be from its start. */
  profiling: boolean;
  /** Why the VM refused the settings. */
  profileError: string | undefined;
  /** The results so far of the last profiled run. */
  profile: Profile | undefined;
  callGraph: CallGraph;
  /** The answer to the last `showRewritten`. */
  rewritten: RewrittenBytecodeEvent | undefined;
  profilerDisplay: ProfilerDisplay;
  selectedMethod: MethodName | undefined;
  /** Takes effect at once in a profiled run. Throws a message for the user where the settings will not do. */
  configureProfiler(change: Partial<ProfileSettings>): void;
  addPattern(list: PatternList, pattern: string): void;
  removePattern(list: PatternList, pattern: string): void;
  /** Profiles the running program, or else starts one. */
  startProfiling(): Promise<void>;
  startProfiled(mode: Launch["mode"], overrides?: Overrides): Promise<void>;
  stopProfiling(): void;
  resetProfile(): void;
  displayProfile(change: Partial<ProfilerDisplay>): void;
  selectMethod(method: MethodName | undefined): void;
  /** Opens the bytecode of a node of the call graph, before and after. */
  showRewritten(node: number): void;
  /** The settings to launch with, if any. */
  launchProfiling(defaultRoots: string[]): ProfileSettings | undefined;
  applyProfilerUpdate(update: ProfilerUpdate): void;
  resetProfiler(): void;
}

/** Before the launch there is no VM to tell: the launch itself carries the settings. */
const isLaunched = ({ phase }: AppState): boolean => phase !== "idle" && phase !== "compiling";

export const profilerSlice: Slice<ProfilerSlice> = ({ set, get, subscribe }) => {
  let launchedRoots: string[] = [];

  subscribe((state, before) => {
    if (state.phase === "idle" && before.phase !== "idle") set({ profiling: false });
  });

  function settingsInForce(): ProfileSettings | undefined {
    const { profiling, profileSettings, testing } = get();
    const exclude = [...profileSettings.exclude, ...(testing ? TEST_MACHINERY : [])];
    return profiling ? withDefaultRoot({ ...profileSettings, exclude }, launchedRoots) : undefined;
  }

  function tellProgram(): void {
    if (!isLaunched(get())) return;
    if (get().profiling) get().keepPreviousResults();
    set({ profileError: undefined });
    get().post({ type: "setProfiling", settings: settingsInForce() });
  }

  function adopt(change: Partial<ProfileSettings>): void {
    const profileSettings = { ...get().profileSettings, ...change };
    // New settings clear the results, which saving an unchanged form should not.
    if (JSON.stringify(profileSettings) === JSON.stringify(get().profileSettings)) return;
    set({ profileSettings });
    if (get().profiling) tellProgram();
  }

  return {
    profileSettings: DEFAULT_SETTINGS,
    profiling: false,
    profileError: undefined,
    profile: undefined,
    callGraph: EMPTY_GRAPH,
    rewritten: undefined,
    profilerDisplay: { view: "graph", metric: "time", foldRecursion: false, mergeThreads: false, perRootCall: true },
    selectedMethod: undefined,

    configureProfiler(change) {
      checkSettings({ ...DEFAULT_SETTINGS, ...change });
      adopt(change);
    },

    addPattern: (list, pattern) =>
      get().configureProfiler({ [list]: [...new Set([...get().profileSettings[list], pattern])] }),

    // Unchecked, so that the bad patterns of an imported workspace can go one by one.
    removePattern: (list, pattern) =>
      adopt({ [list]: get().profileSettings[list].filter((other) => other !== pattern) }),

    async startProfiling() {
      get().showTab("profiler");
      if (get().profiling) return;
      if (get().phase === "idle") return get().startProfiled("run");
      set({ profiling: true });
      tellProgram();
    },

    startProfiled(mode, overrides) {
      // In this order, because a start first ends the last run, and with it its profiling.
      const started = get().start(mode, overrides);
      set({ profiling: true });
      return started;
    },

    stopProfiling() {
      set({ profiling: false });
      tellProgram();
    },

    resetProfile() {
      get().keepPreviousResults();
      get().post({ type: "resetProfile" });
    },

    displayProfile: (change) => set({ profilerDisplay: { ...get().profilerDisplay, ...change } }),

    selectMethod: (selectedMethod) => set({ selectedMethod }),

    showRewritten(node) {
      set({ rewritten: undefined });
      get().postToLast({ type: "getRewrittenBytecode", node });
      get().showDialog({ kind: "rewritten", node });
    },

    launchProfiling(defaultRoots) {
      launchedRoots = defaultRoots;
      return settingsInForce();
    },

    applyProfilerUpdate({ on, error, graph, profile, snapshots }) {
      if (error) set({ profileError: error, profiling: on && get().profiling });
      if (graph) set({ callGraph: extendGraph(get().callGraph, graph) });
      if (profile) set({ profile });
      if (snapshots) get().keepPointSnapshots(snapshots);
    },

    resetProfiler() {
      get().keepPreviousResults();
      set({ profile: undefined, callGraph: EMPTY_GRAPH, profileError: undefined, selectedMethod: undefined });
    },
  };
};
