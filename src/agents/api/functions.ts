/** The function groups of an `Environment`. docs/agents.md lists the capability that each needs. */
import type { StackFrame } from "./compiler.ts";
import type { Subscription } from "./events.ts";
import type {
  JavaClass,
  JavaField,
  JavaLoader,
  JavaMethod,
  JavaObject,
  JavaThread,
  JavaValue,
  LineNumberEntry,
  LocalVariableEntry,
  SlotValue,
  ThreadState,
} from "./mirrors.ts";

/** A value for Java. A string becomes a new `java.lang.String`, and bytes a new `byte[]`. */
export type Argument = JavaValue | string | Uint8Array;

/** `value` is undefined for a `void` method. */
export type CallResult = { readonly value: JavaValue | undefined } | { readonly exception: JavaObject };

export interface ThreadFunctions {
  /** In the order of their start, and with the virtual ones, of which there may be very many. */
  getAllThreads(): JavaThread[];
  getPlatformThreads(): JavaThread[];
  getVirtualThreads(start: number, count: number): JavaThread[];
  getVirtualThreadCount(): number;
  /** The live thread with that id. */
  getThread(id: number): JavaThread | undefined;
  /** That of a `java.lang.Thread`, while it lives. */
  getThreadOf(object: JavaObject): JavaThread | undefined;
  /** The virtual thread that a platform thread is carrying. */
  getMountedThread(carrier: JavaThread): JavaThread | undefined;
  /** The event's thread or, outside an event, the one that ran last. */
  getCurrentThread(): JavaThread | undefined;
  getThreadState(thread: JavaThread): ThreadState;
  /** Stops every thread and the clock, from the callback's return on. The schedule goes on as if it never had. */
  suspendAllThreads(): void;
  resumeAllThreads(): void;
  /** Holds one thread, from the callback's return on, while the others run. This does change the schedule. */
  suspendThread(thread: JavaThread): void;
  resumeThread(thread: JavaThread): void;
  /** By any agent, alone or with all the others. */
  isThreadSuspended(thread: JavaThread): boolean;
  interruptThread(thread: JavaThread): void;
  /** Has the thread throw this when it next runs, even out of a wait. Not from an event's callback. */
  stopThread(thread: JavaThread, exception: JavaObject): void;
  /** Its `java.lang.Thread`. */
  getThreadObject(thread: JavaThread): JavaObject;
  getOwnedMonitorInfo(thread: JavaThread): JavaObject[];
  /** The object whose monitor the thread waits to enter, or on which it called `wait`. */
  getCurrentContendedMonitor(thread: JavaThread): JavaObject | undefined;
  getObjectMonitorUsage(object: JavaObject): { owner: JavaThread | undefined };
  /** In each cycle a thread waits, with no timeout, for a monitor or a lock of `java.util.concurrent` that the next holds. */
  findDeadlocks(): JavaThread[][];
  /**
   * Runs a method on top of a thread that `suspendThread` holds, and holds it again for `onDone`. An instance method
   * takes its receiver first, and is chosen by the receiver's class.
   */
  callMethod(
    thread: JavaThread,
    method: JavaMethod,
    args: readonly Argument[],
    onDone: (result: CallResult) => void,
  ): void;
  /** The same on a daemon thread that ends with the call, for when the others are in the middle of a wait. */
  callMethodOnNewThread(
    method: JavaMethod,
    args: readonly Argument[],
    onDone: (result: CallResult) => void,
  ): JavaThread;
  /**
   * Throws `ThreadDeath` in the thread's call. Asked again, it also passes by `catch` and `finally`. Not from an event's
   * callback.
   */
  abortCall(thread: JavaThread): void;
  /** Lets the classes of this binary name, and their lambdas, use every class and member, as an evaluation's must. */
  liftAccessChecks(className: string): void;
}

/** Depth 0 is a thread's top frame, and hidden frames count. To change a frame, its thread is current or suspended. */
export interface FrameFunctions {
  getFrameCount(thread: JavaThread): number;
  getStackTrace(thread: JavaThread, startDepth?: number, maxCount?: number): StackFrame[];
  /** By slot. Undefined is a slot that holds nothing here, or the second half of a `long` or `double`. */
  getLocals(thread: JavaThread, depth: number): (SlotValue | undefined)[];
  /** One of them. */
  getLocal(thread: JavaThread, depth: number, slot: number): SlotValue | undefined;
  /** The slot must hold a value of that type already. */
  setLocal(thread: JavaThread, depth: number, slot: number, value: SlotValue): void;
  /** Bottom first, one entry a value. The arguments of a call under way have left it. */
  getOperandStack(thread: JavaThread, depth: number): SlotValue[];
  /** Asks for one FramePop when this activation ends. Asking twice asks once. */
  notifyFramePop(thread: JavaThread, depth: number): void;
  clearFramePop(thread: JavaThread, depth: number): void;
  /** Drops a suspended thread's top frame without events, but not from that thread's own callback. The call is made again. */
  popFrame(thread: JavaThread): void;
  /** The same, but the frame starts again at once, in its method's newest code. It needs no caller. */
  restartFrame(thread: JavaThread): void;
  /**
   * Has the top frame return next, with MethodExit and FramePop, and without its `finally` blocks. Of the thread's own
   * callbacks, those for MethodEntry, SingleStep and Breakpoint may ask.
   */
  forceEarlyReturn(thread: JavaThread, value?: Argument): void;
}

