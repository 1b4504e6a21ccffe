import type { PausedEvent, Value } from "../../protocol/index.ts";
import { withoutPackage } from "../format.ts";
import { loadRows, type Root, rootKey, type VariableRow } from "../variables/tree.ts";
import { type Selected, whilePaused } from "./stack.ts";
import type { Slice } from "./state.ts";

export interface VariablesSlice {
  /** Those of the selected frame, after the watches. */
  variables: VariableRow[] | undefined;
  /** Collections, maps and strings list their fields, and not their content. */
  rawView: boolean;
  /** Undefined where the program has moved on. */
  readVariables(selected: Selected): Promise<VariableRow[] | undefined>;
  loadVariables(): Promise<void>;
  toggleVariable(key: string): Promise<void>;
  /** Changes the view of one row or, without a key, of all. */
  toggleRaw(key?: string): Promise<void>;
  /** Shows a value at the top of Variables, until the program moves. */
  inspect(name: string, value: Value): Promise<void>;
}

/** What the pause has to show beside the frame's own variables. */
function pauseRoots(pause: PausedEvent | undefined, selected: Selected): Root[] {
  if (!pause || pause.thread !== selected.thread) return [];
  const { returned, exception } = pause;
  const thrown: Root[] = exception ? [{ name: "thrown", role: "thrown", value: exception }] : [];
  return returned && selected.frame.depth === 0
    ? [...thrown, { name: `${returned.methodName}()`, role: "returned", value: returned.value }]
    : thrown;
}

export const variablesSlice: Slice<VariablesSlice> = ({ set, get }) => {
  const unfolded = new Set<string>();
  /** The rows whose view is not `rawView`'s. */
  const exceptions = new Set<string>();
  let inspected: { pause: PausedEvent | undefined; root: Root } | undefined;
  let latestLoad = 0;

  return {
    variables: undefined,
    rawView: false,

    readVariables(selected) {
      const { pause, rawView, ask } = get();
      const { thread, frame } = selected;
      return whilePaused(get, async () => {
        const [{ variables, statics }, watches] = await Promise.all([
          ask("variables", { thread, depth: frame.depth }),
          get().watchRoots(selected),
        ]);
        const roots: Root[] = [
          ...(inspected && inspected.pause === pause ? [inspected.root] : []),
          ...pauseRoots(pause, selected),
          ...watches,
          ...variables,
        ];
        if (statics) {
          const value: Value = { kind: "object", type: withoutPackage(frame.className), text: "", children: statics };
          roots.push({ name: "static fields", role: "statics", value });
        }
        return loadRows(roots, { unfolded, isRaw: (key) => rawView !== exceptions.has(key) }, ask);
      });
    },

    async loadVariables() {
      const load = ++latestLoad;
      await get().pauseShown();
      const { selected } = get();
      const variables = selected && (await get().readVariables(selected));
      if (variables && load === latestLoad && selected === get().selected) set({ variables });
    },

    toggleVariable(key) {
      if (!unfolded.delete(key)) unfolded.add(key);
      return get().loadVariables();
    },

    toggleRaw(key) {
      if (key === undefined) {
        exceptions.clear();
        set({ rawView: !get().rawView });
      } else {
        if (!exceptions.delete(key)) exceptions.add(key);
        unfolded.add(key);
      }
      return get().loadVariables();
    },

    inspect(name, value) {
      inspected = { pause: get().pause, root: { name, role: "inspected", value } };
      unfolded.add(rootKey(inspected.root));
      set({ presenting: false, enlarged: false });
      return get().loadVariables();
    },
  };
};
