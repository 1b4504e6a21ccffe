import { EVENT_NAMES, type EventName } from "../api/index.ts";
import { parseOptions, requireValue } from "../support/options.ts";

export type Level = 0 | 1 | 2 | 3;

export interface HotSwapMode {
  readonly events: readonly EventName[];
  /** All tested classes at every such event, or else a tested class at the events in its own methods. */
  readonly swapsAll: boolean;
  readonly leastLevel: Level;
}

export const HOTSWAP_MODES: ReadonlyMap<number, HotSwapMode> = new Map([
  [0, { events: [], swapsAll: false, leastLevel: 0 }],
  [2, { events: ["MethodEntry"], swapsAll: false, leastLevel: 2 }],
  [20, { events: ["MethodEntry"], swapsAll: true, leastLevel: 2 }],
  [3, { events: ["SingleStep"], swapsAll: false, leastLevel: 3 }],
  [4, { events: ["Exception", "ExceptionCatch"], swapsAll: false, leastLevel: 3 }],
  [40, { events: ["Exception", "ExceptionCatch"], swapsAll: true, leastLevel: 3 }],
]);

export function hotSwapMode(mode: number | string): HotSwapMode {
  const found = HOTSWAP_MODES.get(Number(mode));
  if (!found)
    throw new Error(`There is no HotSwap mode "${mode}". The modes: ${[...HOTSWAP_MODES.keys()].join(", ")}.`);
  return found;
}

const FIRST_LEVELS: Partial<Record<EventName, Level>> = {
  ExceptionCatch: 1,
  MethodEntry: 2,
  MethodExit: 2,
  SingleStep: 3,
};

export function eventsAtLevel(level: number): EventName[] {
  return EVENT_NAMES.filter((name) => (FIRST_LEVELS[name] ?? 0) <= level);
}

export interface StressSettings {
  /** As asked for. The mode may raise it. */
  level: Level;
  hotswap: number;
  /** Part of a binary name. Empty stands for the program's own classes. */
  tested: string;
  verbosity: 0 | 1 | 2;
  report: string | undefined;
}

const HELP = `options, separated by commas:
  stress0       every event but ExceptionCatch, MethodEntry, MethodExit and SingleStep (the default)
  stress1       also ExceptionCatch
  stress2       also MethodEntry and MethodExit
  stress3       also SingleStep
  tested=NAME   the classes to redefine: those whose name contains NAME (by default, the program's own)
  hotswap=0     redefine nothing (the default)
  hotswap=2     redefine a tested class at each entry to one of its methods; at least stress2
  hotswap=20    redefine all tested classes at each entry to any method; at least stress2
  hotswap=3     redefine a tested class at each single step in its methods; stress3
  hotswap=4     redefine a tested class at each Exception or ExceptionCatch in its methods; stress3
  hotswap=40    redefine all tested classes at each Exception or ExceptionCatch; stress3
  report=PATH   write the counts and the verdict there, as JSON
  verbose       report the set-up and each HotSwap
  verbose2      report each event too
  help          print this`;

const FLAGS = ["stress0", "stress1", "stress2", "stress3", "verbose", "verbose2", "help"];

export function parseStressSettings(text: string): StressSettings {
  const settings: StressSettings = { level: 0, hotswap: 0, tested: "", verbosity: 0, report: undefined };
  for (const [name, value] of parseOptions(text, [...FLAGS, "hotswap", "tested", "report"])) {
    if (FLAGS.includes(name) && value !== undefined) throw new Error(`The option "${name}" takes no value.`);
    if (name === "help") throw new Error(HELP);
    if (name === "tested" || name === "report") settings[name] = requireValue(name, value);
    else if (name.startsWith("verbose")) settings.verbosity = name === "verbose" ? 1 : 2;
    else if (name.startsWith("stress")) settings.level = Number(name.at(-1)) as Level;
    else {
      hotSwapMode(requireValue(name, value));
      settings.hotswap = Number(value);
    }
  }
  return settings;
}
