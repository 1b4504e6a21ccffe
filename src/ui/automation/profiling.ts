import * as v from "valibot";
import { exportProfile, FORMATS } from "../../profile/export.ts";
import { compareProfiles } from "../profiler/compare.ts";
import { METRICS } from "../profiler/metric.ts";
import { settingsSchema } from "../profiler/settings.ts";
import { baselineOf, completeProfile } from "../store/snapshots.ts";
import type { AppStore } from "../store/state.ts";
import type { Profiling } from "./api.ts";
import { checked, launchSchema } from "./arguments.ts";
import { caughtUp, settle } from "./settle.ts";

const compareSchema = v.strictObject({
  with: v.optional(v.string()),
  clock: v.optional(v.picklist(["time", "ticks"]), "ticks"),
  perRootCall: v.optional(v.boolean(), true),
});

export function profilingActions(store: AppStore): Profiling {
  const app = store.getState;

  async function accepted(): Promise<void> {
    await caughtUp(store);
    const { profileError } = app();
    if (profileError) throw new Error(profileError);
  }

  async function refresh(): Promise<void> {
    await caughtUp(store);
    if (app().profiling) app().post({ type: "takeProfile" });
    await caughtUp(store);
  }

  return {
    async setProfiler(settings = {}) {
      app().configureProfiler(checked("The profiler", v.strictObject(settingsSchema.entries), settings));
      if (app().profiling) await accepted();
    },

    async profile(options = {}) {
      const launch = checked("The launch", launchSchema, options);
      app().showTab("profiler");
      await app().startProfiled("run", launch);
      await accepted();
      return settle(store);
    },

    async startProfiling() {
      if (app().phase === "idle") throw new Error("No program is running.");
      await app().startProfiling();
      await accepted();
    },

    async stopProfiling() {
      app().stopProfiling();
      await caughtUp(store);
    },

    async resetProfile() {
      if (!app().profiling) throw new Error("No program is being profiled.");
      await refresh();
      app().resetProfile();
      await caughtUp(store);
    },

    async profileResults() {
      await refresh();
      return completeProfile(app());
    },

    async callGraph() {
      await refresh();
      const { nodes, edges } = app().callGraph;
      return { nodes, edges };
    },

    async exportProfile(format) {
      await refresh();
      return exportProfile(completeProfile(app()), checked("The format", v.picklist(FORMATS), format));
    },

    async saveSnapshot(name) {
      await refresh();
      return app().saveSnapshot(checked("The name", v.optional(v.string()), name));
    },

    async showSnapshot(path) {
      app().showSnapshot(path);
      app().showTab("profiler");
    },

    async compareProfiles(options = {}) {
      const { with: path, clock, perRootCall } = checked("The comparison", compareSchema, options);
      await refresh();
      if (path !== undefined) app().compareWith(path);
      const baseline = baselineOf(app());
      if (!baseline) throw new Error("There is no snapshot to compare with.");
      app().displayProfile({ view: "compare", metric: clock, perRootCall });
      app().showTab("profiler");
      return compareProfiles(baseline.profile, completeProfile(app()), METRICS[clock], perRootCall);
    },
  };
}
