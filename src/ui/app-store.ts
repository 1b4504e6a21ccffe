import { useStore } from "zustand";
import { services } from "./services.ts";
import { createAppStore } from "./store/create.ts";
import { pacedDrawing } from "./store/drawing.ts";
import type { AppState } from "./store/state.ts";

export const store = createAppStore(services);

/** The state as it is now, for event handlers. */
export const app = store.getState;

export const drawing = pacedDrawing(store);
const drawn = { ...store, subscribe: drawing.subscribe } as typeof store;

export function useApp<T>(select: (state: AppState) => T): T {
  return useStore(drawn, select);
}
