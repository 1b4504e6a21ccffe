/** What agents see of the heap and of native memory. Only `collectGarbage` changes anything. */
import type { JavaClass, JavaField, JavaObject, JavaThread, Location } from "./mirrors.ts";

/** In bytes. */
export interface SpaceUse {
  readonly eden: number;
  readonly survivor: number;
  readonly old: number;
  readonly humongous: number;
}

/** `marking` is a young collection that starts a marking cycle, unless one is under way. */
export type CollectionRequest = "young" | "marking" | "full" | "fullClearingSoft";

export interface CollectionReport {
  /** From 0. */
  readonly id: number;
  /** `mixed` is a young collection that also empties old regions, and `remark` one that ends a marking cycle. */
  readonly kind: "young" | "mixed" | "remark" | "full";
  readonly cause: string;
  readonly startsMarking: boolean;
  /** On the clock of `elapsedMs`, as is the pause. So under the virtual clock a pause takes no time. */
  readonly startMs: number;
  readonly pauseMs: number;
  readonly before: SpaceUse;
  readonly after: SpaceUse;
  readonly committedBytes: number;
  readonly unloadedClasses: number;
}

export interface HeapState {
  readonly use: SpaceUse;
  readonly committedBytes: number;
  readonly maxBytes: number;
  readonly regionBytes: number;
  /** After marking, the collector finds the references into the emptiest old regions, and then empties a few at a time. */
  readonly phase: "idle" | "marking" | "remembering" | "evacuating";
  /** Since the VM started. */
  readonly collections: Readonly<Record<CollectionReport["kind"], { count: number; pauseMs: number }>>;
}

export interface HeapRegion {
  /** `continued` holds more of the humongous object that starts before it. */
  readonly kind: "free" | "eden" | "survivor" | "old" | "humongous" | "continued";
  readonly usedBytes: number;
}

export interface ClassCount {
  readonly class: JavaClass;
  readonly count: number;
  /** Of the instances themselves, without what they refer to. */
  readonly bytes: number;
}

export type GcRoot =
  | { readonly kind: "static"; readonly field: JavaField }
  /** Without a `slot`, it is the frame's monitor, operand or class, or an argument of a native method. */
  | { readonly kind: "frame"; readonly thread: JavaThread; readonly at: Location; readonly slot: number | undefined }
  | { readonly kind: "thread" | "monitor"; readonly thread: JavaThread }
  /** A class that cannot be unloaded holds its constants, its loader and its reflection data. */
  | { readonly kind: "class"; readonly class: JavaClass }
  /** Such as the modules. */
  | { readonly kind: "vm" };

export interface PathStep {
  readonly object: JavaObject;
  /**
   * The field or index by which the object before holds it. Undefined in the first step, and where the VM holds it for
   * that object: as an instance keeps its class loaded, and a loader its classes.
   */
  readonly via: JavaField | number | undefined;
  /** How many objects were left out just before it, from a long path or a run of one class. */
  readonly skipped: number;
}

/** A shortest chain of strong references. The root holds the first step, and the last is the object. */
export interface RootPath {
  readonly root: GcRoot;
  readonly steps: readonly PathStep[];
}

/** The instances to which one root is the nearest. */
export interface HeldInstances {
  readonly count: number;
  readonly bytes: number;
  /** To the nearest few. A small group among many may have none. */
  readonly paths: readonly RootPath[];
}

export interface NativeMemoryUse {
  readonly name: string;
  readonly reservedBytes: number;
  readonly committedBytes: number;
}

export interface NativeMemoryCategory extends NativeMemoryUse {
  readonly details: readonly NativeMemoryUse[];
}

export interface MemoryFunctions {
  getHeapState(): HeapState;
  /** In order of address. */
  getHeapRegions(): HeapRegion[];
  /** At once between events. From a callback, at the next tick. */
  collectGarbage(kind: CollectionRequest): void;
  /** The most bytes first. It counts garbage too, unless `reachable` asks for what the roots strongly reach. */
  getClassHistogram(options?: { readonly reachable?: boolean }): ClassCount[];
  /** Undefined where the program does not hold the object strongly. Agents' global references do not count. */
  getPathToRoot(object: JavaObject): RootPath | undefined;
  /** The strongly reachable instances of exactly this class, the largest group first. `mostPaths` is for all groups. */
  getInstancesByRoot(type: JavaClass, mostPaths: number): HeldInstances[];
  /** The heap as it is, as the parts of an HPROF file. */
  dumpHeap(): Uint8Array[];
  getNativeMemory(): NativeMemoryCategory[];
}
