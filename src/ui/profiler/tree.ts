import { sum } from "d3-array";
import type { Profile } from "../../protocol/index.ts";
import { frameOf, type TreeFrame } from "./methods.ts";
import type { Metric } from "./metric.ts";

export interface Shape {
  /** A call to a method that is already on the path is drawn as that earlier call. */
  foldRecursion: boolean;
  mergeThreads: boolean;
}

/**
 * A profile's tree as it is drawn, in one metric: columns in which a parent comes before its children. Node 0 is the
 * whole profile. Nothing here recurses, as a tree may be as deep as Java's stack.
 */
export interface Tree {
  frame: TreeFrame[];
  parent: number[];
  depth: number[];
  /** A hash of the path, so it names the same node in later results and in other profiles. */
  key: number[];
  calls: number[];
  self: number[];
  total: number[];
  /** -1 for none. */
  firstChild: Int32Array;
  nextSibling: Int32Array;
}

export function treeOf(profile: Profile, metric: Metric, { foldRecursion, mergeThreads }: Shape): Tree {
  const all: TreeFrame = { key: "", label: "All threads" };
  const tree = { frame: [all], parent: [-1], depth: [0], key: [0], calls: [0], self: [0] };
  const frames = new Map<number, TreeFrame & { hash: number }>();
  const byKey = new Map<number, number>();

  function frameAt(index: number): TreeFrame & { hash: number } {
    let frame = frames.get(index);
    if (!frame) {
      const named = frameOf(profile, index);
      frame = { ...named, hash: [...named.key].reduce((hash, letter) => mix(hash, letter.charCodeAt(0)), 0) };
      frames.set(index, frame);
    }
    return frame;
  }

  function callOf(frame: TreeFrame & { hash: number }, parent: number): number {
    if (foldRecursion) for (let at = parent; at > 0; at = tree.parent[at]) if (tree.frame[at] === frame) return at;
    const key = mix(tree.key[parent], frame.hash);
    const known = byKey.get(key);
    if (known !== undefined) return known;
    byKey.set(key, tree.key.length);
    tree.frame.push(frame);
    tree.parent.push(parent);
    tree.depth.push(tree.depth[parent] + 1);
    tree.calls.push(0);
    tree.self.push(0);
    return tree.key.push(key) - 1;
  }

  const { parent, frame, calls, [metric.self]: self } = profile.tree;
  const drawnAs = new Int32Array(parent.length);
  parent.forEach((above, node) => {
    const at = above < 0 && mergeThreads ? 0 : callOf(frameAt(frame[node]), above < 0 ? 0 : drawnAs[above]);
    drawnAs[node] = at;
    tree.calls[at] += calls[node];
    tree.self[at] += self[node];
  });

  const total = [...tree.self];
  const firstChild = new Int32Array(total.length).fill(-1);
  const nextSibling = firstChild.slice();
  for (let node = total.length - 1; node > 0; node--) {
    const above = tree.parent[node];
    total[above] += total[node];
    nextSibling[node] = firstChild[above];
    firstChild[above] = node;
  }
  return { ...tree, total, firstChild, nextSibling };
}

/** A 53-bit hash of two such. */
function mix(a: number, b: number): number {
  let low = Math.imul(a, 0x9e3779b1) ^ Math.imul(b, 0x85ebca6b) ^ 1;
  let high = Math.imul(a / 2 ** 32, 0xc2b2ae35) + Math.imul(b / 2 ** 32, 0x27d4eb2f);
  high ^= Math.imul(low ^ (low >>> 15), 0x2c1b3c6d);
  low ^= Math.imul(high ^ (high >>> 13), 0x297a2d39);
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

export function childrenOf({ firstChild, nextSibling }: Tree, node: number): number[] {
  const children: number[] = [];
  for (let child = firstChild[node]; child >= 0; child = nextSibling[child]) children.push(child);
  return children;
}

export function wholeCost({ tree }: Profile, metric: Metric): number {
  return sum(tree[metric.self]);
}

export interface Neighbour {
  frame: TreeFrame;
  calls: number;
  total: number;
}

/** Who calls `methods[method]` and whom it calls, costliest first. A call that recurs within itself counts once. */
export function neighboursOf(
  profile: Profile,
  method: number,
  metric: Metric,
): Record<"callers" | "callees", Neighbour[]> {
  const { parent, frame, calls, [metric.total]: total } = profile.tree;
  const end = parent.map((_, node) => node + 1);
  for (let node = end.length - 1; node > 0; node--) {
    if (parent[node] >= 0) end[parent[node]] = Math.max(end[parent[node]], end[node]);
  }

  function gather(otherOf: (caller: number, callee: number) => number | undefined): Neighbour[] {
    const found = new Map<number, Neighbour & { countedTo: number }>();
    parent.forEach((above, node) => {
      const other = above < 0 ? undefined : otherOf(frame[above], frame[node]);
      if (other === undefined) return;
      const entry = found.get(other) ?? { frame: frameOf(profile, other), calls: 0, total: 0, countedTo: 0 };
      found.set(other, entry);
      entry.calls += calls[node];
      if (node < entry.countedTo) return;
      entry.total += total[node];
      entry.countedTo = end[node];
    });
    return [...found.values()].sort((a, b) => b.total - a.total);
  }
  return {
    callers: gather((caller, callee) => (callee === method ? caller : undefined)),
    callees: gather((caller, callee) => (caller === method ? callee : undefined)),
  };
}
