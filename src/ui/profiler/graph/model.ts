import type { GraphChanges, GraphNode } from "../../../protocol/index.ts";

/** What the profiler has revealed so far. A node's index is its id. */
export interface CallGraph {
  /** Ids mean other methods after each. */
  restarts: number;
  nodes: GraphNode[];
  edges: GraphChanges["edges"];
}

export const EMPTY_GRAPH: CallGraph = { restarts: 0, nodes: [], edges: { caller: [], callee: [] } };

export function extendGraph(graph: CallGraph, changes: GraphChanges): CallGraph {
  const before = changes.restart ? EMPTY_GRAPH : graph;
  const nodes = [...before.nodes];
  for (const node of changes.nodes) nodes[node.id] = node;
  const { caller, callee } = before.edges;
  const edges = { caller: caller.concat(changes.edges.caller), callee: callee.concat(changes.edges.callee) };
  return { restarts: graph.restarts + Number(changes.restart), nodes, edges };
}
