import type { GraphNode } from "../../../protocol/index.ts";
import { withoutPackage } from "../../format.ts";
import { shortName } from "../methods.ts";
import type { Link } from "./layout.ts";
import type { CallGraph } from "./model.ts";

export type Level = "method" | "class" | "package";

/** About as many boxes as can be taken in. */
const READABLE = 80;

/** A method, or all those of a folded class or package. */
export interface Box {
  key: string;
  level: Level;
  label: string;
  members: GraphNode[];
}

export interface FoldedGraph {
  boxes: Box[];
  /** Between boxes, by index. */
  links: Link[];
}

/** The keys of the boxes that a method folds into. A nested class goes with the class around it. */
export function groupsOf(node: GraphNode): Record<"class" | "package", string> {
  const start = node.class.lastIndexOf(".") + 1;
  const nested = node.class.indexOf("$", start + 1);
  return { class: nested < 0 ? node.class : node.class.slice(0, nested), package: `${node.class.slice(0, start)}*` };
}

/** The finest level at which the graph can be read. */
export function readableLevel({ nodes }: CallGraph): Level {
  if (nodes.length <= READABLE) return "method";
  const count = (level: "class" | "package"): number => new Set(nodes.map((node) => groupsOf(node)[level])).size;
  return count("class") <= READABLE || count("package") === 1 ? "class" : "package";
}

/** `open` holds the classes and packages that the user has unfolded or folded. Roots and markers always stand alone. */
export function foldGraph({ nodes, edges }: CallGraph, level: Level, open: ReadonlyMap<string, boolean>): FoldedGraph {
  function foldOf(node: GraphNode): Omit<Box, "members"> {
    const groups = groupsOf(node);
    if (node.role === "method" && !(open.get(groups.package) ?? level !== "package")) {
      return { key: groups.package, level: "package", label: groups.package.slice(0, -2) || "(default package)" };
    }
    if (node.role === "method" && !(open.get(groups.class) ?? level === "method")) {
      return { key: groups.class, level: "class", label: withoutPackage(groups.class) };
    }
    return { key: `${node.id}`, level: "method", label: shortName(node) };
  }

  const boxes: Box[] = [];
  const indices = new Map<string, number>();
  const boxOf = nodes.map((node) => {
    const fold = foldOf(node);
    const index = indices.get(fold.key) ?? boxes.push({ ...fold, members: [] }) - 1;
    indices.set(fold.key, index);
    boxes[index].members.push(node);
    return index;
  });

  const links = new Map<number, Link>();
  edges.caller.forEach((caller, edge) => {
    const [from, to] = [boxOf[caller], boxOf[edges.callee[edge]]];
    if (from !== to || boxes[from].level === "method") links.set(from * boxes.length + to, { from, to });
  });
  return { boxes, links: [...links.values()] };
}

/** One box with its callers and callees. `starts` are the boxes that come first. */
export function around({ boxes, links }: FoldedGraph, centre: number): FoldedGraph & { starts: number[] } {
  const own = links.filter(({ from, to }) => from === centre || to === centre);
  const kept = [...new Set([centre, ...own.flatMap(({ from, to }) => [from, to])])];
  const indices = new Map(kept.map((box, index) => [box, index]));
  const near = own.map(({ from, to }) => ({ from: indices.get(from) ?? 0, to: indices.get(to) ?? 0 }));
  const callers = near.map(({ from }) => from).filter((from) => from !== 0);
  return { boxes: kept.map((box) => boxes[box]), links: near, starts: callers.length > 0 ? callers : [0] };
}
