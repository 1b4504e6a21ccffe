import type { CompilerBatch } from "../../protocol/index.ts";
import { type CompilerHistory, extendCompilations, NO_COMPILATIONS } from "../compiler/history.ts";
import type { Slice } from "./state.ts";

/** The VM's compiler to WebAssembly. javac has compiler.ts. */
export interface CompilationsSlice {
  compilations: CompilerHistory;
  /** The method whose compiled code is shown: that with this id, and without one its best. */
  selectedCompiled: { method: number; id?: number } | undefined;
  selectCompiled(selected: CompilationsSlice["selectedCompiled"]): void;
  applyCompilations(batch: CompilerBatch): void;
  resetCompilations(): void;
}

export const compilationsSlice: Slice<CompilationsSlice> = ({ set, get }) => ({
  compilations: NO_COMPILATIONS,
  selectedCompiled: undefined,
  selectCompiled: (selectedCompiled) => set({ selectedCompiled }),
  applyCompilations: (batch) => set({ compilations: extendCompilations(get().compilations, batch) }),
  resetCompilations: () => set({ compilations: NO_COMPILATIONS, selectedCompiled: undefined }),
});
