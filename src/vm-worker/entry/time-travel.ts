import { replyTo } from "../../agents/support/requests.ts";
import type {
  Breakpoint,
  Launch,
  PausedEvent,
  ProgramCommand,
  ProgramEvent,
  Queries,
  RecordingCommand,
  RecordingStatus,
  Reply,
  TravelCommand,
} from "../../protocol/index.ts";
import { hasReached } from "../recording/moment.ts";
import { startOf } from "../recording/recording.ts";
import { type ChangingCommand, mayChange, type SharedRecording } from "../recording/shared.ts";
import type { RunStatus } from "../vm.ts";
import type { AgentsEvent, Arrival } from "./agents.ts";
import { describeChange } from "./changes.ts";
import { type Destination, Destinations, type Visit } from "./destinations.ts";
import { follow } from "./following.ts";
import type { Machine } from "./machine.ts";
import { acrossSwaps, forThePast } from "./past-breakpoints.ts";
import { Program } from "./program.ts";
import { type Change, Recorder } from "./recorder.ts";
import { type EvaluationRequest, Rehearsals } from "./rehearsals.ts";
import { awaitEvent, intercept, type Task } from "./tasks.ts";
import { messageOf } from "./user-agents.ts";
import { isRecordingCommand } from "./vm-requests.ts";

/** What time travel needs of the session. */
export interface Stage {
  post(event: ProgramEvent): void;
  /** Hands the command to that program, as in a run that is not recorded. */
  obey(command: ProgramCommand, program: Program): void;
  /** Tells the page all that the shown program has to report. */
  flush(): void;
}

interface Queued {
  readonly task: Task;
  readonly kind: "journey" | "following" | "evaluation";
  readonly onCancel?: () => void;
}

const SLICE_MS = 8;
const PROGRESS_INTERVAL_MS = 200;
const MOVES: readonly string[] = ["resume", "step", "runTo"];
/** These concern agents that only the present has. */
const FOR_THE_PRESENT: readonly string[] = [
  ...["setWatching", "attachAgent", "detachAgent", "agentCommand"],
  ...["setProfiling", "resetProfile", "takeProfile"],
];

/**
 * A recorded run. The present stays as it is, with all its agents, while the page is shown a visit: a second program,
 * restored and replayed. A change makes the visit the present.
 */
export class TimeTravel {
  private readonly stage: Stage;
  private readonly recorder: Recorder;
  private readonly destinations: Destinations;
  private readonly rehearsals: Rehearsals;
  /** With the breakpoints and filters as they are now. */
  private launch: Launch;
  /** The lines of its breakpoints are those after this many HotSwaps. */
  private breakpointSwaps = 0;
  private watchesRegions = false;
  private visit: Visit | undefined;
  private readonly queue: Queued[] = [];
  /** Changes that were asked for and have no answer yet. Each is noted when it first does anything. */
  private readonly pending: { change: Omit<Change, "moment">; isNoted: boolean }[] = [];
  private isStepping = false;
  /** The latest of the shown program, and of the present. */
  private pause: PausedEvent | undefined;
  private presentPause: PausedEvent | undefined;
  private programs = 0;
  private progressDueMs = 0;

  /** It is on its way to a shared moment. */
  isFollowing: boolean;

  constructor(present: Program, launch: Launch, stage: Stage, shared: SharedRecording | undefined) {
    this.stage = stage;
    this.launch = launch;
    this.recorder = new Recorder(present, launch.recordingBytes);
    this.destinations = new Destinations(
      this.recorder,
      () => this.launch,
      (machine) => this.watch(machine, forThePast(this.breakpointsIn(machine)), true),
    );
    this.rehearsals = new Rehearsals(
      (origin) => this.copyOf(origin),
      (event) => stage.post(event),
    );
    this.adopt(present);
    this.recorder.keepUp();
    this.isFollowing = shared !== undefined;
    if (shared) this.queue.push({ kind: "following", task: this.followShared(shared) });
  }

  get shown(): Program {
    return this.visit?.program ?? this.recorder.present;
  }

  get status(): RecordingStatus | undefined {
    return this.recorder.statusOf(this.shown);
  }

  /** The shown program is not to run, because `work` has something to do. */
  get isBusy(): boolean {
    return this.queue.length > 0;
  }

