import * as v from "valibot";
import { DEFAULT_SETTINGS } from "../../profile/settings.ts";
import type { ProfileSettings } from "../../protocol/index.ts";

export const SCHEMES: Record<ProfileSettings["scheme"], string> = {
  lazy: "Adds probes to a method when one that can call it first runs.",
  eager: "Adds probes at once to all that the roots can reach.",
  total: "Adds probes to every included class as it loads.",
  sample: "Adds no probes. Stacks are sampled, and calls are not counted.",
};

const list = v.optional(v.array(v.string()), () => []);
const flag = (name: "getters" | "empty" | "reflection" | "spawned" | "servlets") =>
  v.optional(v.boolean(), DEFAULT_SETTINGS[name]);

/** What is missing takes its default, so settings that were stored before an option existed still open. */
export const settingsSchema = v.object({
  roots: list,
  markers: list,
  scheme: v.optional(v.picklist(["eager", "lazy", "total", "sample"]), DEFAULT_SETTINGS.scheme),
  timing: v.optional(v.picklist(["exact", "sampled"]), DEFAULT_SETTINGS.timing),
  include: list,
  exclude: list,
  getters: flag("getters"),
  empty: flag("empty"),
  reflection: flag("reflection"),
  spawned: flag("spawned"),
  servlets: flag("servlets"),
  points: list,
});

/** Lazy and eager reveal nothing without a root, so they start from `main`, or from the tests. */
export function withDefaultRoot(settings: ProfileSettings, defaults: string[]): ProfileSettings {
  const { roots, scheme } = settings;
  const needsRoot = roots.length === 0 && (scheme === "lazy" || scheme === "eager");
  return needsRoot ? { ...settings, roots: defaults } : settings;
}
