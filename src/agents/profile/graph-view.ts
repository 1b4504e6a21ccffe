import { binaryName } from "../../classfile/descriptors.ts";
import type { GraphChanges, GraphNode, MethodName } from "../../protocol/index.ts";
import type { JavaMethod } from "../api/index.ts";
import type { Call } from "./bodies.ts";

export function nameOf({ declaringClass, name, descriptor }: JavaMethod): MethodName {
  return { class: declaringClass.name, method: name, descriptor };
}

export function keyOf(name: MethodName): string {
  return `${name.class}.${name.method}${name.descriptor}`;
}

function nameOfCall({ className, name, descriptor }: Call): MethodName {
  return { class: binaryName(className), method: name, descriptor };
}

const MOST_NODES = 2 ** 24;

/** The call graph as the page sees it: a node for each name, and what has changed since the page last heard. */
export class GraphView {
  private readonly nodes = new Map<string, GraphNode>();
  private readonly ofMethods = new Map<JavaMethod, GraphNode>();
  /** By the id of their node. */
  private readonly methods = new Map<number, JavaMethod>();
  private readonly known = new Set<number>();
  private changed = new Set<GraphNode>();
  private edges: GraphChanges["edges"] = { caller: [], callee: [] };
  private restart = true;

  methodOf(node: number): JavaMethod | undefined {
    return this.methods.get(node);
  }

  describe(method: JavaMethod, { role, state, reason }: Pick<GraphNode, "role" | "state" | "reason">): void {
    const node = this.nodeOf(method);
    if (node.role === role && node.state === state && node.reason === reason) return;
    this.changed.add(Object.assign(node, { role, state, reason }));
  }

  connect(caller: JavaMethod, callee: JavaMethod): void {
    this.addEdge(this.nodeOf(caller), this.nodeOf(callee));
  }

  /** For a call into a class that is not loaded. */
  expect(caller: JavaMethod, call: Call): void {
    this.addEdge(this.nodeOf(caller), this.named(nameOfCall(call)));
  }

  /** The class of a call has loaded. If it declares the method, that has taken the placeholder's node by now. */
  arrived(call: Call, resolved: JavaMethod | undefined): void {
    const node = this.nodes.get(keyOf(nameOfCall(call)));
    if (node?.state !== "placeholder") return;
    const reason =
      resolved === undefined ? "not found" : resolved.declaringClass.name === node.class ? "excluded" : "inherited";
    this.changed.add(Object.assign(node, { state: "skipped", reason } satisfies Partial<GraphNode>));
  }

  take(): GraphChanges | undefined {
    const { restart, changed, edges } = this;
    if (!restart && changed.size === 0 && edges.caller.length === 0) return undefined;
    this.restart = false;
    this.changed = new Set();
    this.edges = { caller: [], callee: [] };
    return { restart, nodes: Array.from(changed, (node) => ({ ...node })), edges };
  }

  private nodeOf(method: JavaMethod): GraphNode {
    let node = this.ofMethods.get(method);
    if (node === undefined) {
      node = this.named(nameOf(method));
      this.ofMethods.set(method, node);
      if (!method.isObsolete) this.methods.set(node.id, method);
    }
    return node;
  }

  private named(name: MethodName): GraphNode {
    let node = this.nodes.get(keyOf(name));
    if (node === undefined) {
      node = { id: this.nodes.size, ...name, role: "method", state: "placeholder" };
      this.nodes.set(keyOf(name), node);
      this.changed.add(node);
    }
    return node;
  }

  private addEdge(caller: GraphNode, callee: GraphNode): void {
    const key = caller.id * MOST_NODES + callee.id;
    if (this.known.has(key)) return;
    this.known.add(key);
    this.edges.caller.push(caller.id);
    this.edges.callee.push(callee.id);
  }
}
