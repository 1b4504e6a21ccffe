import type { Value, Variable } from "../../protocol/index.ts";
import type { Ask } from "../workers/program.ts";

export const CHILDREN_PER_PAGE = 100;

export interface Root {
  name: string;
  /** `statics` heads the static fields of the frame's class; `inspected` came from a link in another panel. */
  role: Variable["role"] | "statics" | "inspected";
  value: Value;
}

export type VariableRow =
  | (Root & { kind: "variable"; key: string; level: number; expanded: boolean | undefined })
  | { kind: "more"; key: string; level: number; parent: string; remaining: number };

/** By a row's key, how many of its children are shown. Keys are made of names, so they hold from pause to pause. */
export type Unfolded = ReadonlyMap<string, number>;

export const rootKey = ({ role, name }: Pick<Root, "role" | "name">): string => `${role}:${name}`;

/** The rows of the tree from top to bottom, with the children of all that is unfolded. */
export async function loadRows(roots: Root[], unfolded: Unfolded, ask: Ask): Promise<VariableRow[]> {
  async function rowsOf(variable: Root, key: string, level: number): Promise<VariableRow[]> {
    const { children } = variable.value;
    const count = unfolded.get(key);
    const expanded = children?.count ? count !== undefined : undefined;
    const row: VariableRow = { ...variable, kind: "variable", key, level, expanded };
    if (!expanded || !children || count === undefined) return [row];

    const { variables, total } = await ask("children", { ref: children.ref, start: 0, count });
    const below = await Promise.all(variables.map((child, i) => rowsOf(child, `${key}/${i}:${child.name}`, level + 1)));
    const remaining = total - variables.length;
    const more: VariableRow = { kind: "more", key: `${key}/more`, level: level + 1, parent: key, remaining };
    return [row, ...below.flat(), ...(remaining > 0 ? [more] : [])];
  }
  return (await Promise.all(roots.map((root) => rowsOf(root, rootKey(root), 1)))).flat();
}

/** The keys of the values that differ from those of an earlier pause in the same frame. */
export function changedKeys(before: VariableRow[], now: VariableRow[]): Set<string> {
  const old = new Map(before.map((row) => [row.key, row]));
  const changed = now.filter((row) => {
    const earlier = old.get(row.key);
    if (row.kind !== "variable") return false;
    if (earlier?.kind !== "variable") return row.role === "local";
    return earlier.value.text !== row.value.text || earlier.value.objectId !== row.value.objectId;
  });
  return new Set(changed.map(({ key }) => key));
}
