import type { Children, Queries, Value, Variable } from "../../protocol/index.ts";
import type { Ask } from "../workers/program.ts";

/** The most children that one row lists. A longer run is cut into ranges, and those into ranges again. */
const PAGE = 100;

export interface Root extends Omit<Variable, "role" | "value" | "key"> {
  /** `statics` heads the static fields of the frame's class; `inspected` is a result, or came from another panel. */
  role: Variable["role"] | "statics" | "inspected" | "watch" | "returned" | "thrown";
  /** A watch may have none. */
  value?: Value | undefined;
  /** Stands in for a watch's value. */
  note?: string | undefined;
}

export type Target = Queries["setVariable"]["params"]["target"];

interface TreeRow {
  key: string;
  level: number;
  expanded: boolean | undefined;
}

export type ValueRow = Root &
  TreeRow & { kind: "variable"; raw: boolean; target: Target; entryKey?: Value | undefined };
export type VariableRow = ValueRow | (TreeRow & { kind: "range"; first: number; last: number });

/** Keys are made of names, so they hold from pause to pause. */
export interface TreeView {
  unfolded: ReadonlySet<string>;
  isRaw(key: string): boolean;
}

export const rootKey = ({ role, name }: Pick<Root, "role" | "name">): string => `${role}:${name}`;

/** Cuts the indices from `start` up to `end` at round numbers, into at most a page of ranges. */
export function ranges(start: number, end: number): [start: number, end: number][] {
  let size = PAGE;
  while (end - start > size * PAGE) size *= PAGE;
  const cut: [number, number][] = [];
  for (let from = start; from < end; from = cut[cut.length - 1][1]) {
    cut.push([from, Math.min((Math.floor(from / size) + 1) * size, end)]);
  }
  return cut;
}

/** The rows of the tree from top to bottom, with the children of all that is unfolded. */
export async function loadRows(roots: Root[], { unfolded, isRaw }: TreeView, ask: Ask): Promise<VariableRow[]> {
  type Parent = Children & { key: string; raw: boolean };

  async function rowsOf(
    variable: Root & Pick<Variable, "key">,
    key: string,
    level: number,
    target: Target,
  ): Promise<VariableRow[]> {
    const raw = variable.value?.rawChildren !== undefined && isRaw(key);
    const children = raw ? variable.value?.rawChildren : variable.value?.children;
    const expanded = children?.count ? unfolded.has(key) : undefined;
    const row: VariableRow = {
      ...variable,
      kind: "variable",
      entryKey: variable.key,
      key,
      level,
      expanded,
      raw,
      target,
    };
    if (!expanded || !children) return [row];
    const parent = { ...children, key, raw };
    const parts = [
      page(parent, 0, Math.min(PAGE, children.count), level + 1),
      rangeRows(parent, PAGE, children.count, level + 1),
    ];
    return [row, ...(await Promise.all(parts)).flat()];
  }

  async function page({ ref, key, raw }: Parent, start: number, end: number, level: number): Promise<VariableRow[]> {
    const { variables } = await ask("children", { ref, start, count: end - start, raw });
    const below = variables.map((child, i) =>
      rowsOf(child, `${key}/${start + i}:${child.name}`, level, { ref, index: start + i, raw }),
    );
    return (await Promise.all(below)).flat();
  }

  async function rangeRows(parent: Parent, start: number, end: number, level: number): Promise<VariableRow[]> {
    const parts = ranges(start, end).map(async ([from, to]): Promise<VariableRow[]> => {
      const key = `${parent.key}/${level}@${from}`;
      const row: VariableRow = { kind: "range", key, level, expanded: unfolded.has(key), first: from, last: to - 1 };
      return row.expanded
        ? [row, ...(await (to - from > PAGE ? rangeRows : page)(parent, from, to, level + 1))]
        : [row];
    });
    return (await Promise.all(parts)).flat();
  }

  return (await Promise.all(roots.map((root) => rowsOf(root, rootKey(root), 1, { name: root.name })))).flat();
}
