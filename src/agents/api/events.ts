import type { CompiledCode, CompiledMethodUnloadEvent } from "./compiler.ts";
import type { CollectionReport } from "./memory.ts";
import type {
  JavaClass,
  JavaField,
  JavaLoader,
  JavaMethod,
  JavaObject,
  JavaThread,
  JavaValue,
  Location,
} from "./mirrors.ts";

export interface ThreadEvent {
  readonly thread: JavaThread;
}

export interface ClassEvent extends ThreadEvent {
  readonly class: JavaClass;
}

export interface ClassFileLoadHookEvent {
  /** Missing for a redefinition that no thread's event caused. */
  readonly thread: JavaThread | undefined;
  /** The binary name, where the caller gave one. */
  readonly name: string | undefined;
  readonly loader: JavaLoader;
  readonly classBeingRedefined: JavaClass | undefined;
  /** A copy, as the agents before this one left it. */
  readonly bytes: Uint8Array;
  /** Has the VM define the class from these bytes. */
  replace(bytes: Uint8Array): void;
}

export interface ClassLoadEvent extends ClassEvent {
  /** As `-verbose:class` has it: `jrt:/java.base`, `file:/app.jar`. Missing for a class made from bytes alone. */
  readonly origin: string | undefined;
  /** The length of its class file. */
  readonly size: number;
}

export interface ClassLoadFailedEvent extends ThreadEvent {
  readonly name: string | undefined;
  readonly loader: JavaLoader;
  /** What the load throws. */
  readonly error: { readonly className: string; readonly message: string | undefined };
}

/** Sent twice: before the static initializer, and after it with `done` or `failed`. */
export interface ClassInitializeEvent extends ClassEvent {
  readonly stage: "start" | "done" | "failed";
}

export interface ClassRedefineEvent {
  readonly thread: JavaThread | undefined;
  readonly class: JavaClass;
  /** Those whose code differs now. Their breakpoints are gone, and their active frames are obsolete. */
  readonly changedMethods: readonly JavaMethod[];
}

export interface MethodEvent extends ThreadEvent {
  readonly method: JavaMethod;
}

/** The frame is still on the stack. */
export interface MethodExitEvent extends MethodEvent {
  readonly byException: boolean;
  /** Undefined for a `void` method, and after an exception. */
  readonly returnValue: JavaValue | undefined;
  readonly exception: JavaObject | undefined;
}

export type FramePopEvent = MethodExitEvent;

/** The instruction at the location has not run yet. */
export interface LocationEvent extends ThreadEvent, Location {}

/** The location is the handler's first instruction. */
export interface ExceptionCatchEvent extends ThreadEvent, Location {
  readonly exception: JavaObject;
}

/** The location is where it was thrown. No frame has been popped yet. */
export interface ExceptionEvent extends ExceptionCatchEvent {
  /** Null where no frame has a handler for it. */
  readonly catchMethod: JavaMethod | null;
  readonly catchBci: number | null;
}

export interface FieldAccessEvent extends LocationEvent {
  readonly field: JavaField;
  /** Null for a static field. */
  readonly object: JavaObject | null;
}

export interface FieldModificationEvent extends FieldAccessEvent {
  readonly newValue: JavaValue;
}

export interface MonitorEvent extends ThreadEvent {
  readonly object: JavaObject;
}

export interface MonitorWaitEvent extends MonitorEvent {
  /** 0 means no limit. */
  readonly timeoutMs: number;
}

export interface MonitorWaitedEvent extends MonitorEvent {
  readonly timedOut: boolean;
}

/** An object that no bytecode allocated: one of reflection's, for instance. */
export interface VmObjectAllocEvent extends ClassEvent {
  readonly object: JavaObject;
  readonly size: number;
}

export type EmptyEvent = Record<string, never>;

/** What each event's callback receives. The objects in an event hold only until the callback returns. */
export interface Events {
  VMStart: EmptyEvent;
  VMInit: ThreadEvent;
  VMDeath: EmptyEvent;
  ThreadStart: ThreadEvent;
  ThreadEnd: ThreadEvent;
  DataDumpRequest: EmptyEvent;

  ClassFileLoadHook: ClassFileLoadHookEvent;
  ClassLoad: ClassLoadEvent;
  ClassPrepare: ClassEvent;
  NativeMethodBind: MethodEvent;

  MethodEntry: MethodEvent;
  MethodExit: MethodExitEvent;
  FramePop: FramePopEvent;
  SingleStep: LocationEvent;
  Breakpoint: LocationEvent;
  Exception: ExceptionEvent;
  ExceptionCatch: ExceptionCatchEvent;
  FieldAccess: FieldAccessEvent;
  FieldModification: FieldModificationEvent;

  MonitorContendedEnter: MonitorEvent;
  MonitorContendedEntered: MonitorEvent;
  MonitorWait: MonitorWaitEvent;
  MonitorWaited: MonitorWaitedEvent;

  GarbageCollectionStart: EmptyEvent;
  GarbageCollectionFinish: CollectionReport;
  /** For an object that this environment tagged. */
  ObjectFree: { readonly tag: number };
  VMObjectAlloc: VmObjectAllocEvent;

  CompiledMethodLoad: CompiledCode;
  CompiledMethodUnload: CompiledMethodUnloadEvent;
  /** Code that the VM made for itself. */
  DynamicCodeGenerated: { readonly name: string; readonly size: number };

  // These four are not JVMTI's.
  ClassInitialize: ClassInitializeEvent;
  ClassLoadFailed: ClassLoadFailedEvent;
  ClassRedefine: ClassRedefineEvent;
  /** `id` is the one that its `JavaClass` had. */
  ClassUnload: { readonly id: number; readonly name: string; readonly loader: JavaLoader };
}

export type EventName = keyof Events;

/** An event that has no thread, or no class, passes that part of a filter. */
export interface EventFilter {
  /** Only events on this thread. */
  readonly thread?: JavaThread;
  /**
   * Only events of these classes: a binary name (`shop.Cart$Item`) or a prefix ending in `*`, or several such. An
   * event's class is its method's, else its own `class` or `name`, else that of its monitor's object.
   */
  readonly classes?: string | readonly string[];
}

export interface Subscription {
  /** Holds at once. A second call does nothing. */
  dispose(): void;
}
