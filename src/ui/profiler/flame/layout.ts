import { greatest } from "d3-array";
import { childrenOf, type Tree } from "../tree.ts";

/** Where each node begins, in the metric's unit. Its callees follow one another from there. */
export function offsetsOf({ parent, total }: Tree): Float64Array {
  const offsets = new Float64Array(total.length);
  const used = new Float64Array(total.length);
  for (let node = 1; node < total.length; node++) {
    offsets[node] = offsets[parent[node]] + used[parent[node]];
    used[parent[node]] += total[node];
  }
  return offsets;
}

/** The node at a place in the graph, or -1. One that is narrower than `slack` is hit as if it were that wide. */
export function nodeAt(tree: Tree, offsets: Float64Array, depth: number, offset: number, slack: number): number {
  return tree.depth.findLastIndex(
    (own, node) =>
      own === depth &&
      tree.total[node] > 0 &&
      offset >= offsets[node] &&
      offset <= offsets[node] + Math.max(tree.total[node], slack),
  );
}

/** Where a key moves the selection, or undefined for a key that does not. Down and End follow the costliest callee. */
export function move(tree: Tree, node: number, key: string): number | undefined {
  const costliest = (of: number): number | undefined => greatest(childrenOf(tree, of), (child) => tree.total[child]);
  const siblings = node === 0 ? [0] : childrenOf(tree, tree.parent[node]);
  switch (key) {
    case "ArrowUp":
      return Math.max(tree.parent[node], 0);
    case "ArrowDown":
      return costliest(node) ?? node;
    case "ArrowLeft":
      return siblings[siblings.indexOf(node) - 1] ?? node;
    case "ArrowRight":
      return siblings[siblings.indexOf(node) + 1] ?? node;
    case "Home":
      return 0;
    case "End": {
      let last = node;
      for (let next = costliest(node); next !== undefined; next = costliest(next)) last = next;
      return last;
    }
    default:
      return undefined;
  }
}
