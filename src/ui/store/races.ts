import type {
  ExploreCommand,
  Finding,
  Launch,
  ProgressEvent,
  SearchProgress,
  SearchResult,
  SearchSettings,
  SourcePlace,
} from "../../protocol/index.ts";
import { messageOf } from "../format.ts";
import { compileErrorsText } from "../problems/text.ts";
import { allTests } from "../testing/discovery.ts";
import type { Channel } from "../workers/channel.ts";
import { checkedClassPath, codeOf } from "../workspace/class-path.ts";
import type { Files } from "../workspace/format.ts";
import { splitWords } from "../workspace/run-configuration.ts";
import { launchOf, type Overrides, sourcesOf } from "./launch.ts";
import { canRun, chooseMainClass, hasOnlyTests } from "./main-class.ts";
import type { Slice } from "./state.ts";

export type StepOfThread = NonNullable<Launch["pauseAtStep"]>;

/** What was searched. */
interface Searched {
  overrides: Overrides;
  code: Files;
  sources: ReadonlyMap<string, string>;
}

export type RaceSearch =
  | { phase: "starting"; progress?: ProgressEvent }
  | ({ phase: "searching"; seeds: number } & SearchProgress)
  | { phase: "stopped"; tried: number }
  | { phase: "refused"; message: string }
  | ({ phase: "done"; result: SearchResult } & Searched);

export interface RacesSlice {
  /** The present or last one. */
  search: RaceSearch | undefined;
  searchSettings: Pick<SearchSettings, "seeds" | "compare">;
  /** The tests that the last search started from, and so the next one will. Without any, it is `main`. */
  searchTests: string[] | undefined;
  searchFromMain(): void;
  configureSearch(settings: Partial<RacesSlice["searchSettings"]>): void;
  /** Settles once the search is under way, or has been refused. */
  startSearch(overrides?: Overrides, settings?: Partial<SearchSettings>): Promise<void>;
  stopSearch(): void;
  /** Replays the failing schedule, up to that step or else to just before its first forced switch. */
  debugSchedule(at?: StepOfThread): Promise<void>;
  showSchedulePlace(place: SourcePlace): void;
}

export const isSearching = ({ search }: Pick<RacesSlice, "search">): boolean =>
  search?.phase === "starting" || search?.phase === "searching";

export const findingOf = ({ search }: Pick<RacesSlice, "search">): Finding | undefined =>
  search?.phase === "done" ? search.result.finding : undefined;

function stepBeforeSwitch({ turns }: Finding): StepOfThread | undefined {
  const stepped = turns.filter(({ steps }) => steps.length > 0);
  const turn = stepped.find(({ end }) => end?.isForced) ?? stepped.at(-1);
  return turn && { thread: turn.thread, step: turn.steps[turn.steps.length - 1].step };
}

export const racesSlice: Slice<RacesSlice> = ({ set, get, subscribe, services }) => {
  let channel: Channel<ExploreCommand> | undefined;
  /** Rises with each end, so that a start that was waiting knows that it is no longer wanted. */
  let attempt = 0;

  subscribe((state, before) => {
    if (state.generation === before.generation) return;
    end(undefined);
    set({ searchTests: undefined });
  });

  function end(search: RaceSearch | undefined): void {
    attempt++;
    channel?.close();
    channel = undefined;
    set({ search });
  }

  async function begin(script: Overrides | undefined, settings: RacesSlice["searchSettings"]): Promise<void> {
    const mine = attempt;
    await get().prepareBuild();
    const { files, run } = get();
    checkedClassPath(files, run);
    const code = codeOf(get());
    const result = await get().compile(code);
    if (mine !== attempt) return;
    if (!result) throw new Error("The compiler has stopped.");
    if (!canRun(get(), result, script?.tests !== undefined)) {
      get().showCompileErrors();
      throw new Error(compileErrorsText(result));
    }
    if (!script && hasOnlyTests(get(), result)) return get().startSearch({ tests: allTests(code) });
    const mainClass = await chooseMainClass(get(), result, script);
    if (mine !== attempt) return;
    if (!mainClass) return end(undefined);
    const launch = launchOf(get(), { files, result, mainClass }, script);
    // A replay must not depend on what the run configuration says by then.
    const overrides: Overrides = {
      main: mainClass,
      args: launch.args,
      vmOptions: splitWords(run.vmOptions, "VM options"),
      seed: launch.settings.seed,
      ...(launch.stdin === undefined && { stdin: "" }),
      ...script,
    };
    const searched = { overrides, code, sources: sourcesOf(result.classes) };
    channel = services.connectExplorer((event) => {
      if (event.type === "progress") set({ search: { phase: "starting", progress: event } });
      else if (event.type === "searching") set({ search: { phase: "searching", seeds: settings.seeds, ...event } });
      else if (event.type === "failed") end({ phase: "refused", message: event.message });
      else end({ phase: "done", result: event.result, ...searched });
    });
    channel.post({ imageUrl: services.imageUrl(launch.settings.release), launch, input: script?.stdin, settings });
  }

  return {
    search: undefined,
    searchSettings: { seeds: 200, compare: "results" },
    searchTests: undefined,

    searchFromMain: () => set({ searchTests: undefined }),

    configureSearch: (settings) => set({ searchSettings: { ...get().searchSettings, ...settings } }),

    async startSearch(overrides, settings) {
      end({ phase: "starting" });
      set({ searchTests: overrides?.tests });
      const mine = attempt;
      get().showTab("races");
      try {
        await begin(overrides, { ...get().searchSettings, ...settings });
      } catch (error) {
        if (mine === attempt) end({ phase: "refused", message: messageOf(error) });
      }
    },

    stopSearch() {
      const { search } = get();
      if (isSearching(get())) end({ phase: "stopped", tried: search?.phase === "searching" ? search.tried : 0 });
    },

    async debugSchedule(at) {
      const { search, start } = get();
      const finding = findingOf(get());
      if (search?.phase !== "done" || !finding) throw new Error("No failing schedule has been found.");
      const { overrides } = search;
      const vmOptions = [...(overrides.vmOptions ?? []), ...finding.replay];
      await start("debug", { ...overrides, vmOptions, pauseAtStep: at ?? stepBeforeSwitch(finding) });
    },

    showSchedulePlace({ file, ...place }) {
      const { search, openFile, openCode } = get();
      const path = search?.phase === "done" ? search.sources.get(place.className) : undefined;
      if (path !== undefined && get().files.has(path)) openFile(path, { line: place.line });
      else void openCode({ ...place, sourceFile: file });
    },
  };
};
