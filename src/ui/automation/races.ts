import * as v from "valibot";
import { isSearching } from "../store/races.ts";
import type { AppStore } from "../store/state.ts";
import type { Races } from "./api.ts";
import { checked, launchSchema, whole } from "./arguments.ts";
import { settle, until } from "./settle.ts";

const settingsSchema = v.strictObject({
  seeds: v.exactOptional(whole(1)),
  compare: v.exactOptional(v.picklist(["results", "words", "exact", "none"])),
  maxSteps: v.exactOptional(whole(1)),
});
const stepSchema = v.optional(v.strictObject({ thread: whole(0), step: whole(1) }));

export function racesActions(store: AppStore): Races {
  const app = store.getState;

  return {
    async explore(launch = {}, settings = {}) {
      await app().startSearch(
        checked("The launch", launchSchema, launch),
        checked("The search", settingsSchema, settings),
      );
      await until(store, (state) => !isSearching(state));
      const { search } = app();
      if (search?.phase === "done") return search.result;
      throw new Error(search?.phase === "refused" ? search.message : "The search was stopped.");
    },

    stopExploring: async () => app().stopSearch(),

    async debugSchedule(at) {
      await app().debugSchedule(checked("The step", stepSchema, at));
      return settle(store);
    },
  };
}
