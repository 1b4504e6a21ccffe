import type { EventFilter, EventName, Events, Subscription } from "./events.ts";
import type {
  JavaClass,
  JavaField,
  JavaMethod,
  JavaObject,
  JavaThread,
  JavaValue,
  LineNumberEntry,
  LocalVariableEntry,
  Location,
  SlotValue,
  ThreadState,
} from "./mirrors.ts";

/** JVMTI's names, in camel case. */
export type Capability =
  | "canAccessLocalVariables"
  | "canGenerateBreakpointEvents"
  | "canGenerateFramePopEvents"
  | "canGenerateSingleStepEvents"
  | "canGetBytecodes"
  | "canGetCurrentContendedMonitor"
  | "canGetLineNumbers"
  | "canGetMonitorInfo"
  | "canGetOwnedMonitorInfo"
  | "canGetSourceFileName"
  | "canSuspend"
  | "canTagObjects";

export type Capabilities = { readonly [Name in Capability]?: boolean };

/** `start` begins with VMStart, `live` with VMInit, and `dead` after VMDeath. */
export type Phase = "onLoad" | "start" | "live" | "dead";

/**
 * One agent's view of the VM. No other agent sees its capabilities, subscriptions, breakpoints, frame pops or tags.
 * Depth 0 is a thread's top frame, and hidden frames count. A refused call throws an `AgentError`.
 */
export interface Environment {
  readonly phase: Phase;
  /** Method entries and backward branches so far. */
  readonly ticks: number;
  addCapabilities(capabilities: Capabilities): void;
  getCapabilities(): Capabilities;
  on<Name extends EventName>(name: Name, callback: (event: Events[Name]) => void, filter?: EventFilter): Subscription;
  /** Takes back all that the agent asked for, its suspension too. */
  dispose(): void;

  /** A line on standard error, or in the Console. */
  log(message: string): void;
  /** Sends the page anything that `structuredClone` can copy. */
  post(message: unknown): void;
  /** Hears the page's messages for this agent, between two instructions. */
  onCommand(callback: (command: unknown) => void): Subscription;

  getAllThreads(): JavaThread[];
  /** The event's thread or, outside an event, the one that ran last. */
  getCurrentThread(): JavaThread | undefined;
  getThreadState(thread: JavaThread): ThreadState;
  /** Stops every thread and the clock, from the callback's return on. The schedule goes on as if it never had. */
  suspendAllThreads(): void;
  resumeAllThreads(): void;
  getOwnedMonitorInfo(thread: JavaThread): JavaObject[];
  /** The object whose monitor the thread waits to enter, or on which it called `wait`. */
  getCurrentContendedMonitor(thread: JavaThread): JavaObject | undefined;
  getObjectMonitorUsage(object: JavaObject): { owner: JavaThread | undefined };

  getFrameCount(thread: JavaThread): number;
  getStackTrace(thread: JavaThread, startDepth?: number, maxCount?: number): Location[];
  /** By slot. Undefined is a slot that holds nothing here, or the second half of a `long` or `double`. */
  getLocals(thread: JavaThread, depth: number): (SlotValue | undefined)[];
  /** Bottom first, one entry a value. The arguments of a call under way have left it. */
  getOperandStack(thread: JavaThread, depth: number): SlotValue[];
  /** Asks for one FramePop when this activation ends. */
  notifyFramePop(thread: JavaThread, depth: number): void;

  /** Without arrays and primitives. */
  getLoadedClasses(): JavaClass[];
  getSourceFileName(type: JavaClass): string | undefined;
  /** A copy of the class file that the class was defined from. */
  getClassFileBytes(type: JavaClass): Uint8Array;
  /** Never initializes the class. */
  getStaticField(field: JavaField): JavaValue;
  /** Empty where the class file has none. */
  getLineNumberTable(method: JavaMethod): readonly LineNumberEntry[];
  getLocalVariableTable(method: JavaMethod): readonly LocalVariableEntry[];

  setBreakpoint(method: JavaMethod, bci: number): void;
  clearBreakpoint(method: JavaMethod, bci: number): void;

  /** A tag follows its object and does not keep it alive. 0 means none. */
  setTag(object: JavaObject, tag: number): void;
  getTag(object: JavaObject): number;
}
