import type { ClassesBatch } from "../../protocol/index.ts";
import { type ClassHistory, EMPTY_HISTORY, extendHistory } from "../classes/history.ts";
import type { Slice } from "./state.ts";

export interface ClassesSlice {
  classHistory: ClassHistory;
  /** The id of the class that the timeline and the details show. */
  selectedClass: number | undefined;
  selectClass(id: number | undefined): void;
  applyClasses(batch: ClassesBatch): void;
  resetClasses(): void;
}

export const classesSlice: Slice<ClassesSlice> = ({ set, get }) => ({
  classHistory: EMPTY_HISTORY,
  selectedClass: undefined,
  selectClass: (selectedClass) => set({ selectedClass, bottomTab: "classes" }),
  applyClasses: (batch) => set({ classHistory: extendHistory(get().classHistory, batch, get().names) }),
  resetClasses: () => set({ classHistory: EMPTY_HISTORY, selectedClass: undefined }),
});
