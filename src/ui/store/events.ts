import type { EventName, StressSettings, StressStatus, Watching, WatchingUpdate } from "../../protocol/index.ts";
import { HOTSWAP_MODES, type StressLevel } from "../events/catalog.ts";
import { appendEvents, EMPTY_EVENT_LOG, type EventLog, recentTallies, type Tally } from "../events/log.ts";
import { NameTable } from "../workers/name-table.ts";
import { WATCH_NOTHING } from "../workspace/manifest.ts";
import type { Slice } from "./state.ts";

export interface EventsSlice {
  /** What the user has switched on. It holds for the running program and the next. */
  watching: Watching;
  names: NameTable;
  tallies: Tally[];
  eventLog: EventLog;
  stress: StressStatus | undefined;
  watch(change: Partial<Watching>): void;
  switchEvents(names: EventName[], on: boolean): void;
  /** A level too low for the HotSwap mode ends that mode. */
  setStressLevel(level: StressLevel | "off"): void;
  /** Raises the level to what the mode needs. */
  setHotSwap(change: Partial<Pick<StressSettings, "hotswap" | "tested">>): void;
  dumpThreads(): void;
  applyWatchingUpdate(update: WatchingUpdate): void;
  resetWatching(): void;
}

function levelFor(hotswap: number): StressLevel {
  const found = HOTSWAP_MODES.find(({ mode }) => mode === hotswap);
  if (found) return found.needs;
  throw new Error(
    `There is no HotSwap mode ${hotswap}. There are ${HOTSWAP_MODES.map(({ mode }) => mode).join(", ")}.`,
  );
}

export const eventsSlice: Slice<EventsSlice> = ({ set, get }) => ({
  watching: WATCH_NOTHING,
  names: new NameTable(),
  tallies: [],
  eventLog: EMPTY_EVENT_LOG,
  stress: undefined,

  watch(change) {
    const watching = { ...get().watching, ...change };
    set({ watching });
    get().post({ type: "setWatching", watching });
  },

  switchEvents(names, on) {
    const others = get().watching.events.filter((name) => !names.includes(name));
    get().watch({ events: on ? [...others, ...names] : others });
  },

  setStressLevel(level) {
    const { hotswap = 0, tested = "" } = get().watching.stress ?? {};
    get().watch({
      stress: level === "off" ? undefined : { level, hotswap: level < levelFor(hotswap) ? 0 : hotswap, tested },
    });
  },

  setHotSwap(change) {
    const { level = 0, hotswap = 0, tested = "" } = { ...get().watching.stress, ...change };
    get().watch({
      stress: { level: Math.max(level, levelFor(hotswap)) as StressLevel, hotswap, tested: tested.trim() },
    });
  },

  dumpThreads() {
    get().post({ type: "dumpThreads" });
    get().showConsole("output");
  },

  applyWatchingUpdate({ events, classes, compiler, heap, stress, agentMessages }) {
    const { names, tallies, eventLog } = get();
    for (const batch of [events, classes, compiler]) if (batch) names.add(batch.names);
    if (events) set({ tallies: recentTallies(tallies, events), eventLog: appendEvents(eventLog, events) });
    if (stress) set({ stress });
    if (classes) get().applyClasses(classes);
    if (compiler) get().applyCompilations(compiler);
    if (heap) get().applyHeap(heap);
    if (agentMessages) get().applyAgentMessages(agentMessages);
  },

  resetWatching() {
    set({ names: new NameTable(), tallies: [], eventLog: EMPTY_EVENT_LOG, stress: undefined });
    get().resetClasses();
    get().resetCompilations();
    get().resetHeap();
    get().resetFramePops();
    get().resetAgents();
  },
});