export interface ClassDefinition {
  readonly class: JavaClass;
  readonly bytes: Uint8Array;
}

/** With `canRedefineStructure`: a class that the loader gets from these bytes, if it has not loaded it yet. */
export interface LoaderDefinition {
  readonly loader: JavaLoader;
  readonly bytes: Uint8Array;
}

/** What a definition became. Its local classes and lambdas have the names that the program knows them by. */
export interface DefinedClass {
  /** The binary name. */
  readonly name: string;
  /** Missing while it is not loaded. */
  readonly class: JavaClass | undefined;
  readonly bytes: Uint8Array;
}

/** What a bound native is called with. An instance method's receiver is its first argument. */
export interface NativeCall {
  readonly thread: JavaThread;
  readonly args: readonly JavaValue[];
}

export interface ClassFunctions {
  /** Without arrays and primitives. */
  getLoadedClasses(): JavaClass[];
  /**
   * Calls back once, as soon as the loader has a class for this binary name, whichever loader defined it: perhaps before
   * it returns. It loads nothing.
   */
  whenLoaded(loader: JavaLoader, name: string, callback: (type: JavaClass) => void): Subscription;
  /** The defining `ClassLoader`, or null for the boot loader. */
  getClassLoader(type: JavaClass): JavaObject | null;
  getSourceFileName(type: JavaClass): string | undefined;
  /** A copy of the class file that the class was last defined from or, for a method, that holds its code. */
  getClassFileBytes(owner: JavaClass | JavaMethod): Uint8Array;
  /** Never initializes the class. */
  getStaticField(field: JavaField): JavaValue;
  /** A copy. Empty for an abstract or native method. */
  getBytecodes(method: JavaMethod): Uint8Array;
  /** Empty where the class file has none. */
  getLineNumberTable(method: JavaMethod): readonly LineNumberEntry[];
  getLocalVariableTable(method: JavaMethod): readonly LocalVariableEntry[];
  /** False for arrays, primitives and hidden classes. */
  isModifiableClass(type: JavaClass): boolean;
  /** Changes all of the classes or none, before it returns. New calls run the new code. */
  redefineClasses(definitions: readonly (ClassDefinition | LoaderDefinition)[]): DefinedClass[];
  /** Redefines the classes with what the ClassFileLoadHooks of agents with `canRetransformClasses` make of them now. */
  retransformClasses(types: readonly JavaClass[]): void;
  /** Implements a `native` method of a class with this binary name, loaded or not. What it throws becomes an `Error`. */
  bindNative(
    className: string,
    name: string,
    descriptor: string,
    body: (call: NativeCall) => Argument | undefined,
  ): void;
}

export interface WatchFunctions {
  setBreakpoint(method: JavaMethod, bci: number): void;
  clearBreakpoint(method: JavaMethod, bci: number): void;
  setFieldAccessWatch(field: JavaField): void;
  clearFieldAccessWatch(field: JavaField): void;
  setFieldModificationWatch(field: JavaField): void;
  clearFieldModificationWatch(field: JavaField): void;
}

export interface Reference {
  /** Null for a root. */
  readonly from: JavaObject | null;
  readonly to: JavaObject;
  /** `field`, `element` or `static`; for a root `class`, `thread`, `frame`, `monitor` or `vm`. */
  readonly kind: string;
  /** For a field. */
  readonly field?: JavaField;
  /** For an element. */
  readonly index?: number;
}

export interface HeapFunctions {
  /** Gives the same object in a form that holds, and keeps it alive, until it is deleted. */
  newGlobalRef(object: JavaObject): JavaObject;
  deleteGlobalRef(object: JavaObject): void;
  /** The string that a literal with this text stands for. */
  internString(text: string): JavaObject;
  /** This and the next two send no FieldModification. */
  setField(object: JavaObject, field: JavaField, value: Argument): void;
  /** It must not be final. */
  setStaticField(field: JavaField, value: Argument): void;
  setElement(array: JavaObject, index: number, value: Argument): void;
  /** A tag follows its object and does not keep it alive. 0 means none. */
  setTag(object: JavaObject, tag: number): void;
  getTag(object: JavaObject): number;
  getObjectsWithTags(tags: readonly number[]): JavaObject[];
  getObjectSize(object: JavaObject): number;
  /** Visits every object, or those of exactly one class, reachable or not. `false` from the callback ends it. */
  iterateThroughHeap(visit: (object: JavaObject) => unknown, filter?: { readonly class?: JavaClass }): void;
  /** Visits each reference that is reachable from the roots or from one object. `false` leaves its target unexplored. */
  followReferences(visit: (reference: Reference) => unknown, start?: JavaObject): void;
  /** At once between events. From a callback, at the next tick. */
  forceGarbageCollection(): void;
}
