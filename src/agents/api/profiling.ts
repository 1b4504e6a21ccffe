/** What a profiler needs of the VM: probes that count in a calling-context tree, without an event for each call. */
import type { JavaMethod, JavaThread } from "./mirrors.ts";

export interface ProfilingFunctions {
  /** A VM has one at a time. */
  startCallTree(settings: CallTreeSettings): CallTree;
}

/** The callbacks run on their thread, between two instructions, and their time is not measured. */
export interface CallTreeSettings {
  /** Whether the clock is read at every probe, or once in a while. */
  readonly timing: "exact" | "sampled";
  /** In nodes. By default two million. */
  readonly capacity?: number;
  /** For a method given to `notifyEntry`, before its first instruction. `caller` is the id in the node above. */
  onEntry(method: JavaMethod, caller: number | undefined): void;
  /** At a `point` probe. */
  onPoint(thread: JavaThread, point: number): void;
  /** Says whether the new thread counts as under a root from its start. */
  onSpawn(parent: JavaThread, child: JavaThread): boolean;
  /** The tree has no room, and is cleared when this returns. */
  onFull(): void;
  /** Has stacks sampled. Gives the ids of the methods that are charged for the sample, outermost first. */
  onSample?(thread: JavaThread): readonly number[];
}

export interface InstrumentedMethod {
  readonly method: JavaMethod;
  /** For each bci of the original code: where jumps to it land in the new. One more entry is the end of that code. */
  readonly starts: Int32Array;
}

/** Columns of one length, a row for each node. A node comes after its parent and its older siblings. */
export interface RecordedTree {
  /** -1 for a thread's node. */
  readonly parent: Int32Array;
  /** A method's id or, where negative, a label. In a thread's node, an index into `threads`. */
  readonly id: Int32Array;
  readonly calls: Float64Array;
  readonly totalTicks: Float64Array;
  readonly selfNs: Float64Array;
  readonly threads: readonly JavaThread[];
}

export interface CallTree {
  /**
   * Has new calls of these methods run the code that `bytes` has for them: their own class file, or an excerpt of
   * it, with nothing but probes added. Every agent goes on seeing the original. A redefinition of the class ends it.
   */
  instrument(bytes: Uint8Array, methods: readonly InstrumentedMethod[]): void;
  /** Once, not from a callback: moves the running frames into instrumented code, and counts them as entered. */
  adoptStacks(): void;
  /** Asks for one `onEntry`, when the method next gets a node. */
  notifyEntry(method: JavaMethod): void;
  isUnderRoot(thread: JavaThread): boolean;
  /** Puts what the thread's innermost measured method calls from now on under a node of this label, a negative number. */
  enterLabel(thread: JavaThread, label: number): void;
  /** Lets this one thread, or none, pass a point without `onPoint`. */
  mutePoint(point: number, thread: JavaThread | undefined): void;
  /** What the thread has used since the tree was started. */
  clockOf(thread: JavaThread): { readonly ticks: number; readonly ns: number };
  /** Calls under way are included as far as they have come. */
  read(): RecordedTree;
  /** Calls under way keep their nodes, at zero. */
  clear(): void;
  /** Keeps the agent's own work out of the measured time. */
  unmeasured<T>(action: () => T): T;
  /** Takes all probes out again: of running frames too, unless it is called from a callback. */
  dispose(): void;
}
