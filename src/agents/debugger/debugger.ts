import { Access } from "../../classfile/types.ts";
import type {
  Breakpoint,
  CompiledClass,
  DebuggerCommand,
  HotSwapCommand,
  Launch,
  PausedEvent,
  StepKind,
  ThreadId,
} from "../../protocol/index.ts";
import type {
  ClassRedefineEvent,
  Environment,
  JavaClass,
  JavaObject,
  JavaThread,
  LocationEvent,
} from "../api/index.ts";
import { lineage } from "../support/fields.ts";
import { mainAmong } from "../support/main-method.ts";
import { Breakpoints } from "./breakpoints/breakpoints.ts";
import { Hits, RUN_TO, type Verdict } from "./breakpoints/hits.ts";
import type { Tools } from "./edits.ts";
import { Evaluator } from "./evaluation/evaluator.ts";
import { type Parts, partsFor } from "./parts.ts";
import { Requests } from "./requests.ts";
import { Stacks } from "./stacks.ts";
import type { Returned } from "./step.ts";
import { Steps } from "./steps.ts";
import { Inspector } from "./views/inspector.ts";
import { allWaitForGood, isSystemThread, likeliestThread, listThreads } from "./views/threads.ts";
import { Values, type Whereabouts } from "./views/values.ts";

export type DebuggerSettings = Pick<
  Launch,
  "mode" | "mainClass" | "tests" | "classes" | "files" | "breakpoints" | "stepFilters" | "pauseAtStep"
> & {
  readonly firstId?: number;
  readonly isRecorded?: boolean;
  /** The program has begun, or another takes it to where it is to pause. */
  readonly joinsLater?: boolean;
};

/** After a HotSwap. */
interface Swapped extends Pick<HotSwapCommand, "breakpoints" | "movedLines" | "sources"> {
  type: "swapped";
  /** Under the names that the VM knows. */
  classes: CompiledClass[];
  /** Those whose new statics have no values yet. */
  uninitialized: JavaClass[];
}

export type DebuggerInput =
  | DebuggerCommand
  | Swapped
  /** Replies with the value of an object that another agent has found, if it has. */
  | { type: "inspect"; id: number; object: JavaObject | undefined }
  /** Pauses where the program stands, or says once more that it does. */
  | ({ type: "arrive"; thread?: ThreadId | undefined } & Pick<PausedEvent, "reason" | "description" | "problem"> &
      Partial<Pick<PausedEvent, "breakpoints" | "exception" | "returned">>)
  /** While the program is a replay, no condition may run Java. */
  | { type: "setReplaying"; on: boolean }
  | { type: "locate"; target: Parameters<Values["whereaboutsOf"]>[0]; onFound(found: Whereabouts | Error): void }
  /** After each slice. `idleMs` is how long no thread will run, which may be for ever. */
  | { type: "sliceEnded"; idleMs: number };

type Move = Extract<DebuggerCommand, { type: "resume" | "step" | "runTo" }>;

/** Why a thread stops, and what the page is told of it. */
interface Stop
  extends Pick<PausedEvent, "reason" | "description" | "problem" | "exception" | "returned">,
    Partial<Pick<PausedEvent, "breakpoints">> {
  readonly thread: JavaThread;
  readonly alone?: boolean;
  /** The user chose this very place. */
  readonly isAimedAt?: boolean;
}

/** How many frames' variables are noted before a step: it may end in the caller. */
const REMEMBERED_FRAMES = 2;

/** Decides when the program stops and goes on. */
export class Debugger {
  private readonly settings: DebuggerSettings;
  private readonly parts: Parts;
  private readonly tools: Tools;
  private readonly hits: Hits;
  private readonly breakpoints: Breakpoints;
  private readonly steps: Steps;
  private readonly requests: Requests;
  /** In a launch to run or to a step, the breakpoints that wait for the first pause. */
  private deferred: Breakpoint[] | undefined;
  /** Threads that the user took to where they stand, be it filtered code. Their steps go on there. */
  private readonly visitors = new Set<JavaThread>();
  /** Where a step has ended, until the breakpoints of that place have had their say. */
  private readonly arriving = new Map<JavaThread, Stop>();
  private reportedDeadlocks = "";
  private mainClassSeen = false;
  private pauseAtMain: boolean;
  private readonly entryTraps: (() => void)[] = [];

