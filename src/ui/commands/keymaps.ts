import type { Preferences } from "../store/preferences.ts";

export const MAC = /Mac|iPhone|iPad/.test(globalThis.navigator?.platform ?? "");

type Keymap = Preferences["keymap"];

/** In tinykeys' notation, where `$mod` is Command on a Mac and Control elsewhere. The first key is the one shown. */
export type Keys = Partial<Record<Keymap | "both", string[]>>;

/** The keys of both IDEs work at once. Where they disagree, the chosen keymap wins. */
export function bindKeys<T extends { keys?: Keys }>(commands: T[], chosen: Keymap): Map<string, T[]> {
  const bind = (keymaps: (keyof Keys)[]): Map<string, T[]> => {
    const bound = new Map<string, T[]>();
    for (const command of commands) {
      for (const key of keymaps.flatMap((keymap) => command.keys?.[keymap] ?? [])) {
        bound.set(key, [...(bound.get(key) ?? []), command]);
      }
    }
    return bound;
  };
  return new Map([...bind([chosen === "vscode" ? "intellij" : "vscode"]), ...bind([chosen, "both"])]);
}

export function keyLabel(keys: Keys | undefined, chosen: Keymap, mac: boolean): string | undefined {
  const key = keys?.[chosen]?.at(0) ?? keys?.both?.at(0);
  const names: Record<string, string> = mac
    ? { $mod: "⌘", Control: "⌃", Shift: "⇧", Alt: "⌥", Enter: "↩" }
    : { $mod: "Ctrl", Control: "Ctrl" };
  return key
    ?.split("+")
    .map((part) => names[part] ?? part.replace(/^(Key|Digit)/, ""))
    .join(mac ? "" : "+");
}
