import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";

/** Choices that belong to the person, not to a workspace. */
export interface Preferences {
  theme: "system" | "light" | "dark";
  keymap: "vscode" | "intellij";
  /** Lists the JDK's own threads and frames too. */
  showJdk: boolean;
  /** The speed of Play. */
  stepsPerSecond: number;
}

/** Local storage that may be full or forbidden. A setting then lasts as long as the tab, which is no cause for alarm. */
export const localSettings: Pick<Storage, "getItem" | "setItem" | "removeItem"> = {
  getItem: (key) => quietly(() => localStorage.getItem(key)),
  setItem: (key, value) => quietly(() => localStorage.setItem(key, value)),
  removeItem: (key) => quietly(() => localStorage.removeItem(key)),
};

function quietly<T>(access: () => T): T | null {
  try {
    return access();
  } catch {
    return null;
  }
}

export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: "system", keymap: "vscode", showJdk: false, stepsPerSecond: 1 }), {
    name: "vitrine-preferences",
    version: 1,
    storage: createJSONStorage(() => localSettings),
  }),
);
