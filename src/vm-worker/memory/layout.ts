// Where everything lies in the one memory. The generated engine and TypeScript both read these numbers.

/** The address of a Java object. The collector moves objects, so one is good only until Java runs again. */
export type Ref = number & { readonly brand: "Ref" };
export const NULL = 0 as Ref;

const KIB = 1024;
const MIB = 1024 * KIB;

/** The engine's global words. */
export const Register = {
  thread: 4096,
  /** The ticks that were left when the engine returned. */
  fuel: 4100,
  allocationTop: 4104,
  allocationEnd: 4108,
  /** Two words that say more about why the engine returned. */
  detail: 4112,
  secondDetail: 4116,
  /** Three words. */
  spill: 4120,
  /** Two words: a `ThreadQueue`. */
  runQueue: 4136,
  /** The first of a list of free cells, linked through their second words. */
  freeCell: 4144,
  /** A double: the tick count at which the fuel is spent. */
  lastTick: 4152,
  /** The frame whose return ends the interpreter's run, because compiled code has called it. Else 0. */
  boundary: 4192,
  /** The frame in which the interpreter last entered compiled code. */
  entered: 4196,
  /** The lowest frame that TypeScript has popped. Compiled code that runs it, or a higher one, must not go on. */
  lowestPopped: 4200,
  /** The `Exit` for which compiled code is unwinding. */
  exit: 4204,
  /** 0, or the slot of the compiled code that has trapped, and above it the number of the trap. */
  trap: 4208,
  /** Under `-XX:+DeoptimizeALot`, how many more chances to leave compiled code will pass. */
  countdown: 4212,
  /** Compiled code that leaves with this much fuel or less ends the slice. */
  earlyStop: 4216,
  /** Whether an agent wants to hear of exceptions, or of the frames that they leave. */
  isUnwindingWatched: 4220,
  /** Two doubles, for a host call. */
  hostValues: 4176,
  /** During a collection: two `Destination`s, for what stays young and for what is old from now on. */
  youngCopies: 4224,
  oldCopies: 4232,
  /** The end of what is on the mark stack. */
  markTop: 4240,
  /** Threads' stacks lie from here to the end of `NATIVE`. */
  stacksStart: 4248,
} as const;

/** Where the next copy goes, and how far the collector's loops may copy by themselves. */
export const Destination = { top: 0, end: 4 } as const;

export interface Area {
  readonly name: string;
  readonly start: number;
  readonly end: number;
  /** The word that holds the end of what is in use. */
  readonly topAddress: number;
}

export const REGION_KINDS = 8 * KIB;
/** A byte for each region's worth of addresses, from address 0: what the collector's present pass does about it. */
export const ATTENTION = 16 * KIB;
export const REGION_TOPS = 32 * KIB;
export const NATIVE_FREE_LISTS = 4352;

/** A cache from two addresses to a word, for interface calls, subtype checks and unwinding. A bucket has two entries. */
export const PairTable = { start: 64 * KIB, buckets: 16 * KIB, bucketBytes: 32, entryBytes: 16 } as const;

/** All that lies below is copied whole into a checkpoint. */
export const FIXED_END = PairTable.start + PairTable.buckets * PairTable.bucketBytes;