  handle(command: ProgramCommand): void {
    const { shown, recorder } = this;
    this.keepUp();
    if (isRecordingCommand(command)) this.handleOwn(command);
    else if (command.type === "expressionCompiled" && this.rehearsals.answered(command)) return;
    else if (command.type === "setBreakpoints" || command.type === "setStepFilters") this.configure(command);
    else if (command.type === "pause" && this.queue.some(({ kind }) => kind !== "evaluation")) this.giveUp();
    else if (FOR_THE_PRESENT.includes(command.type)) this.obeyIfAlive(command, recorder.present);
    else if (command.type === "request" && this.answerFromCopy(command)) return;
    else if (shown.hasExited) return;
    else if (isRehearsed(command)) this.rehearse(command);
    else if (mayChange(command) && !isLook(command)) this.change(command);
    else {
      if (command.type === "request" && command.query === "watchRegions") {
        this.watchesRegions = command.params.on;
        if (this.visit) recorder.present.agents.watchRegions(command.params.on);
      }
      if (command.type === "cancelEvaluation" || command.type === "pause") this.cancel("evaluation");
      if (MOVES.includes(command.type)) {
        if (this.queue[0]?.kind === "following") return;
        this.cancel("evaluation", "journey");
        this.rehearsals.forget();
        this.isStepping = command.type === "step";
      }
      this.stage.obey(command, shown);
    }
  }

  /** One slice of it. */
  work(): RunStatus {
    for (const endMs = performance.now() + SLICE_MS; this.queue.length > 0 && performance.now() < endMs; ) {
      const [first] = this.queue;
      const { done, value } = first.task.next();
      if (done) this.queue.splice(this.queue.indexOf(first), 1);
      else if (value && value.kind !== "running") return value;
    }
    if (this.queue[0]?.kind === "journey") this.progress(this.destinations.replayer.done);
    return { kind: "running" };
  }

  /** Runs the shown program. A visit that has come to its end gives way to what follows. */
  runSlice(): RunStatus {
    const { visit, shown } = this;
    this.keepUp();
    const startMs = performance.now();
    if (!visit) {
      const status = shown.runSlice();
      this.keepUp(status.kind === "suspended" ? 0 : performance.now() - startMs);
      return status;
    }
    const limit = visit.stretch.end ?? this.recorder.end;
    try {
      const status = shown.runSlice(this.pending.length > 0 ? undefined : limit);
      if (this.visit !== visit || shown.vm.paused || !(shown.hasExited || hasReached(shown.vm, limit))) return status;
      this.queue.push({ kind: "journey", task: this.goOnAfter(visit) });
    } catch (error) {
      if (this.visit !== visit) throw error;
      this.show({ arrival: { reason: "travel", problem: `The replay failed: ${messageOf(error)}` } });
    }
    return { kind: "running" };
  }

  private keepUp(workedMs = 0): void {
    if (!this.visit && this.pending.length === 0) this.recorder.keepUp(workedMs);
  }

  private handleOwn(command: RecordingCommand): void {
    const { recorder } = this;
    if (command.type !== "request") {
      this.cancel("evaluation", "journey");
      this.queue.push({ kind: "journey", task: this.travel(command) });
      return;
    }
    const answer = (): Queries["lanes" | "exportRecording"]["result"] =>
      command.query === "lanes"
        ? recorder.lanes.draw(command.params, recorder.end.ticks)
        : recorder.export(this.shown, this.pause?.thread);
    this.stage.post(replyTo(command.id, answer));
  }

  private configure(command: Extract<ProgramCommand, { type: "setBreakpoints" | "setStepFilters" }>): void {
    const isFilters = command.type === "setStepFilters";
    this.launch = {
      ...this.launch,
      ...(isFilters ? { stepFilters: command.filters } : { breakpoints: command.breakpoints }),
    };
    if (!isFilters) this.breakpointSwaps = this.shown.machine.history.swaps.length;
    if (!isFilters && this.queue[0]?.kind === "following") return;
    const { present } = this.recorder;
    for (const program of new Set([present, this.shown])) {
      const own = this.breakpointsIn(program.machine);
      const breakpoints = program === present ? own : forThePast(own);
      this.obeyIfAlive(isFilters ? command : { ...command, breakpoints }, program);
    }
  }

  private breakpointsIn({ history }: Machine): Breakpoint[] {
    const { swaps } = this.recorder.present.machine.history;
    return acrossSwaps(this.launch.breakpoints, swaps, this.breakpointSwaps, history.swaps.length);
  }

  private keepBreakpoints(breakpoints: Breakpoint[], { machine }: Program): void {
    this.launch = { ...this.launch, breakpoints };
    this.breakpointSwaps = machine.history.swaps.length;
  }

  private obeyIfAlive(command: ProgramCommand, program: Program): void {
    if (!program.hasExited) this.stage.obey(command, program);
  }

