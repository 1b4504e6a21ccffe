import { FORMATS, type Format } from "../../profile/export.ts";
import { checkSettings, DEFAULT_SETTINGS } from "../../profile/settings.ts";
import type { ProfileSettings } from "../../protocol/index.ts";
import { parseOptions, requireValue } from "../support/options.ts";

export interface ProfileOptions {
  readonly settings: ProfileSettings;
  readonly format: Format | undefined;
  readonly file: string | undefined;
}

const LISTS = ["root", "marker", "include", "exclude", "points"];
const SWITCHES = ["getters", "empty", "reflection", "spawned", "servlets"] as const;

export function parseProfileOptions(text: string): ProfileOptions {
  const options = parseOptions(text, [...LISTS, "scheme", "timing", ...SWITCHES, "format", "file"]);
  const values = (wanted: string): string[] =>
    options.filter(([name]) => name === wanted).map(([name, value]) => requireValue(name, value));
  const list = (name: string): string[] => values(name).flatMap((value) => value.split("+"));
  const choice = <const Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined => {
    const value = values(name).at(-1);
    if (value === undefined || choices.includes(value as Choice)) return value as Choice | undefined;
    throw new Error(`There is no ${name}=${value}. The choices: ${choices.join(", ")}.`);
  };
  const settings: ProfileSettings = {
    ...DEFAULT_SETTINGS,
    roots: list("root"),
    markers: list("marker"),
    scheme: choice("scheme", ["eager", "lazy", "total", "sample"]) ?? DEFAULT_SETTINGS.scheme,
    timing: choice("timing", ["exact", "sampled"]) ?? DEFAULT_SETTINGS.timing,
    include: list("include"),
    exclude: list("exclude"),
    points: list("points"),
  };
  for (const name of SWITCHES) {
    const value = choice(name, ["on", "off"]);
    if (value) settings[name] = value === "on";
  }
  checkSettings(settings);
  return { settings, format: choice("format", FORMATS), file: values("file").at(-1) };
}