/** Words that hold references for the VM, and that the collector updates. */
export const CELLS: Area = { name: "root cells", start: MIB, end: 16 * MIB, topAddress: 4160 };
/** Class and method records, statics, and resolved constants. */
export const METASPACE: Area = { name: "Metaspace", start: 16 * MIB, end: 104 * MIB, topAddress: 4164 };
/** Decoded switches' tables and unboxed constants. Stepping decodes more code, which must not move the classes that follow. */
export const CODE_DATA: Area = { name: "decoded code's data", start: 104 * MIB, end: 112 * MIB, topAddress: 4244 };
/** It ends early enough for the longest method to be written past its end before that is noticed. */
export const CODE: Area = { name: "decoded code", start: 112 * MIB, end: 176 * MIB, topAddress: 4168 };
/** Eight bytes for each decoded instruction: its method and its bytecodes. */
export const POSITIONS_START = 178 * MIB;
/** Likewise: the hot spot of the loop that starts there is at half its address plus this. No checkpoint holds these. */
export const LOOP_SPOT_BIAS = 212 * MIB - CODE.start / 2;
/** What compiled code has counted. */
export const PROFILES = { start: 246 * MIB, end: 256 * MIB } as const;
/** Threads, their stacks, inflated monitors, and `Unsafe`'s memory. */
export const NATIVE: Area = { name: "native memory", start: 256 * MIB, end: 620 * MIB, topAddress: 4172 };
export const AREAS = [CELLS, METASPACE, CODE_DATA, CODE, NATIVE];

/** The tables that follow have an entry for each card: this many bytes of addresses. */
export const CARD_SHIFT = 9;
export const CARD_BYTES = 1 << CARD_SHIFT;
/** A byte of `Card` flags, from address 0. */
export const CARDS = 620 * MIB;
export const HEAP_START = 688 * MIB;
export const HEAP_END = 2047 * MIB;
/** A bit for each eight bytes, set where an old object starts that is not known to be dead. Add `address >> 6`. */
export const STARTS = 624 * MIB - (HEAP_START >> 6);
/** Likewise, for the objects that marking has reached. */
export const MARKS = 646 * MIB - (HEAP_START >> 6);
/** A word: where a full collection moves the card's first live byte. Add four times the card's number. */
export const NEW_PLACES = 668 * MIB - (HEAP_START >> 7);
/** A word for each region's worth of addresses: the bytes that marking has reached there. */
export const MARKED_BYTES = 679 * MIB;
/** It has room above `full` for all that one region can add. */
export const MARK_STACK = { start: 680 * MIB, full: 684 * MIB } as const;

/** A region's cards, its two bitmaps and its new places. */
export const TABLE_BYTES_PER_REGION = 512 + 2 * 4096 + 2048;

export const Card = {
  /** Written to since the last collection, or it holds a reference to a young object. The barrier sets this alone. */
  dirty: 1,
  /** It holds a reference into an old region that is to be evacuated. */
  remembered: 2,
  /** A young collection has cleaned it, and marking has yet to see it. */
  cleaned: 4,
} as const;

export const REGION_SHIFT = 18;
export const REGION_BYTES = 1 << REGION_SHIFT;

/** The sizes equal HotSpot's with compressed references. */
export const ObjectLayout = {
  /** The class's record, which is also its `java.lang.Class` object. */
  class: 0,
  /** 0 until it is first asked for. */
  hash: 4,
  /** 0, the owning thread's record, or an inflated monitor's record plus 1. */
  lock: 8,
  fields: 12,
  length: 12,
  elements: 16,
} as const;

/** `Reference.referent` is the first field of all. */
export const REFERENT_OFFSET = ObjectLayout.fields;

/** A class's record starts with its `java.lang.Class` object, which therefore never moves. Statics follow the vtable. */
export const ClassLayout = {
  id: 128,
  state: 132,
  /** 0 for an array class. */
  instanceBytes: 136,
  elementShift: 140,
  /** The component's record in a class of reference arrays, else 0. */
  elementClass: 144,
  arrayClass: 148,
  /** A list of the offsets of an instance's strong references, ended by 0. */
  referenceOffsets: 152,
  /** The next four are bytes. This is a `Strength`. */
  strength: 156,
  /** 1 for exceptions, whose stack traces keep classes alive. */
  holdsClasses: 157,
  /** 1 if marking has reached the class, or it can never be unloaded. */
  isReached: 158,
  hasFinalizer: 159,
  initializingThread: 160,

  nestHost: 164,
  /** A cell with the error that describes a failed initialization. */
  initializationError: 168,
  /** `Object`, each further superclass and the class itself, up to `DISPLAY_DEPTH` of them. */
  display: 172,
  /** The next four are bytes, for intrinsics. This is 1 once `Unsafe` has made an instance, so that it may again. */
  isInstantiable: 204,
  /** Likewise once an instance has been cloned. */
  isCloneable: 205,
  isPrimitive: 206,
  isInterface: 207,
  /** As `Class.getSuperclass` has it. */
  superclass: 208,
  vtable: 212,
} as const;

