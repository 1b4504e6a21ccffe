import { group, sum } from "d3-array";
import type { Row } from "../components/row-navigation.ts";
import type { TreeFrame } from "./methods.ts";
import { childrenOf, type Tree } from "./tree.ts";

/** A node of a tree that is made only as far as it is unfolded: a deep recursion, inverted, has quadratic size. */
export interface Branch {
  key: string;
  frame: TreeFrame;
  calls: number;
  self: number;
  /** What its share is taken from, and its siblings are sorted by. */
  weight: number;
  children?: () => Branch[];
}

type Matcher = (frame: TreeFrame) => boolean;

/** With a search, only the paths that lead to what it finds. */
export function callTree(tree: Tree, matches?: Matcher): Branch[] {
  const kept = tree.frame.map(matches ?? (() => true));
  for (let node = kept.length - 1; node > 0; node--) kept[tree.parent[node]] ||= kept[node];
  const keptUnder = (node: number): number[] => childrenOf(tree, node).filter((child) => kept[child]);
  const level = (parent: number): Branch[] =>
    keptUnder(parent).map((node) => ({
      key: `${tree.key[node]}`,
      frame: tree.frame[node],
      calls: tree.calls[node],
      self: tree.self[node],
      weight: tree.total[node],
      children: keptUnder(node).length > 0 ? () => level(node) : undefined,
    }));
  return level(0);
}

/** Each method with its own cost, and under it the callers, each with the part of that cost and calls that it led to. */
export function invertedTree(tree: Tree, matches: Matcher = () => true): Branch[] {
  function level(paths: { start: number; at: number }[], prefix: string): Branch[] {
    return Array.from(
      group(paths, ({ at }) => tree.frame[at]),
      ([frame, own]) => {
        const key = `${prefix}\n${frame.key}`;
        const self = sum(own, ({ start }) => tree.self[start]);
        const called = own.filter(({ at }) => tree.parent[at] > 0);
        const callers = (): Branch[] =>
          level(
            called.map(({ start, at }) => ({ start, at: tree.parent[at] })),
            key,
          );
        const calls = sum(own, ({ start }) => tree.calls[start]);
        return { key, frame, calls, self, weight: self, children: called.length > 0 ? callers : undefined };
      },
    );
  }
  const starts = [...tree.frame.keys()].filter(
    (node) => (tree.frame[node].method || tree.self[node] > 0) && matches(tree.frame[node]),
  );
  return level(
    starts.map((start) => ({ start, at: start })),
    "",
  );
}

export interface BranchRow extends Branch, Row {
  level: number;
}

/** The rows that show, heaviest first among siblings. */
export function rowsOf(top: Branch[], isOpen: (branch: Branch, level: number) => boolean): BranchRow[] {
  const rows: BranchRow[] = [];
  const waiting: BranchRow[] = [];
  function wait(branches: Branch[], level: number): void {
    for (const branch of branches.sort((a, b) => b.weight - a.weight).reverse()) waiting.push({ ...branch, level });
  }
  wait([...top], 1);
  for (let row = waiting.pop(); row; row = waiting.pop()) {
    rows.push(row);
    if (!row.children) continue;
    row.expanded = isOpen(row, row.level);
    if (row.expanded) wait(row.children(), row.level + 1);
  }
  return rows;
}
