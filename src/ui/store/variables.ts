import type { PausedEvent, Value } from "../../protocol/index.ts";
import { withoutPackage } from "../format.ts";
import { CHILDREN_PER_PAGE, changedKeys, loadRows, type Root, rootKey, type VariableRow } from "../variables/tree.ts";
import { whilePaused } from "./stack.ts";
import type { Slice } from "./state.ts";

export interface VariablesSlice {
  /** Those of the selected frame. */
  variables: VariableRow[] | undefined;
  /** The keys of the rows that changed since the last pause. */
  changed: ReadonlySet<string>;
  loadVariables(): Promise<void>;
  toggleVariable(key: string): Promise<void>;
  showMoreChildren(key: string): Promise<void>;
  /** Shows an object from another panel at the top of Variables, until the program moves. */
  inspect(name: string, value: Value): Promise<void>;
  clearVariables(): void;
}

interface Shown {
  pause: PausedEvent | undefined;
  /** Tells a frame from all others that are on a stack at once. */
  frame: string;
  rows: VariableRow[];
}

export const variablesSlice: Slice<VariablesSlice> = ({ set, get }) => {
  const unfolded = new Map<string, number>();
  let inspected: { pause: PausedEvent | undefined; root: Root } | undefined;
  let shown: Shown | undefined;
  let atLastPause: Shown | undefined;
  let latestLoad = 0;

  return {
    variables: undefined,
    changed: new Set(),

    async loadVariables() {
      const { selected, pause, stacks, ask } = get();
      if (!selected) return;
      const { thread, frame } = selected;
      const load = ++latestLoad;
      const rows = await whilePaused(get, async () => {
        const { variables, statics } = await ask("variables", { thread, depth: frame.depth });
        const roots: Root[] = inspected && inspected.pause === pause ? [inspected.root, ...variables] : [...variables];
        if (statics) {
          const value: Value = { kind: "object", type: withoutPackage(frame.className), text: "", children: statics };
          roots.push({ name: "static fields", role: "statics", value });
        }
        return loadRows(roots, unfolded, ask);
      });
      if (!rows || load !== latestLoad) return;

      if (shown?.pause !== pause) atLastPause = shown;
      const height = (stacks.get(thread)?.total ?? 0) - frame.depth;
      shown = { pause, rows, frame: `${thread} ${height} ${frame.className}.${frame.methodName}${frame.descriptor}` };
      set({
        variables: rows,
        changed: atLastPause?.frame === shown.frame ? changedKeys(atLastPause.rows, rows) : new Set(),
      });
    },

    toggleVariable(key) {
      if (!unfolded.delete(key)) unfolded.set(key, CHILDREN_PER_PAGE);
      return get().loadVariables();
    },

    showMoreChildren(key) {
      unfolded.set(key, (unfolded.get(key) ?? CHILDREN_PER_PAGE) * 2);
      return get().loadVariables();
    },

    inspect(name, value) {
      inspected = { pause: get().pause, root: { name, role: "inspected", value } };
      unfolded.set(rootKey(inspected.root), CHILDREN_PER_PAGE);
      return get().loadVariables();
    },

    clearVariables() {
      shown = atLastPause = undefined;
      set({ variables: undefined, changed: new Set() });
    },
  };
};
