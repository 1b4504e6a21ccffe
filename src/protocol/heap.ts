/** What the Heap panel asks and hears. Times are milliseconds of the program's clock since the launch. */
import type { Value } from "./debugging.ts";

/** In bytes. */
export type SpaceUse = Record<"eden" | "survivor" | "old" | "humongous", number>;

export type CollectionRequest = "young" | "marking" | "full" | "fullClearingSoft";

export interface Collection {
  id: number;
  /** `mixed` is a young collection that also empties old regions, and `remark` one that ends a marking cycle. */
  kind: "young" | "mixed" | "remark" | "full";
  cause: string;
  startsMarking: boolean;
  startMs: number;
  ticks?: number;
  pauseMs: number;
  before: SpaceUse;
  after: SpaceUse;
  committedBytes: number;
  unloadedClasses: number;
}

export interface HeapStatus {
  atMs: number;
  use: SpaceUse;
  committedBytes: number;
  maxBytes: number;
  regionBytes: number;
  phase: "idle" | "marking" | "remembering" | "evacuating";
  /** Exact, since the VM started. */
  collections: Record<Collection["kind"], { count: number; pauseMs: number }>;
}

export interface HeapRegion {
  /** `continued` holds more of the humongous object that starts before it. */
  kind: "free" | keyof SpaceUse | "continued";
  usedBytes: number;
}

export interface HeapBatch {
  status: HeapStatus;
  /** Since the last batch. */
  collections: Collection[];
  /** While they are watched, and at the program's end. */
  regions?: HeapRegion[];
}

export interface ClassCount {
  /** The class's id. */
  id: number;
  /** As in source: `shop.Cart$Item`, `int[]`. */
  name: string;
  library: boolean;
  /** This and `bytes` are of the strongly reachable instances. */
  count: number;
  bytes: number;
  /** The other instances, which a collection may free. */
  garbage: number;
}

export interface Histogram {
  atMs: number;
  ticks: number;
  /** The most bytes first. */
  classes: ClassCount[];
}

/** Where a field is declared, or a frame stands. */
export interface HeapPlace {
  className: string;
  /** A method or field. */
  methodName?: string;
  line?: number;
}

export interface GcRoot {
  kind: "static" | "frame" | "thread" | "monitor" | "class" | "vm";
  /** `Server.sessions`, `cart in Checkout.main:12`, or a thread's name. */
  name: string;
  place?: HeapPlace;
}

export interface PathStep {
  /** Names it while it lives, until other instances are asked for. */
  object: number;
  /** As `ClassCount.name`. */
  type: string;
  /** As `Value.text`. */
  text: string;
  bytes: number;
  /** How the object before holds it: `.next`, `[3]`, `its class`. Missing in the first step. */
  via?: { name: string; place?: HeapPlace };
  /** How many objects were left out just before it. */
  skipped: number;
}

/** The instances to which one root is the nearest. */
export interface HeldInstances {
  root: GcRoot;
  count: number;
  bytes: number;
  /** A shortest strong path from the root to each of the nearest few. */
  paths: PathStep[][];
}

export interface NativeMemoryUse {
  name: string;
  reservedBytes: number;
  committedBytes: number;
}

export interface NativeMemoryCategory extends NativeMemoryUse {
  details: NativeMemoryUse[];
}

export interface HeapQueries {
  /** Whether updates carry the map of regions. */
  watchRegions: { params: { on: boolean }; result: null };
  regions: { params: null; result: HeapRegion[] };
  collect: { params: { kind: CollectionRequest }; result: Collection };
  /** It collects nothing. */
  histogram: { params: null; result: Histogram };
  /** The largest group first. */
  instances: { params: { class: number }; result: HeldInstances[] };
  /** For Variables, so only in a pause. */
  inspectObject: { params: { object: number }; result: Value };
  nativeMemory: { params: null; result: NativeMemoryCategory[] };
  /** The parts of an HPROF file. */
  dumpHeap: { params: null; result: Uint8Array[] };
}
