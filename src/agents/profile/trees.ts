// Calling-context trees as columns. One that the VM recorded may have millions of nodes, so nothing here recurses.

import type { CallTree, Costs } from "../../protocol/index.ts";
import type { RecordedTree } from "../api/index.ts";

/** As a `CallTree`, but in any order that has a parent before its children. */
export type Tree = { readonly [Column in keyof CallTree]: ArrayLike<number> };

export const COSTS = ["calls", "selfNs", "totalNs", "selfTicks", "totalTicks"] as const satisfies (keyof Costs)[];

/** A subtree with this share of all time is kept, however few its ticks: it may be a long wait. */
const NOTABLE_SHARE = 0.01;
const SIZES_PER_DOUBLING = 8;

export function emptyTree(): CallTree {
  return { parent: [], frame: [], calls: [], selfNs: [], totalNs: [], selfTicks: [], totalTicks: [] };
}

function addNode(tree: CallTree, parent: number, frame: number): number {
  tree.calls.push(0);
  tree.selfNs.push(0);
  tree.totalNs.push(0);
  tree.selfTicks.push(0);
  tree.totalTicks.push(0);
  tree.frame.push(frame);
  return tree.parent.push(parent) - 1;
}

function addCosts(to: CallTree, toNode: number, from: Tree, fromNode: number): void {
  to.calls[toNode] += from.calls[fromNode];
  to.selfNs[toNode] += from.selfNs[fromNode];
  to.totalNs[toNode] += from.totalNs[fromNode];
  to.selfTicks[toNode] += from.selfTicks[fromNode];
  to.totalTicks[toNode] += from.totalTicks[fromNode];
}

/** Completes the VM's columns, in place. What a thread did under no root is left out. */
export function completed(recorded: RecordedTree, frame: Int32Array): Tree {
  const { parent, calls, selfNs, totalTicks } = recorded;
  const [totalNs, selfTicks] = [selfNs.slice(), totalTicks.slice()];
  for (let node = parent.length - 1; node >= 0; node--) {
    const above = parent[node];
    if (above >= 0) {
      totalNs[above] += totalNs[node];
      selfTicks[above] -= totalTicks[node];
    } else {
      totalNs[node] -= selfNs[node];
      totalTicks[node] -= selfTicks[node];
      selfNs[node] = selfTicks[node] = 0;
    }
  }
  return { parent, frame, calls, selfNs, totalNs, selfTicks, totalTicks };
}

/** Visits the nodes in preorder, and again when their subtrees end. */
export function walk({ parent }: Tree, enter: (node: number) => void, leave: (node: number) => void): void {
  const { length } = parent;
  // The first child of node -1, which is the first thread, is in the last place.
  const firstChild = new Int32Array(length + 1).fill(-1);
  const nextSibling = new Int32Array(length);
  for (let node = length - 1; node >= 0; node--) {
    const above = parent[node] < 0 ? length : parent[node];
    nextSibling[node] = firstChild[above];
    firstChild[above] = node;
  }
  for (let node = firstChild[length]; node >= 0; ) {
    enter(node);
    let next = firstChild[node];
    for (; next < 0 && node >= 0; node = parent[node]) {
      leave(node);
      next = nextSibling[node];
    }
    node = next;
  }
}

/** Adds to a row of `COSTS` for each method. A recursive call's total is part of the outer call's already. */
export function sumByMethod(tree: Tree, sums: Float64Array): void {
  const { frame, calls, selfNs, totalNs, selfTicks, totalTicks } = tree;
  const active = new Int32Array(sums.length / COSTS.length);
  const enter = (node: number): void => {
    if (frame[node] < 0) return;
    const row = frame[node] * COSTS.length;
    sums[row] += calls[node];
    sums[row + 1] += selfNs[node];
    sums[row + 3] += selfTicks[node];
    if (active[frame[node]]++ > 0) return;
    sums[row + 2] += totalNs[node];
    sums[row + 4] += totalTicks[node];
  };
  walk(tree, enter, (node) => {
    if (frame[node] >= 0) active[frame[node]]--;
  });
}

/** The fewest ticks with which a node is among the `limit` largest, roughly. */
function threshold(totalTicks: ArrayLike<number>, limit: number): number {
  const counts = new Int32Array(64 * SIZES_PER_DOUBLING);
  for (let node = 0; node < totalTicks.length; node++)
    counts[Math.floor(Math.log2(totalTicks[node] + 1) * SIZES_PER_DOUBLING)]++;
  let size = counts.length - 1;
  for (let kept = 0; kept + counts[size] <= limit; size--) kept += counts[size];
  return 2 ** ((size + 1) / SIZES_PER_DOUBLING) - 1;
}

/** Keeps about `limit` nodes. A parent's other children become one node of the frame `rest`. */
export function pruned(tree: Tree, limit: number, rest: number): Tree {
  const { parent, totalTicks, totalNs } = tree;
  if (parent.length <= limit) return tree;
  const fewestTicks = threshold(totalTicks, limit);
  let notableNs = 1;
  for (let node = 0; node < parent.length; node++) if (parent[node] < 0) notableNs += totalNs[node] * NOTABLE_SHARE;
  const result = emptyTree();
  const places = new Int32Array(parent.length).fill(-1);
  const rests = new Map<number, number>();
  for (let node = 0; node < parent.length; node++) {
    const above = parent[node] < 0 ? -1 : places[parent[node]];
    if (above < 0 && parent[node] >= 0) continue;
    if (totalTicks[node] >= fewestTicks || (totalNs[node] >= notableNs && result.parent.length < limit * 2)) {
      places[node] = addNode(result, above, tree.frame[node]);
      addCosts(result, places[node], tree, node);
      continue;
    }
    const place = rests.get(above) ?? addNode(result, above, rest);
    rests.set(above, place);
    result.calls[place] += tree.calls[node];
    result.selfNs[place] = result.totalNs[place] += totalNs[node];
    result.selfTicks[place] = result.totalTicks[place] += totalTicks[node];
  }
  return result;
}

/** One tree in preorder, in which no two siblings have the same frame. Siblings keep their order. */
export function merged(...trees: Tree[]): CallTree {
  const sum = emptyTree();
  const children = new Map<number, number>();
  for (const tree of trees) {
    const places = new Int32Array(tree.parent.length);
    for (let node = 0; node < places.length; node++) {
      const above = tree.parent[node] < 0 ? -1 : places[tree.parent[node]];
      const key = above * 2 ** 32 + (tree.frame[node] >>> 0);
      places[node] = children.get(key) ?? addNode(sum, above, tree.frame[node]);
      children.set(key, places[node]);
      addCosts(sum, places[node], tree, node);
    }
  }
  const result = emptyTree();
  const open = [-1];
  const enter = (node: number): void => {
    open.push(addNode(result, open[open.length - 1], sum.frame[node]));
    addCosts(result, open[open.length - 1], sum, node);
  };
  walk(sum, enter, () => open.pop());
  return result;
}
