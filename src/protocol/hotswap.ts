import type { Breakpoint } from "./breakpoints.ts";
import type { CompiledClass, WorkspaceFile } from "./common.ts";
import type { ThreadId } from "./debugging.ts";

/** Makes the program's classes these, all together or not at all. `hotSwapped` answers. */
export interface HotSwapCommand {
  type: "hotSwap";
  /** All of the workspace's, changed or not. */
  classes: CompiledClass[];
  /** The class files that have come or changed since the launch. Each outranks its class's source until that changes. */
  dropped: Uint8Array[];
  /** The sources that changed. */
  sources: WorkspaceFile[];
  /** They replace the others if the swap succeeds, and their lines are those of the new sources. */
  breakpoints: Breakpoint[];
  /** For each source that changed, by path: at each old line's number, the line where it is now. */
  movedLines: Record<string, number[]>;
}

export interface HotSwappedEvent {
  type: "hotSwapped";
  outcome: { changes: ClassChange[]; obsoleteFrames: ObsoleteFrame[] } | { refusal: HotSwapRefusal };
}

export interface HotSwapRefusal {
  /** JVMTI's name. */
  code: string;
  message: string;
}

/** What a swap did to one class. Members are written as `total(int)` and `count`. */
export interface ClassChange {
  /** The binary name that the running program knows it by. */
  name: string;
  sourcePath?: string;
  /** `new` and `unloaded` classes get these bytes when they are first needed. */
  kind: "redefined" | "unloaded" | "new" | "removed";
  changed: string[];
  added: string[];
  removed: string[];
  /** Sentences on what the change leaves as it was. */
  notes: string[];
}

/** A frame that still runs the code of an earlier version. */
export interface ObsoleteFrame {
  thread: { id: ThreadId; name: string };
  /** Counted from the stack's bottom, as `FrameWatch.height`. */
  height: number;
  className: string;
  methodName: string;
  /** Of the program: 1 as it was launched, and one more with each swap. */
  version: number;
  /** The frames of this version of the method in the thread. This one is the lowest. */
  count: number;
  /** The new version lacks the method, so the frame cannot start again in it. */
  removed: boolean;
}
