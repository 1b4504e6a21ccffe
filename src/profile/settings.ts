import type { ProfileSettings } from "../protocol/index.ts";

export const DEFAULT_SETTINGS: ProfileSettings = {
  roots: [],
  markers: [],
  scheme: "lazy",
  timing: "exact",
  include: [],
  exclude: [],
  getters: false,
  empty: false,
  reflection: true,
  spawned: false,
  servlets: false,
  points: [],
};
