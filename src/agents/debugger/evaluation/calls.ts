import {
  AgentError,
  type Argument,
  type CallResult,
  type JavaMethod,
  type JavaThread,
  type JavaValue,
} from "../../api/index.ts";
import { valueText } from "../../support/value-text.ts";
import { type Task, until } from "../jobs.ts";
import type { Parts } from "../parts.ts";
import { awaitedBy } from "../views/threads.ts";
import { EvaluationError } from "./results.ts";

/** By the program's clock. A call that is busy has the shorter time, if it has also made this many ticks. */
const LIMIT_MS = 10_000;
const BUSY = { ms: 2000, ticks: 100_000_000 };
/** What a call has left once nobody wants its result. Cutting one off can leave the library's state half changed. */
const GRACE_MS = 500;
/** What `finally` blocks get before they are cut off too. */
const CLEAN_UP_TICKS = 200_000;
const MESSAGE_ROOM = 300;

interface Running {
  readonly thread: JavaThread;
  startMs: number;
  readonly startTicks: number;
  cancelAtMs: number;
  cutOff?: { readonly reason: string; readonly ticks: number };
}

/** Runs Java for a job while the program's threads stand still, and cuts off what does not end. */
export class Calls {
  /** How often Java has run. */
  count = 0;
  private readonly parts: Parts;
  private running: Running | undefined;
  private afterSlice: ((value: undefined) => void) | undefined;

  constructor(parts: Parts) {
    this.parts = parts;
  }

  /** On the thread itself, with its locks and thread-locals, unless it is in the middle of a wait. */
  *call(thread: JavaThread, method: JavaMethod, args: readonly Argument[]): Task<JavaValue | undefined> {
    const { env, holds } = this.parts;
    let resume: (result: CallResult) => void;
    const onDone = (result: CallResult): void => resume(result);
    holds.setWork("java");
    let runner = thread;
    try {
      env.callMethod(thread, method, args, onDone);
    } catch (error) {
      if (!(error instanceof AgentError && error.code === "THREAD_NOT_SUSPENDED")) throw error;
      runner = env.callMethodOnNewThread(method, args, onDone);
    }
    const running: Running = { thread: runner, startMs: env.elapsedMs, startTicks: env.ticks, cancelAtMs: Infinity };
    this.running = running;
    this.count++;
    holds.isCalling = true;
    const unclaim = holds.claim(thread);
    const result = yield* until<CallResult>((given) => {
      resume = given;
    });
    unclaim();
    holds.isCalling = false;
    this.running = undefined;
    if (running.cutOff) throw new EvaluationError(`The evaluation was cut off: ${running.cutOff.reason}.`);
    if ("value" in result) return result.value;
    throw new EvaluationError(`Threw ${valueText(result.exception, "", MESSAGE_ROOM)}`, result.exception);
  }

  /** A frame can only be changed from outside the VM's loop. */
  *betweenSlices(): Task<void> {
    this.parts.holds.setWork("waiting");
    yield* until((resume) => {
      this.afterSlice = resume;
    });
  }

  cancel(): void {
    const { running } = this;
    if (running) running.cancelAtMs = Math.min(running.cancelAtMs, this.parts.env.elapsedMs + GRACE_MS);
  }

  /** `idleMs` is how long no thread will run. Returns whether the VM may have something to do again. */
  sliceEnded(idleMs: number): boolean {
    const { running, afterSlice } = this;
    const { env, holds } = this.parts;
    this.afterSlice = undefined;
    afterSlice?.(undefined);
    if (!running) return afterSlice !== undefined;
    const { cutOff } = running;
    if (!cutOff && this.needsOthers(running, idleMs) && holds.admit((thread) => this.isIdleWorker(thread))) {
      running.startMs = env.elapsedMs;
      return true;
    }
    const goesOn = cutOff && idleMs === 0 && env.ticks < cutOff.ticks + CLEAN_UP_TICKS;
    const reason = goesOn ? undefined : (cutOff?.reason ?? this.reasonToCutOff(running, idleMs));
    if (reason === undefined) return false;
    running.cutOff = { reason, ticks: env.ticks };
    env.abortCall(running.thread);
    return true;
  }

  private needsOthers({ thread }: Running, idleMs: number): boolean {
    const { env } = this.parts;
    const waits = idleMs > 0 || env.getThreadState(thread) !== "RUNNABLE";
    return waits && env.getStackTrace(thread, 0, 1).at(0)?.method.name !== "sleep";
  }

  /** A call that waits may be waiting for a task that it gave to a pool. */
  private isIdleWorker(thread: JavaThread): boolean {
    const { env, classes } = this.parts;
    const stack = env.getStackTrace(thread);
    return (
      stack.some(({ method }) => method.name === "runWorker") && !stack.some(({ method }) => classes.isUserCode(method))
    );
  }

  private reasonToCutOff({ thread, startMs, startTicks, cancelAtMs }: Running, idleMs: number): string | undefined {
    const { env, classes } = this.parts;
    const untilMs = env.elapsedMs + idleMs;
    const isBusy = untilMs - startMs > BUSY.ms && env.ticks - startTicks > BUSY.ticks;
    const isLate = untilMs - startMs > LIMIT_MS;
    if (!isBusy && !isLate && untilMs < cancelAtMs) return undefined;
    // A class whose initializer is cut off is lost to the program, and the JDK's all end soon.
    const initializes = ({ name, declaringClass }: JavaMethod) =>
      name === "<clinit>" && classes.isLibrary(declaringClass);
    if (!isLate && env.getStackTrace(thread).some(({ method }) => initializes(method))) return undefined;
    if (!isBusy && !isLate) return "it was cancelled";
    const state = env.getThreadState(thread);
    const owner = awaitedBy(env, thread)?.owner;
    if (owner) return `it waited for a lock that the paused thread "${owner.name}" holds`;
    if (state === "TIMED_WAITING") return `it would have waited for more than ${LIMIT_MS / 1000} seconds`;
    return state === "RUNNABLE" && idleMs === 0 ? "it ran for too long" : "it waited for another thread, or for input";
  }
}
