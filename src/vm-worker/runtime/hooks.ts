import type { Ref } from "../memory/layout.ts";
import type { JavaFrame } from "./frames.ts";
import type { JavaClass } from "./java-class.ts";
import type { JavaThread } from "./threads.ts";

/** How a frame ends: with an exception, or with a result that `Memory.readSlot` can read at this address. */
export type FrameOutcome = { readonly exception: Ref } | { readonly resultAddress: number };

/**
 * Where the agent interface listens. A hook runs on the thread of its event, which is `vm.scheduler.current`, and must
 * neither throw nor allocate. If it pauses the VM, that takes hold once the VM stands between two instructions.
 */
export interface Hooks {
  /** The first phase of the boot is over. */
  vmStart?(): void;
  /** The boot is over. */
  vmInit?(): void;
  vmDeath?(): void;
  threadStart?(thread: JavaThread): void;
  threadEnd?(thread: JavaThread): void;
  classLoad?(type: JavaClass): void;
  classPrepare?(type: JavaClass): void;
  /** Before each bytecode of a thread whose `singleStep` is set. Natives have none. */
  singleStep?(frame: JavaFrame): void;
  /** After any `singleStep` at the same bytecode. */
  breakpoint?(frame: JavaFrame): void;
  /** For the frames that `Probes.watchFrame` marked, while they are still on the stack. */
  framePop?(frame: JavaFrame, outcome: FrameOutcome): void;
  /** Before any frame is popped. */
  exception?(thread: JavaThread, exception: Ref): void;
  /** The top frame stands at the handler. */
  exceptionCatch?(thread: JavaThread, exception: Ref): void;
}
