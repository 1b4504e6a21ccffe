import { useSyncExternalStore } from "react";
import { usePreferences } from "../store/preferences.ts";

const dark = matchMedia("(prefers-color-scheme: dark)");

function onSystemChange(listener: () => void): () => void {
  dark.addEventListener("change", listener);
  return () => dark.removeEventListener("change", listener);
}

/** For a canvas, which CSS cannot recolour. */
export function useColourScheme(): "light" | "dark" {
  const theme = usePreferences((preferences) => preferences.theme);
  const system = useSyncExternalStore(onSystemChange, () => (dark.matches ? "dark" : "light"));
  return theme === "system" ? system : theme;
}