export const DISPLAY_DEPTH = 8;

/** How an instance holds its `referent`. */
export const Strength = { notReference: 0, soft: 1, weak: 2, final: 3, phantom: 4 } as const;

/** Each version of a method has a record. Calls go through the first version's, which leads to the current one. */
export const MethodLayout = {
  /** Where a call starts. */
  entry: 0,
  /** `NO_CODE` until the method is decoded, so that the stack check sends the first call to the runtime. */
  frameBytes: 4,
  /** The bytes of its locals, which the frame's header follows. */
  headerOffset: 8,
  /** Of the current version. */
  id: 12,
  /** The rest is about this version: the first instruction of each `Variant`, then the counts. */
  variants: 16,
  fusedCount: 28,
  /** The instructions in the plain code, and in the watched. */
  plainCount: 32,
  /** The instruction that reports an entry, if one was ever needed. */
  entryProbe: 36,
  /** Of the current version, again. */
  hotSpot: 40,
  size: 48,
} as const;

/** Where the interpreter counts the entries of a method or a loop, and finds its compiled code. */
export const HotSpotLayout = {
  /** It counts up to `WARM_HEAT`, and stays there. */
  heat: 0,
  /** Sixteen bits: the code's slot in the table, or 0. */
  slot: 4,
  /** Sixteen bits: where the header of its frame lies. */
  headerSlot: 6,
  size: 8,
} as const;

export const WARM_HEAT = 3000;

export const NO_CODE = 0x3fffffff;

/** A frame is its locals, this header, and its operand stack. It holds no address of a stack, so stacks can move. */
export const FrameLayout = {
  /** The caller's instruction, or 0 in a thread's first frame. */
  callerPc: 0,
  /** Sixteen bits: the slots from the caller's frame to this one. */
  callerSlots: 4,
  /** Sixteen bits: the level of the code that made the call, plus `INLINED` if this frame ran in that code. */
  callerLevel: 6,
  /** In a synchronized method only. */
  monitor: 8,
} as const;

export const INLINED = 8;

export const ThreadLayout = {
  pc: 0,
  fp: 4,
  stackLimit: 8,
  /** The lock stack has an entry for each monitor entry: the object, plus 1 where the thread held it already. */
  lockTop: 12,
  lockLimit: 16,
  object: 20,
  /** The object whose monitor it waits for or on. */
  awaited: 24,
  stackStart: 28,
  stackBytes: 32,
  maxStackBytes: 36,
  lockStart: 40,
  /** The next thread in whatever queue it stands in. */
  next: 44,
  state: 48,
  permit: 52,
  /** Set while a blocking native waits, so that its retry knows that it is one. */
  resuming: 56,
  /** The ticks that it has run. It stops counting when the thread is no longer young. */
  age: 60,
  /** Its place among the timers, from 1, or 0 without a timeout. */
  timer: 64,
  /** An exception from `Thread.stop`, to throw when it next runs. */
  asyncException: 68,
  /** The thread before it in its queue. */
  previous: 72,
  isVirtual: 76,
  /** While a virtual thread is mounted: its carrier, and in the carrier that thread. */
  partner: 80,
  /** How many `Continuation.pin` it is inside. */
  pins: 84,
  /** The size that an unmounted thread's stack gets back. */
  mountedStackBytes: 88,
  /** Set once an unmounted thread refers to nothing young, so that young collections pass it by. */
  holdsOnlyOld: 92,
  serial: 96,
  size: 100,
} as const;

export function alignObject(bytes: number): number {
  return bytes + (-bytes & 7);
}