  constructor(env: Environment, settings: DebuggerSettings) {
    const parts = partsFor(env, settings.classes, settings.firstId ?? 0);
    const [stacks, values] = [new Stacks(env, parts.holds), new Values(parts, settings.isRecorded)];
    const evaluator = new Evaluator(parts, settings.files);
    this.settings = settings;
    this.parts = parts;
    this.tools = { stacks, values, evaluator, inspector: new Inspector(parts, stacks, values) };
    this.hits = new Hits(parts, evaluator, (verdict) => this.breakpointHit(verdict));
    this.breakpoints = new Breakpoints(parts, this.hits);
    this.steps = new Steps(parts, settings.stepFilters);
    this.requests = new Requests(parts, this.tools, (change, thread) => {
      const alone = !parts.holds.all;
      if (change === "dropFrame") {
        this.steps.arrive(thread, true);
        this.announce({ reason: "frame", thread });
      } else {
        this.startStep(thread, change === "forceReturn" ? "out" : "over", false, { reason: "frame", thread, alone });
        this.release([thread]);
      }
    });
    if (settings.mode === "run" || (settings.pauseAtStep && !settings.joinsLater)) this.deferred = settings.breakpoints;
    else this.breakpoints.replace(settings.breakpoints);
    this.pauseAtMain = !this.deferred && !settings.joinsLater && !this.breakpoints.canHit;
    if (settings.joinsLater) this.mainClassSeen = this.hits.hasProgram = true;

    env.on("ClassPrepare", (event) => this.classPrepared(event.class));
    env.on("ClassRedefine", (event) => this.classRedefined(event));
    env.on("Breakpoint", (event) => this.trapReached(event));
    env.onCommand((command) => this.obey(command as DebuggerInput));
  }

  private obey(command: DebuggerInput): void {
    const { jobs, holds, post } = this.parts;
    const { calls, compiler } = this.tools.evaluator;
    switch (command.type) {
      case "sliceEnded":
        if (calls.sliceEnded(command.idleMs)) post({ type: "stirred" });
        else this.lookForDeadlock(command.idleMs);
        break;
      case "setBreakpoints":
        this.setBreakpoints(command.breakpoints);
        break;
      case "swapped":
        this.swapped(command);
        break;
      case "arrive":
        this.arrive(command);
        break;
      case "setReplaying":
        this.hits.mayRunJava = !command.on;
        break;
      case "locate":
        try {
          command.onFound(this.tools.values.whereaboutsOf(command.target));
        } catch (error) {
          command.onFound(error as Error);
        }
        break;
      case "setStepFilters":
        this.steps.setFilters(command.filters);
        break;
      case "request":
        this.requests.answer(command);
        break;
      case "inspect":
        this.requests.inspect(command.id, command.object);
        break;
      case "expressionCompiled":
        compiler.answered(command);
        break;
      case "cancelEvaluation":
        this.requests.cancel();
        break;
      case "pause":
        calls.cancel();
        // A condition that waits for javac keeps the program still already, and need not be waited for.
        if (holds.isPaused || holds.isCalling) jobs.run(() => this.pauseAsked(command.thread));
        else this.pauseAsked(command.thread);
        break;
      default:
        this.requests.cancel();
        jobs.run(() => this.move(command));
    }
  }

  private setBreakpoints(breakpoints: Breakpoint[]): void {
    if (this.deferred) this.deferred = breakpoints;
    else this.breakpoints.replace(breakpoints);
  }

  private swapped({ classes, movedLines, sources, breakpoints, uninitialized }: Swapped): void {
    const { parts, tools } = this;
    parts.classes.swapped(classes, movedLines);
    parts.classes.findObsolete();
    tools.evaluator.setSources(sources);
    tools.evaluator.classesChanged();
    tools.stacks.forget();
    this.setBreakpoints(breakpoints);
    // A running program initializes them when it needs them. In a pause, they are wanted now.
    if (parts.holds.all)
      for (const type of uninitialized) parts.jobs.add(tools.evaluator.initialize(likeliestThread(parts), type));
  }

