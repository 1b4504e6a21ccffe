import { parseMethodDescriptor } from "../../classfile/descriptors.ts";
import type { FramePop, FramePopsEvent, FrameWatch, WatchingCommand } from "../../protocol/index.ts";
import { AgentError, defineAgent, type Environment, type FramePopEvent, type JavaThread } from "../api/index.ts";
import { lineOf } from "../support/lines.ts";
import { valueText } from "../support/value-text.ts";

export type FramePopsCommand =
  | Extract<WatchingCommand, { type: "watchFrame" | "unwatchFrame" }>
  /** After a pop that pauses, all threads stay suspended until this comes: by then the debugger holds them. */
  | { readonly type: "release" };

const TEXT_ROOM = 120;

interface Mark {
  watch: FrameWatch;
  readonly thread: JavaThread;
  /** How many frames the thread has while the marked one is on top, hidden ones included. */
  readonly frameCount: number;
  readonly sinceMs: number;
  readonly sinceTicks: number;
}

/** Reports the end of each frame that the user flags, for the page's Frame pops panel. It posts `FramePopsEvent`s. */
export const framePopsAgent = defineAgent({
  name: "frame-pops",
  onLoad(env) {
    env.addCapabilities({ canGenerateFramePopEvents: true, canGetLineNumbers: true, canSuspend: true });
    const marks = new Marks(env);
    const post = (news: Pick<FramePopsEvent, "popped" | "error">) =>
      env.post({ type: "framePops", pending: marks.pending, ...news } satisfies FramePopsEvent);

    env.on("FramePop", (event) => {
      const popped = marks.popped(event);
      if (popped?.watch.action === "pause") env.suspendAllThreads();
      post({ popped });
    });
    env.onCommand((message) => {
      const command = message as FramePopsCommand;
      if (command.type === "release") return env.resumeAllThreads();
      try {
        if (command.type === "watchFrame") marks.set(command.thread, command.depth, command.action);
        else marks.clear(command.id);
        post({});
      } catch (error) {
        if (!(error instanceof AgentError)) throw error;
        post({ error: error.message });
      }
    });
  },
});

class Marks {
  private readonly env: Environment;
  private readonly marks = new Set<Mark>();
  private lastId = 0;

  constructor(env: Environment) {
    this.env = env;
  }

  get pending(): FrameWatch[] {
    return [...this.marks].map(({ watch }) => watch);
  }

  /** `shownDepth` leaves out hidden frames, as the page does. */
  set(threadId: number, shownDepth: number, action: FrameWatch["action"]): void {
    const { env } = this;
    const thread = env.getThread(threadId);
    if (!thread) throw new AgentError("THREAD_NOT_ALIVE", "that thread has ended");
    const stack = env.getStackTrace(thread);
    const shown = stack.filter(({ method }) => !method.isHidden);
    const location = shown[shownDepth];
    if (!location) throw new AgentError("NO_MORE_FRAMES", `that thread has no frame at depth ${shownDepth}`);
    const depth = stack.indexOf(location);
    env.notifyFramePop(thread, depth);

    const frameCount = stack.length - depth;
    const existing = this.find(thread, frameCount);
    if (existing) {
      existing.watch = { ...existing.watch, action };
      return;
    }
    const { declaringClass, name, descriptor } = location.method;
    const watch: FrameWatch = {
      id: ++this.lastId,
      action,
      thread: { id: thread.id, name: thread.name },
      height: shown.length - shownDepth,
      className: declaringClass.name,
      methodName: name,
      descriptor,
      line: lineOf(env, location),
    };
    this.marks.add({ watch, thread, frameCount, sinceMs: env.elapsedMs, sinceTicks: env.ticks });
  }

  clear(id: number): void {
    const { env } = this;
    const mark = [...this.marks].find(({ watch }) => watch.id === id);
    if (!mark) return;
    this.marks.delete(mark);
    // A running thread's frames cannot be changed. Its mark stays in the VM, and its pop is then ignored.
    if (env.isThreadSuspended(mark.thread)) {
      env.clearFramePop(mark.thread, env.getFrameCount(mark.thread) - mark.frameCount);
    }
  }

  popped({ thread, method, byException, returnValue, exception }: FramePopEvent): FramePop | undefined {
    const { env } = this;
    const mark = this.find(thread, env.getFrameCount(thread));
    if (!mark) return undefined;
    this.marks.delete(mark);
    const value = byException ? exception : returnValue;
    return {
      watch: mark.watch,
      byException,
      text:
        value === undefined
          ? undefined
          : valueText(value, parseMethodDescriptor(method.descriptor).returnType, TEXT_ROOM),
      line: lineOf(env, env.getStackTrace(thread, 0, 1)[0]),
      durationMs: env.elapsedMs - mark.sinceMs,
      durationTicks: env.ticks - mark.sinceTicks,
    };
  }

  private find(thread: JavaThread, frameCount: number): Mark | undefined {
    return [...this.marks].find((mark) => mark.thread === thread && mark.frameCount === frameCount);
  }
}