  /** What an evaluation made exists only in its copy, where it can be looked at and no more. */
  private answerFromCopy(request: Extract<ProgramCommand, { type: "request" }>): boolean {
    const copy = request.query === "children" && this.rehearsals.ownerOf(request.params.ref);
    if (!copy) return false;
    const stop = intercept(copy, (event) => {
      const { variables = [] } = (event as { result?: Partial<Queries["children"]["result"]> }).result ?? {};
      for (const variable of variables) delete variable.settable;
      this.stage.post(event);
      return true;
    });
    copy.agents.command(request);
    stop();
    return true;
  }

  private rehearse(request: EvaluationRequest): void {
    const { stage, rehearsals } = this;
    const cancelled: Reply = {
      type: "reply",
      id: request.id,
      result: { error: "The evaluation was cancelled.", sideEffects: false },
    };
    const task = function* (this: TimeTravel): Task {
      let reply: Reply;
      try {
        // A change that was asked for earlier comes first.
        while (this.pending.length > 0) {
          const status = this.shown.runSlice();
          if (status.kind === "exited") break;
          if (this.pending.length > 0) yield status;
        }
        reply = yield* rehearsals.evaluate(this.shown, request);
      } catch (error) {
        reply = { type: "reply", id: request.id, error: messageOf(error) };
      }
      if (!this.shown.output.isEmpty) stage.flush();
      stage.post(reply);
    };
    this.queue.push({ kind: "evaluation", task: task.call(this), onCancel: () => stage.post(cancelled) });
  }

  private change(command: ChangingCommand): void {
    const { shown } = this;
    this.cancel("journey");
    const entry = { change: describeChange(command, shown), isNoted: false };
    if (command.type === "request") this.pending.push(entry);
    // These change the program whatever its agents make of them.
    if (command.type !== "request" || command.query === "freeze") this.intervene(entry);
    if (command.type === "hotSwap") this.rehearsals.classesChanged();
    this.stage.obey(command, shown);
  }

  private intervene(entry = this.pending.at(0)): void {
    if (entry?.isNoted) return;
    const { visit, recorder, stage } = this;
    if (visit) {
      this.keepBreakpoints(this.breakpointsIn(visit.program.machine), visit.program);
      recorder.fork(visit.program, visit.stretch);
      this.visit = undefined;
      this.presentPause = this.pause;
      visit.program.agents.stopReplaying(this.launch.breakpoints);
      stage.post({ type: "forked", ticks: recorder.end.ticks });
    }
    if (entry) entry.isNoted = true;
    recorder.intervene(entry && { ...entry.change, moment: recorder.end });
  }

  private cancel(...kinds: Queued["kind"][]): void {
    for (const each of this.queue.filter(({ kind }) => kinds.includes(kind))) {
      this.queue.splice(this.queue.indexOf(each), 1);
      each.task.return();
      each.onCancel?.();
    }
  }

  private giveUp(): void {
    const wasFollowing = this.queue[0].kind === "following";
    this.cancel("evaluation", "journey", "following");
    if (wasFollowing) this.restoreBreakpoints();
    this.isFollowing = false;
    this.show({ visit: this.visit, arrival: { reason: "pause", thread: this.pause?.thread } });
  }

  private *travel(command: TravelCommand): Task {
    const { shown } = this;
    this.progressDueMs = performance.now() + PROGRESS_INTERVAL_MS;
    this.destinations.replayer.done = 0;
    if (!shown.hasExited && (!shown.vm.paused || this.pending.length > 0) && shown.vm.life.state.hasReachedMain) {
      const isPause = (event: AgentsEvent): event is PausedEvent => event.type === "paused";
      shown.agents.command({ type: "cancelEvaluation" });
      while (this.pending.length > 0 && shown.runSlice().kind !== "exited") yield;
      if (!shown.vm.paused) this.notePause(shown, yield* awaitEvent(shown, isPause, () => shown.agents.pause("pause")));
      this.keepUp();
    }
    try {
      this.show(yield* this.destinations.of(command, shown));
    } catch (error) {
      const problem = messageOf(error);
      this.show({ visit: this.visit, arrival: { reason: "travel", thread: this.pause?.thread, problem } });
    }
  }

  /** A step ends where its stretch does, and so does a run that had stopped there at a breakpoint which is still set. */
  private *goOnAfter({ stretch }: Visit): Task {
    const { recording, end } = this.recorder;
    const next = recording.stretches.at(recording.stretches.indexOf(stretch) + 1);
    const destination = yield* this.destinations.at(next ? startOf(next) : end, {
      reason: "step",
      thread: this.pause?.thread,
    });
    const hits = destination.visit ? [] : (this.presentPause?.breakpoints ?? []);
    const isAtBreakpoint = this.launch.breakpoints.some(({ id }) => hits.includes(id));
    if (this.isStepping) this.show(destination);
    else if (isAtBreakpoint && this.presentPause)
      this.show({ arrival: { reason: "breakpoint", thread: this.presentPause.thread } });
    else {
      this.turnTo(destination.visit);
      if (!this.shown.hasExited) this.shown.agents.command({ type: "resume" });
    }
  }