  private pauseAsked(id: ThreadId | undefined): void {
    // Before the program's first class there is nothing to show, and `main` is a moment away.
    if (id !== undefined) this.pause({ reason: "pause", thread: this.tools.stacks.threadWithId(id) });
    else if (this.mainClassSeen || this.pauseAtMain)
      this.pause({ reason: "pause", thread: likeliestThread(this.parts) });
    else this.pauseAtMain = true;
  }

  private arrive({ type: _, thread: id, ...said }: Extract<DebuggerInput, { type: "arrive" }>): void {
    const thread = this.parts.env.getAllThreads().find((each) => each.id === id) ?? likeliestThread(this.parts);
    if (this.parts.holds.all) this.announce({ ...said, thread });
    else this.pause({ ...said, thread });
  }

  private move(command: Move): void {
    const { holds } = this.parts;
    const { stacks, inspector } = this.tools;
    if (!holds.isPaused) return;
    if (command.type === "step") {
      const thread = stacks.threadWithId(command.thread);
      if (!holds.stands(thread)) {
        this.pause({ reason: "step", thread, alone: true });
        return;
      }
      const depths = stacks.of(thread.id).slice(0, REMEMBERED_FRAMES).keys();
      for (const depth of depths) inspector.variables({ thread: thread.id, depth });
      this.startStep(thread, command.kind, command.intoJdk ?? false, { reason: "step", thread, alone: !holds.all });
      this.release([thread]);
    } else {
      this.breakpoints.runTo(command.type === "runTo" ? command : undefined);
      this.release([...holds.pausedAlone]);
    }
  }

  private release(threads: readonly JavaThread[]): void {
    const { holds } = this.parts;
    const { stacks, values, evaluator } = this.tools;
    holds.all = false;
    for (const thread of threads) holds.pausedAlone.delete(thread);
    stacks.forget();
    values.forget();
    evaluator.compiler.forget("failures");
    this.steps.resume();
    holds.apply();
  }

  private startStep(thread: JavaThread, kind: StepKind, unfiltered: boolean, stop: Stop): void {
    const [top] = this.tools.stacks.of(thread.id);
    // Whoever went into filtered code goes on there. Whoever only paused there wants to get back to their own.
    const isInside = top && this.steps.isFiltered(top.method.declaringClass);
    const staysInside = isInside && (kind === "instruction" || this.visitors.has(thread));
    this.steps.start(thread, kind, unfiltered || Boolean(staysInside), (returned, byTrap) => {
      this.arriving.set(thread, { ...stop, returned: returned && this.describeReturn(returned) });
      if (!byTrap) this.springTraps({ ...this.parts.env.getStackTrace(thread, 0, 1)[0], thread });
    });
    this.parts.holds.frozen.delete(thread);
  }

  private describeReturn({ className, methodName, descriptor, value }: Returned): PausedEvent["returned"] {
    return { className, methodName, value: this.tools.values.describe(value, descriptor) };
  }

  private classPrepared(type: JavaClass): void {
    if (!this.parts.classes.isLibrary(type)) this.hits.hasProgram = true;
    this.breakpoints.classPrepared(type);
    const isMain = !this.mainClassSeen && type.name === this.settings.mainClass;
    if (isMain) this.mainClassSeen = this.hits.hasProgram = true;
    if (!this.pauseAtMain) return;
    for (const method of this.entriesOf(type, isMain)) {
      if (method.modifiers & (Access.NATIVE | Access.ABSTRACT)) continue;
      const arrive = ({ thread }: { thread: JavaThread }): void =>
        void this.arriving.set(thread, { reason: "entry", thread });
      this.entryTraps.push(this.parts.traps.add({ method, bci: 0 }, arrive));
    }
  }

  /** Those of a class's methods where the program starts: `main`, or the tests that are to run. */
  private entriesOf(type: JavaClass, isMain: boolean): JavaClass["methods"] {
    const { tests } = this.settings;
    if (tests) {
      const names = tests.filter(({ className }) => className === type.name).map(({ methodName }) => methodName);
      return names.length > 0 ? type.methods.filter(({ name }) => names.includes(name)) : [];
    }
    return isMain ? mainAmong(lineage(type).flatMap(({ methods }) => methods)) : [];
  }

