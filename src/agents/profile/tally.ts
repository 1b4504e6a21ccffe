import type { Costs, MarkerResult, Profile, ProfileLabel, ProfileMethod } from "../../protocol/index.ts";
import type { Environment, JavaMethod, JavaThread, RecordedTree } from "../api/index.ts";
import { keyOf, nameOf } from "./graph-view.ts";
import { isJdkClass } from "./selection.ts";
import { COSTS, completed, emptyTree, merged, pruned, sumByMethod, type Tree, walk } from "./trees.ts";

/** What a page can draw, and a file of stacks hold. The methods' rows are exact whatever is cut. */
const MOST_NODES = 20_000;

interface Row {
  readonly method: JavaMethod;
  isMarker: boolean;
  facts?: Omit<ProfileMethod, keyof Costs> | undefined;
}

/** Virtual threads are often one to a task, so those without a name share a tree. */
function treeNameOf({ name, isVirtual }: JavaThread): string {
  return isVirtual && name.startsWith("VirtualThread[#") ? "Virtual threads" : name;
}

/** Turns what the VM recorded into results, and carries them over when the VM's tree is full. */
export class Tally {
  private readonly env: Environment;
  private readonly rows: Row[] = [];
  private readonly rowsByName = new Map<string, number>();
  /** By method id. Probes of earlier settings, in a frame that could not leave their code, count for `rest`. */
  private readonly rowOf: number[] = [];
  private readonly labels: ProfileLabel[] = [];
  private readonly labelsByName = new Map<string, number>();
  private readonly rest = this.label("rest", "(smaller calls)");
  private carried: { tree: Tree; sums: Float64Array } = { tree: emptyTree(), sums: new Float64Array() };

  constructor(env: Environment) {
    this.env = env;
  }

  /** For a method that may get a node. */
  register(method: JavaMethod, isMarker: boolean): void {
    const key = keyOf(nameOf(method));
    const row = this.rowsByName.get(key) ?? this.rows.push({ method, isMarker }) - 1;
    this.rowsByName.set(key, row);
    // Its lines may have moved.
    this.rows[row].facts = undefined;
    while (this.rowOf.length <= method.id) this.rowOf.push(this.rest);
    this.rowOf[method.id] = row;
  }

  methodWithId(id: number): JavaMethod | undefined {
    return this.rows[this.rowOf[id]]?.method;
  }

  /** Its frame, which is negative. */
  label(kind: ProfileLabel["kind"], name: string): number {
    const key = `${kind} ${name}`;
    const index = this.labelsByName.get(key) ?? this.labels.push({ kind, name }) - 1;
    this.labelsByName.set(key, index);
    return ~index;
  }

  /** The VM's tree is about to be cleared. */
  carry(recorded: RecordedTree): void {
    this.carried = this.sum(recorded);
  }

  reset(): void {
    this.carried = { tree: emptyTree(), sums: new Float64Array() };
  }

  results(recorded: RecordedTree): Pick<Profile, "methods" | "labels" | "tree" | "markers"> {
    const { tree: whole, sums } = this.sum(recorded);
    const tree = merged(whole);
    const inTree = new Set(tree.frame);
    const methods: ProfileMethod[] = [];
    const labels: ProfileLabel[] = [];
    const markers = new Map<number, MarkerResult>();
    // Only what has been called or sampled is listed, so the frames get new numbers.
    const frames = new Map<number, number>();
    this.rows.forEach((row, index) => {
      const [calls, selfNs, totalNs, selfTicks, totalTicks] = sums.subarray(index * COSTS.length);
      if (calls + totalNs + totalTicks === 0 && !inTree.has(index)) return;
      row.facts ??= this.factsOf(row.method);
      const method = methods.push({ ...row.facts, calls, selfNs, totalNs, selfTicks, totalTicks }) - 1;
      frames.set(index, method);
      const name = `${row.facts.class}.${row.facts.method}`;
      if (row.isMarker) markers.set(method, { name, method, calls, totalNs, totalTicks, nodes: [] });
    });
    for (const frame of inTree) if (frame < 0) frames.set(frame, ~(labels.push(this.labels[~frame]) - 1));
    tree.frame = tree.frame.map((frame) => frames.get(frame) as number);
    const depths = new Int32Array(methods.length);
    const enter = (node: number): void => {
      if (depths[tree.frame[node]]++ === 0) markers.get(tree.frame[node])?.nodes.push(node);
    };
    if (markers.size > 0) walk(tree, enter, (node) => depths[tree.frame[node]]--);
    return { methods, labels, tree, markers: [...markers.values()] };
  }

  private sum(recorded: RecordedTree): Tally["carried"] {
    const { parent, id, threads } = recorded;
    const { rowOf, rest, carried } = this;
    const frames = new Int32Array(id.length);
    for (let node = 0; node < id.length; node++) {
      if (parent[node] < 0) frames[node] = this.label("thread", treeNameOf(threads[id[node]]));
      else frames[node] = id[node] < 0 ? id[node] : id[node] < rowOf.length ? rowOf[id[node]] : rest;
    }
    const tree = completed(recorded, frames);
    const sums = new Float64Array(this.rows.length * COSTS.length);
    sums.set(carried.sums);
    sumByMethod(tree, sums);
    const fresh = pruned(tree, MOST_NODES, rest);
    return {
      tree: carried.tree.parent.length === 0 ? fresh : pruned(merged(carried.tree, fresh), MOST_NODES, rest),
      sums,
    };
  }

  private factsOf(method: JavaMethod): Omit<ProfileMethod, keyof Costs> {
    const { declaringClass } = method;
    const lines = this.env.getLineNumberTable(method).map(({ line }) => line);
    return {
      ...nameOf(method),
      library: isJdkClass(declaringClass),
      sourceFile: this.env.getSourceFileName(declaringClass),
      line: lines.length > 0 ? lines.reduce((left, right) => Math.min(left, right)) : undefined,
    };
  }
}
