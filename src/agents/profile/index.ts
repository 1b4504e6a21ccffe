import { exportProfile } from "../../profile/export.ts";
import type { Profile } from "../../protocol/index.ts";
import type { Agent } from "../api/index.ts";
import { parseProfileOptions } from "./options.ts";
import { CAPABILITIES, Session } from "./session.ts";

const HOTTEST = 20;

function summary({ methods }: Profile): string {
  const row = (cells: readonly (string | number)[], name: string): string =>
    `${cells.map((cell) => String(cell).padStart(13)).join("")}  ${name}`;
  const rows = methods
    .toSorted((left, right) => right.selfNs - left.selfNs)
    .slice(0, HOTTEST)
    .map((each) => {
      const times = [each.selfNs, each.totalNs].map((ns) => (ns / 1e6).toFixed(3));
      return row([...times, each.selfTicks, each.calls], `${each.class}.${each.method}${each.descriptor}`);
    });
  return [row(["self ms", "total ms", "self ticks", "calls"], "method"), ...rows].join("\n");
}

/** `-agentlib:profile`: profiles the whole run, and reports at its end. */
export const profileAgent: Agent = {
  name: "profile",
  onLoad(env, options) {
    const { settings, format, file: path } = parseProfileOptions(options);
    const file = path === undefined ? undefined : env.createFile(path);
    let session: Session | undefined;
    env.addCapabilities(CAPABILITIES);
    env.on("VMInit", () => {
      session = new Session(env, settings);
    });
    env.on("VMDeath", () => {
      if (session === undefined) return;
      const profile = { ...session.wholeProfile(), snapshots: session.snapshots };
      for (const text of profile.unmatched) env.log(`The profiler found no code for ${text}.`);
      for (const { class: type, method, reason } of profile.skipped)
        if (reason === "too large") env.log(`The profiler skipped ${type}.${method}: it is too large for probes.`);
      if (file) file.write(exportProfile(profile, format ?? "json"));
      else env.log(format ? exportProfile(profile, format).trimEnd() : summary(profile));
    });
  },
};