  private classRedefined({ class: type, changedMethods }: ClassRedefineEvent): void {
    this.parts.classes.redefined(type);
    if (changedMethods.length === 0) return;
    for (const method of changedMethods) this.parts.traps.forget(method);
    this.tools.evaluator.classesChanged();
    this.tools.stacks.forget();
    this.parts.classes.findObsolete();
    this.breakpoints.rebind();
  }

  private trapReached(event: LocationEvent): void {
    if (!this.parts.holds.ignores(event.thread) && !this.steps.leave(event.thread)) this.springTraps(event);
  }

  private springTraps(event: LocationEvent): void {
    const { holds, traps, jobs } = this.parts;
    const { thread } = event;
    this.hits.gather();
    traps.spring(event);
    this.hits.judge();
    const stop = this.arriving.size > 0 && this.arriving.get(thread);
    if (!stop) return;
    const unclaim = holds.claim(thread);
    jobs.run(() => {
      unclaim();
      this.arriving.delete(thread);
      this.pause(stop);
    });
  }

  private breakpointHit({ thread, ids, alone, isPassing, description, problem, exception, returned }: Verdict): void {
    const breakpoints = ids.filter((id) => id !== RUN_TO);
    const step = this.arriving.get(thread);
    this.pause({
      reason: step?.reason ?? (breakpoints.length > 0 ? "breakpoint" : "step"),
      thread,
      alone: alone && (!step || step.alone),
      isAimedAt: !isPassing,
      breakpoints,
      description,
      problem,
      exception: exception && this.tools.values.describe(exception),
      returned: returned ? this.describeReturn(returned) : step?.returned,
    });
  }

  /** Once all of the program's threads wait without a timeout. The virtual clock is never idle: it serves the JDK's. */
  private lookForDeadlock(idleMs: number): void {
    const { env, holds } = this.parts;
    if (this.settings.mode === "run" || holds.isPaused || holds.isCalling || env.phase !== "live") return;
    const last = env.getCurrentThread();
    if (idleMs === 0 && !(last && isSystemThread(last))) return;
    if (last && !isSystemThread(last) && env.getThreadState(last) === "TIMED_WAITING") return;
    if (!allWaitForGood(env)) return;
    const cycles = env.findDeadlocks();
    if (cycles.length > 0 && namesOf(cycles) !== this.reportedDeadlocks)
      this.pause({ reason: "deadlock", thread: cycles[0][0] });
  }

  private pause(stop: Stop): void {
    const { holds } = this.parts;
    const { thread, alone } = stop;
    if (holds.all || (stop.reason !== "pause" && holds.pausedAlone.has(thread))) return;
    this.steps.cancel(alone ? thread : undefined);
    this.breakpoints.runTo(undefined);
    for (const remove of this.entryTraps.splice(0)) remove();
    this.pauseAtMain &&= !this.mainClassSeen;
    if (alone) holds.pausedAlone.add(thread);
    else holds.all = true;
    holds.apply();
    if (!alone) this.visitors.clear();
    if (stop.reason === "step" || stop.isAimedAt) this.visitors.add(thread);
    else this.visitors.delete(thread);
    if (this.deferred) this.breakpoints.replace(this.deferred);
    this.deferred = undefined;
    this.announce(stop);
  }

  private announce({ thread, alone, isAimedAt, breakpoints = [], ...said }: Stop): void {
    const { parts } = this;
    const { inspector, values } = this.tools;
    const cycles = parts.env.findDeadlocks();
    const virtualThreads = parts.env.getVirtualThreadCount();
    this.reportedDeadlocks = namesOf(cycles);
    this.breakpoints.report();
    parts.post({
      type: "paused",
      ...said,
      thread: thread.id,
      frame: inspector.frames({ thread: thread.id, start: 0, count: 1 }).frames[0],
      breakpoints,
      threads: listThreads(parts, values, [thread, ...cycles.flat()]),
      ...(virtualThreads > 0 && { virtualThreads }),
      ...(!parts.holds.all && { othersRun: true }),
      ...(cycles.length > 0 && { deadlocks: cycles.map((cycle) => cycle.map(({ id }) => id)) }),
    });
  }
}

function namesOf(cycles: readonly JavaThread[][]): string {
  return cycles.map((cycle) => cycle.map(({ id }) => id)).join(" ");
}
