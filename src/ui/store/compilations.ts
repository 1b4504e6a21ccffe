import type { CompilerBatch, MethodAction, MethodControls } from "../../protocol/index.ts";
import { type CompilerHistory, extendCompilations, NO_COMPILATIONS } from "../compiler/history.ts";
import type { Slice } from "./state.ts";

/** The VM's compiler to WebAssembly. javac has compiler.ts. */
export interface CompilationsSlice {
  compilations: CompilerHistory;
  /** The method whose compiled code is shown: that with this id, and without one its best. */
  selectedCompiled: { method: number; id?: number } | undefined;
  /** As the VM last gave them. */
  methodControls: (MethodControls & { method: number }) | undefined;
  /** Without an action, it only reads the method's controls. */
  controlMethod(method: number, action?: MethodAction): Promise<MethodControls>;
  selectCompiled(selected: CompilationsSlice["selectedCompiled"]): void;
  applyCompilations(batch: CompilerBatch): void;
  resetCompilations(): void;
}

export const compilationsSlice: Slice<CompilationsSlice> = ({ set, get }) => ({
  compilations: NO_COMPILATIONS,
  selectedCompiled: undefined,
  methodControls: undefined,
  async controlMethod(method, action) {
    const { ask, names } = get();
    const controls = await ask("controlMethod", { class: names.methods.get(method)?.class ?? -1, method, action });
    set({ methodControls: { ...controls, method } });
    // New code is shown in place of any older that was chosen.
    if (action?.kind === "compile") set({ selectedCompiled: { method } });
    return controls;
  },
  selectCompiled: (selectedCompiled) => set({ selectedCompiled }),
  applyCompilations: (batch) => set({ compilations: extendCompilations(get().compilations, batch) }),
  resetCompilations: () =>
    set({ compilations: NO_COMPILATIONS, selectedCompiled: undefined, methodControls: undefined }),
});
