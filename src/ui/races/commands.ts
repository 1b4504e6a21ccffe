import type { Command } from "../commands/commands.ts";
import { findingOf, isSearching } from "../store/races.ts";

export const racesCommands = {
  search: {
    title: "Find a failing schedule",
    enabled: (state) => !isSearching(state),
    run: ({ startSearch, searchTests }) => startSearch(searchTests && { tests: searchTests }),
  },
  stopSearch: { title: "Stop the search for a schedule", enabled: isSearching, run: (state) => state.stopSearch() },
  debugSchedule: {
    title: "Debug this schedule",
    enabled: (state) => findingOf(state) !== undefined,
    run: (state) => state.debugSchedule(),
  },
} satisfies Record<string, Command>;
