import { Access } from "../../classfile/types.ts";
import type {
  DebuggerCommand,
  DebuggerEvent,
  Launch,
  PausedEvent,
  Request,
  StepKind,
  ThreadId,
} from "../../protocol/index.ts";
import type {
  ClassRedefineEvent,
  Environment,
  JavaClass,
  JavaThread,
  LocationEvent,
  Subscription,
} from "../api/index.ts";
import { lineage } from "../support/fields.ts";
import { Breakpoints } from "./breakpoints.ts";
import { Classes } from "./classes.ts";
import { Inspector } from "./inspector.ts";
import { Step } from "./step.ts";
import { Traps } from "./traps.ts";

export type DebuggerSettings = Pick<Launch, "mode" | "mainClass" | "classes" | "breakpoints">;

/** Decides when the program stops and goes on. */
export class Debugger {
  private readonly env: Environment;
  private readonly settings: DebuggerSettings;
  private readonly parts: { env: Environment; classes: Classes; traps: Traps };
  private readonly breakpoints: Breakpoints;
  private readonly inspector: Inspector;
  /** In a launch to run, the breakpoints that wait for the first pause. */
  private deferred: Launch["breakpoints"] | undefined;
  private paused: Pick<PausedEvent, "reason" | "thread"> | undefined;
  private step: Step | undefined;
  /** A step ended by SingleStep. Until that thread's next event, a Breakpoint of it is for the same place. */
  private justStepped: { thread: JavaThread; watch: Subscription } | undefined;
  private mainClassSeen = false;
  private pauseAtMain: boolean;
  private removeMainTrap: (() => void) | undefined;

  constructor(env: Environment, settings: DebuggerSettings) {
    this.env = env;
    this.settings = settings;
    this.parts = { env, classes: new Classes(env, settings.classes), traps: new Traps(env) };
    this.inspector = new Inspector(env, this.parts.classes);
    this.breakpoints = new Breakpoints(this.parts, settings.classes, ({ thread }) => this.pause("breakpoint", thread));
    if (settings.mode === "run") this.deferred = settings.breakpoints;
    else this.setBreakpoints(settings.breakpoints);
    this.pauseAtMain = !this.deferred && this.breakpoints.statuses().every(({ state }) => state === "noCode");

    env.on("ClassPrepare", (event) => this.classPrepared(event.class));
    env.on("ClassRedefine", (event) => this.classRedefined(event));
    env.on("Breakpoint", (event) => this.breakpointReached(event));
    env.onCommand((command) => this.obey(command as DebuggerCommand));
  }

  private post(event: DebuggerEvent): void {
    this.env.post(event);
  }

  private obey(command: DebuggerCommand): void {
    if (command.type === "setBreakpoints") {
      if (this.deferred) this.deferred = command.breakpoints;
      else this.setBreakpoints(command.breakpoints);
    } else if (command.type === "request") {
      this.answer(command);
    } else if (command.type === "pause") {
      // Before the program's first class there is nothing to show, and `main` is a moment away.
      if (command.thread !== undefined) this.pause("pause", this.inspector.threadWithId(command.thread));
      else if (this.mainClassSeen || this.pauseAtMain) this.pause("pause", this.threadToShow());
      else this.pauseAtMain = true;
    } else if (this.paused) {
      if (command.type === "step") this.startStep(command.thread, command.kind, command.intoJdk ?? false);
      this.paused = undefined;
      this.inspector.forget();
      this.env.resumeAllThreads();
    }
  }

  private answer({ id, query, params }: Request): void {
    try {
      if (!this.paused) throw new RangeError("The program is running.");
      this.post({ type: "reply", id, result: this.inspector[query as "frames"](params as never) });
    } catch (error) {
      this.post({ type: "reply", id, error: error instanceof Error ? error.message : String(error) });
    }
  }

  private setBreakpoints(breakpoints: Launch["breakpoints"]): void {
    this.deferred = undefined;
    this.breakpoints.replace(breakpoints.filter((each) => "line" in each));
    this.post({ type: "breakpoints", breakpoints: this.breakpoints.statuses() });
  }

  private classPrepared(type: JavaClass): void {
    if (this.breakpoints.bind(type)) this.post({ type: "breakpoints", breakpoints: this.breakpoints.statuses() });
    if (this.mainClassSeen || type.name !== this.settings.mainClass) return;
    this.mainClassSeen = true;
    const method = lineage(type)
      .flatMap(({ methods }) => methods)
      .find(({ name, descriptor }) => name === "main" && descriptor === "([Ljava/lang/String;)V");
    if (!this.pauseAtMain || !method || method.modifiers & (Access.NATIVE | Access.ABSTRACT)) return;
    this.removeMainTrap = this.parts.traps.add({ method, bci: 0 }, ({ thread }) => this.pause("entry", thread));
  }

  private classRedefined({ class: type, changedMethods }: ClassRedefineEvent): void {
    this.parts.classes.redefined(type);
    if (changedMethods.length === 0) return;
    for (const method of changedMethods) this.parts.traps.forget(method);
    this.breakpoints.rebind();
  }

  private breakpointReached(event: LocationEvent): void {
    if (event.thread === this.justStepped?.thread) this.forgetStep();
    else this.parts.traps.spring(event);
  }

  private forgetStep(): void {
    this.justStepped?.watch.dispose();
    this.justStepped = undefined;
  }

  private startStep(id: ThreadId, kind: StepKind, intoJdk: boolean): void {
    const thread = this.inspector.threadWithId(id);
    const [top] = this.inspector.frames({ thread: id, start: 0, count: 1 }).frames;
    // Whoever stepped into the JDK goes on there. Whoever only paused there wants to get back to their own code.
    const staysInJdk =
      top?.library && (kind === "instruction" || (this.paused?.reason === "step" && this.paused.thread === id));
    const request = { thread, kind, unfiltered: intoJdk || Boolean(staysInJdk) };
    this.step = new Step(this.parts, request, (_, byTrap) => {
      if (!byTrap) {
        this.forgetStep();
        this.justStepped = { thread, watch: this.env.on("SingleStep", () => this.forgetStep(), { thread }) };
      }
      this.pause("step", thread);
    });
  }

  /** The running thread if it is in the user's code, else the likeliest other that is. */
  private threadToShow(): JavaThread {
    const { env } = this;
    const score = (thread: JavaThread): number =>
      (env.getStackTrace(thread).some(({ method }) => this.parts.classes.isUserCode(method)) ? 8 : 0) +
      (thread.isDaemon ? 0 : 4) +
      (env.getThreadState(thread) !== "RUNNABLE" ? 0 : thread === env.getCurrentThread() ? 3 : 2);
    const scored = env.getAllThreads().map((thread) => ({ thread, score: score(thread) }));
    return scored.reduce((best, each) => (each.score > best.score ? each : best)).thread;
  }

  private pause(reason: PausedEvent["reason"], thread: JavaThread): void {
    if (this.paused) return;
    this.step?.cancel();
    this.step = undefined;
    this.removeMainTrap?.();
    this.pauseAtMain &&= !this.mainClassSeen;
    this.env.suspendAllThreads();
    this.paused = { reason, thread: thread.id };
    if (this.deferred) this.setBreakpoints(this.deferred);
    const [location] = this.env.getStackTrace(thread, 0, 1);
    this.post({
      type: "paused",
      ...this.paused,
      frame: this.inspector.frames({ thread: thread.id, start: 0, count: 1 }).frames[0],
      breakpoints: location ? this.breakpoints.idsAt(location) : [],
      threads: this.inspector.threads(),
    });
  }
}