  private *followShared(shared: SharedRecording): Task {
    const { present } = this.recorder;
    const arrival = yield* follow(present, shared, {
      obey: (command) => this.change(command),
      sliceEnded: (workedMs, done) => {
        this.keepUp(workedMs);
        this.progress(done);
      },
      settled: () => void this.pending.splice(0),
    });
    this.restoreBreakpoints();
    this.isFollowing = false;
    this.show({ arrival });
  }

  /** None is in force while a shared recording is followed. */
  private restoreBreakpoints(): void {
    const { present } = this.recorder;
    this.obeyIfAlive({ type: "setBreakpoints", breakpoints: this.breakpointsIn(present.machine) }, present);
  }

  private progress(done: number): void {
    if (performance.now() < this.progressDueMs) return;
    this.progressDueMs = performance.now() + PROGRESS_INTERVAL_MS;
    this.stage.post({ type: "travelling", done: Math.max(0, Math.min(1, done)) });
  }

  /** An exit is for the session to find. */
  private show(destination: Destination): void {
    this.turnTo(destination.visit);
    const { shown } = this;
    if ("event" in destination) this.received(shown, destination.event);
    else if (!shown.hasExited) shown.agents.arrive(this.withPresentPause(destination.arrival));
  }

  /** Back in the present, the thread is the one that had stopped there, with what hit. */
  private withPresentPause(arrival: Arrival): Arrival {
    const { visit, presentPause } = this;
    if (visit || !presentPause) return arrival;
    const { thread, description, breakpoints, exception, returned } = presentPause;
    return {
      ...(this.shown.vm.paused && { description, breakpoints, exception, returned }),
      ...arrival,
      thread: arrival.thread ?? thread,
    };
  }

  private turnTo(visit: Visit | undefined): void {
    const [left, leftVisit] = [this.shown, this.visit];
    this.rehearsals.forget();
    if (visit === leftVisit) {
      left.isExitReported = false;
      return;
    }
    this.stage.flush();
    this.visit = visit;
    this.shown.takeStageFrom(left);
    leftVisit?.program.machine.discard();
  }

  private watch(machine: Machine, breakpoints: Breakpoint[], isRecorded: boolean): Program {
    const { present } = this.recorder;
    const program = new Program(machine, this.launch.settings);
    program.agents.join(
      { ...this.launch, breakpoints },
      present.agents,
      machine.history.swaps,
      ++this.programs,
      isRecorded,
    );
    program.agents.watchRegions(this.watchesRegions);
    if (isRecorded) this.adopt(program);
    return program;
  }

  private copyOf(origin: Program): Program {
    const machine = origin.machine.snapshot().restore();
    if (machine.head) machine.head.mode = "off";
    const copy = this.watch(machine, [], false);
    copy.agents.copyIdsFrom(origin.agents);
    return copy;
  }

  private adopt(program: Program): void {
    program.agents.post = (event) => this.received(program, event);
    program.vm.hooks.intervention = () => {
      if (program === this.shown) this.intervene();
      else if (program === this.recorder.present) this.recorder.intervene(undefined);
    };
  }

  private notePause(program: Program, event: PausedEvent | undefined): void {
    this.pause = event;
    if (program === this.recorder.present) this.presentPause = event;
  }

  private received(program: Program, event: AgentsEvent): void {
    const { present } = this.recorder;
    // Only the present has counted hits.
    const speaker = event.type === "breakpoints" && !present.hasExited ? present : this.shown;
    if (program !== speaker) return;
    if (event.type === "paused") this.notePause(program, event);
    if (event.type === "hotSwapped" && "changes" in event.outcome && this.queue[0]?.kind !== "following")
      this.keepBreakpoints(program.machine.history.swaps.at(-1)?.command.breakpoints ?? [], program);
    const answered = this.pending.findIndex(
      ({ change: { command } }) => event.type === "reply" && "id" in command && command.id === event.id,
    );
    if (answered >= 0 && this.pending.splice(answered, 1)[0].isNoted) this.stage.flush();
    this.stage.post(event);
  }
}

function isLook(command: ChangingCommand): boolean {
  return command.type === "request" && command.query === "evaluate" && command.params.readOnly === true;
}

function isRehearsed(command: ProgramCommand): command is EvaluationRequest {
  if (command.type !== "request" || (command.query !== "evaluate" && command.query !== "callToString")) return false;
  return !command.params.keepEffects && !isLook(command);
}
