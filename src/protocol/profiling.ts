/** What the Profiler panel asks and hears, and the format of a saved profile. docs/profiler.md says what they mean. */
import type { Instruction } from "./debugging.ts";

export type ProfilingCommand =
  /**
   * Starts profiling, or changes how. Without settings it removes the instrumentation. An `update` answers at once.
   * New settings start new results and a new graph. After a removal the last ones stand.
   */
  | { type: "setProfiling"; settings: ProfileSettings | undefined }
  /** Clears the results and keeps the instrumentation. An `update` answers at once. */
  | { type: "resetProfile" }
  /** An `update` answers at once, with the results as they are now. */
  | { type: "takeProfile" }
  /** `rewrittenBytecode` answers, after `exited` too. `node` is a `GraphNode`'s id. */
  | { type: "getRewrittenBytecode"; node: number };

export interface RewrittenBytecodeEvent {
  type: "rewrittenBytecode";
  node: number;
  /** Empty for a placeholder, and for a method without code. */
  before: Instruction[];
  /** Missing where the method has no probes. */
  after?: (Instruction & { probe: boolean })[];
}

/** The options of `-agentlib:profile`, under the same names but for the plurals. */
export interface ProfileSettings {
  /** `CLASS.METHOD`, `CLASS.METHOD(DESCRIPTOR)`, `CLASS.*`, `pkg.*` or `pkg.**`. With none, `total` and `sample` measure every thread, and the others start at the markers or at `main`. */
  roots: string[];
  markers: string[];
  scheme: "eager" | "lazy" | "total" | "sample";
  timing: "exact" | "sampled";
  /** Class patterns. With none, all but the JDK is included. */
  include: string[];
  exclude: string[];
  getters: boolean;
  empty: boolean;
  reflection: boolean;
  spawned: boolean;
  servlets: boolean;
  /** `stopwatch:CLASS:LINE-LINE`, `snapshot:CLASS:LINE` or `reset:CLASS:LINE`. */
  points: string[];
}

/** The part of an `update` that the profiler fills. What is missing has not changed. */
export interface ProfilerUpdate {
  /** False once the instrumentation is removed. */
  on: boolean;
  /** Why the last `setProfiling` was refused. It changed nothing. */
  error?: string;
  graph?: GraphChanges;
  /** All results so far: a few times a second, less often when large, and always before `paused` and `exited`. */
  profile?: Profile;
  /** Taken by `snapshot:` points since the last update. */
  snapshots?: PointSnapshot[];
}

export interface GraphChanges {
  /** The graph starts again: forget all that came before. */
  restart: boolean;
  /** Those that are new or have changed. Ids count up from 0. */
  nodes: GraphNode[];
  /** The new calls, as columns of node ids. */
  edges: { caller: number[]; callee: number[] };
}

export interface MethodName {
  /** The binary name. */
  class: string;
  method: string;
  descriptor: string;
}

export interface GraphNode extends MethodName {
  id: number;
  role: "root" | "marker" | "method";
  /**
   * `pending` has probes, and shows its callees when it is first entered. A `placeholder` waits for its class, and
   * is skipped if that only inherits the method.
   */
  state: "instrumented" | "pending" | "placeholder" | "skipped";
  /** For `skipped`. */
  reason?: SkipReason;
}

export type SkipReason =
  | "getter"
  | "setter"
  | "empty"
  | "bridge"
  | "native"
  | "abstract"
  | "too large"
  | "not found"
  | "inherited"
  | "excluded";

/**
 * A profile, as streamed, as the page saves it and as `-agentlib:profile` writes it: this, in JSON. Later versions add
 * to it. Times are whole nanoseconds. Under `scheme=sample` every `calls` is 0.
 */
export interface Profile {
  format: "vitrine-profile";
  version: 1;
  settings: ProfileSettings;
  /** One row for each method in the tree, whatever its versions and loaders. */
  methods: ProfileMethod[];
  labels: ProfileLabel[];
  tree: CallTree;
  markers: MarkerResult[];
  stopwatches: Stopwatch[];
  /** The methods that have probes. Left empty in what is streamed, where the graph tells. */
  instrumented: MethodName[];
  skipped: (MethodName & { reason: SkipReason })[];
  /** The roots, markers and points that have matched nothing so far, as the settings have them. */
  unmatched: string[];
  /** Only in a file of the command line's. */
  snapshots?: PointSnapshot[];
}

export interface Costs {
  calls: number;
  selfNs: number;
  /** With its callees. In a method's row, what lies under a recursive call counts once. */
  totalNs: number;
  selfTicks: number;
  totalTicks: number;
}

export interface ProfileMethod extends MethodName, Costs {
  /** The JDK's. */
  library: boolean;
  /** The class file's `SourceFile`, and the lowest line of the method's code. */
  sourceFile?: string;
  line?: number;
}

/** A node that is no method. `rest` stands for its parent's smallest subtrees, where a tree was too large to keep. */
export interface ProfileLabel {
  kind: "thread" | "servlet" | "rest";
  name: string;
}

/** Columns of one length, a row for each node, in preorder: a node's subtree follows it directly. */
export interface CallTree extends Record<keyof Costs, number[]> {
  /** -1 for a thread's node. */
  parent: number[];
  /** An index into `methods` or, where negative, `~frame` into `labels`. */
  frame: number[];
}

export interface MarkerResult extends Pick<Costs, "calls" | "totalNs" | "totalTicks"> {
  /** `CLASS.METHOD`. */
  name: string;
  /** An index into `methods`. */
  method: number;
  /** The tops of its subtrees in `tree`. */
  nodes: number[];
}

export interface Stopwatch extends Pick<Costs, "totalNs" | "totalTicks"> {
  /** As the settings have it. */
  point: string;
  /** How often a thread went from its first line to its last. */
  hits: number;
}

export interface PointSnapshot {
  /** As the settings have it. */
  point: string;
  /** Which passing of the line this was, from 1. */
  hit: number;
  profile: Profile;
}
