import type { Drop, Unit } from "../compiler/types.ts";
import type { GeneratedCode } from "../interpreter/engine.ts";
import type { CollectionReport } from "../memory/collections.ts";
import type { Ref } from "../memory/layout.ts";
import type { JavaFrame } from "./frames.ts";
import type { Field, JavaClass, LoaderId } from "./java-class.ts";
import type { DefineRequest } from "./loading.ts";
import type { Method } from "./method.ts";
import type { ClassBytes } from "./redefinition.ts";
import type { JavaThread } from "./threads.ts";
import type { Location } from "./throwables.ts";

/** The error may not have been constructed yet. */
export interface LoadFailure {
  /** The internal name, if it is known. */
  readonly name: string | undefined;
  readonly loader: LoaderId;
  /** The error's internal class name. */
  readonly errorClass: string;
  readonly message: string | undefined;
}

/**
 * Where the agent interface listens. A hook runs on the thread of its event, which is `vm.scheduler.current`, and must
 * neither throw nor allocate in the heap. If it pauses the VM or suspends the thread, that takes hold once the thread
 * stands between two instructions; the events that are still due there follow when it goes on.
 */
export interface Hooks {
  /** The first phase of the boot is over. */
  vmStart?(): void;
  /** The boot is over. */
  vmInit?(): void;
  vmDeath?(): void;
  threadStart?(thread: JavaThread): void;
  threadEnd?(thread: JavaThread): void;
  turnStart?(thread: JavaThread): void;
  /** An agent is about to change the program or its schedule, perhaps between slices. */
  intervention?(): void;

  /** Once for each attempt to define a class that is not hidden, before its supertypes load. May give other bytes. */
  classFileLoad?(request: DefineRequest): Uint8Array | undefined;
  classLoad?(type: JavaClass, origin: string | undefined): void;
  /** The loader gives this class for its name from now on. For the defining loader, it comes before `classLoad`. */
  classRecorded?(loader: LoaderId, type: JavaClass): void;
  /** Bytes were refused, or the VM asked a loader for a class and did not get it. */
  classLoadFailed?(failure: LoadFailure): void;
  /** Redefines classes for a Java agent, so that the other agents hear of it. It alone may throw, an `AgentError`. */
  redefine?(definitions: readonly ClassBytes[]): void;
  classPrepare?(type: JavaClass): void;
  /** Its supertypes' initializations lie between these two. */
  classInitializeStart?(type: JavaClass): void;
  classInitializeEnd?(type: JavaClass, failed: boolean): void;
  /** At a native's first call. */
  nativeBind?(method: Method): void;

  /** For the methods that `Probes.watchCalls` chose, natives too. A synchronized one has yet to take its monitor. */
  methodEntry?(thread: JavaThread, method: Method): void;
  /** Likewise, while the frame is still on the stack. Without an exception, `Memory.readSlot` can read the result. */
  methodExit?(thread: JavaThread, method: Method, exception: Ref, resultAddress: number): void;
  /** After any `methodExit`, for the frames that `Probes.watchFrame` marked. */
  framePop?(frame: JavaFrame, exception: Ref, resultAddress: number): void;
  /** Before each bytecode of a thread whose `singleStep` is set. Natives have none. */
  singleStep?(thread: JavaThread, method: Method, bci: number): void;
  /** After any `singleStep` at the same bytecode. */
  breakpoint?(frame: JavaFrame): void;
  /** Before a bytecode reads a field that `Probes.watchField` chose. The object is null for a static field. */
  fieldAccess?(frame: JavaFrame, field: Field, object: Ref): void;
  /** `Memory.readSlot` can read the new value at that address. */
  fieldModification?(frame: JavaFrame, field: Field, object: Ref, valueAddress: number): void;
  /** Before any frame is popped. `findCatch` tells where it will be caught. */
  exception?(thread: JavaThread, exception: Ref, thrownAt: Location): void;
  /** The top frame stands at the handler. */
  exceptionCatch?(thread: JavaThread, exception: Ref): void;

  monitorContendedEnter?(thread: JavaThread, object: Ref): void;
  monitorContendedEntered?(thread: JavaThread, object: Ref): void;
  /** The timeout is 0 where there is none. */
  monitorWait?(thread: JavaThread, object: Ref, timeoutMs: number): void;
  monitorWaited?(thread: JavaThread, object: Ref, timedOut: boolean): void;

  collectionStart?(): void;
  /** The weak handles of dead objects are null by now. */
  collectionFinish?(report: CollectionReport): void;
  /** At the end of a collection. Its record is gone, so only what never changes about it can be read. */
  classUnload?(type: JavaClass): void;
  /** For what a native or a routine has allocated, where no bytecode shows it. */
  vmObjectAlloc?(thread: JavaThread, object: Ref): void;
  compiledMethodLoad?(unit: Unit): void;
  compiledMethodUnload?(unit: Unit, drop: Drop): void;
  /** `Engine.generated` lists what came before. */
  codeGenerated?(code: GeneratedCode): void;
}
