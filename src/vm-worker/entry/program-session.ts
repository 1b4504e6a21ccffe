import type { Launch, ProgramCommand, ProgramEvent, UserAgent, VmSettings } from "../../protocol/index.ts";
import type { FileSystem } from "../host/file-system.ts";
import { decodeRecording, type SharedRecording } from "../recording/shared.ts";
import { Tape } from "../recording/tape.ts";
import type { RunStatus } from "../vm.ts";
import type { AgentsCommand } from "./agents.ts";
import { Program } from "./program.ts";
import { realClock, realTimeZone } from "./real-world.ts";
import { failedEvent, type Surroundings } from "./surroundings.ts";
import { TimeTravel } from "./time-travel.ts";
import { type ImportedAgent, importAgent, messageOf } from "./user-agents.ts";
import { isRecordingCommand, isVmRequest } from "./vm-requests.ts";

/** How often a running program reports: output once a frame, counters alone a few times a second. */
const OUTPUT_INTERVAL_MS = 16;
const COUNTERS_INTERVAL_MS = 200;

const NOT_RECORDED = "Only a launch to debug is recorded.";

const ANSWERED_BY_UPDATE: readonly ProgramCommand["type"][] = [
  "setWatching",
  "setProfiling",
  "resetProfile",
  "takeProfile",
];

/** The longest delay that `setTimeout` takes; a longer one would fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The program's worker: boots ahead, launches, runs in slices, and reports to the page. */
export class ProgramSession {
  private readonly surroundings: Surroundings<ProgramEvent>;
  private image: FileSystem | undefined;
  private guess: VmSettings | undefined;
  private launch: Launch | undefined;
  /** The agents of the launch's settings, once their modules have run. */
  private startUpAgents: ImportedAgent[] | undefined;
  /** The one that was booted. */
  private first: Program | undefined;
  /** After a launch to debug. */
  private travel: TimeTravel | undefined;
  private shared: SharedRecording | undefined;
  private status: RunStatus = { kind: "running" };
  private stage: "booting" | "launched" | "ended" = "booting";
  /** Commands for the program that came before it was launched. */
  private readonly early: ProgramCommand[] = [];
  private scheduled = false;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private acknowledged = true;
  private reported = { atMs: 0, ticks: -1, waitingForInput: false };

  constructor(surroundings: Surroundings<ProgramEvent>) {
    this.surroundings = surroundings;
  }

  /** The one that the page shows. */
  private get program(): Program | undefined {
    return this.travel?.shown ?? this.first;
  }

  private get isOver(): boolean {
    return this.stage === "ended" || this.program?.hasExited === true;
  }

  handle(command: ProgramCommand): void {
    if (command.type === "getRewrittenBytecode") {
      if (this.program) this.surroundings.post(this.program.agents.feed.profiler.rewrittenBytecode(command.node));
      return;
    }
    this.guarded(() => {
      if (command.type === "boot") {
        this.loadImage(command.imageUrl, command.settings);
      } else if (command.type === "launch") {
        if (!this.launch) this.prepare(command.launch);
      } else if (command.type === "acknowledge") {
        this.acknowledged = true;
        this.reportIfDue();
        if (this.status.kind === "idle" && this.program?.agents.feed.profiler.isBehind) this.schedule();
      } else if (command.type === "stop") {
        if (this.program?.isExitReported) this.end();
        else this.exit(undefined);
      } else if (this.stage === "booting" || !this.program) {
        this.early.push(command);
      } else if (this.travel) {
        this.travel.handle(command);
        this.schedule();
      } else {
        this.obey(command, this.program);
      }
    });
  }

  private obey(command: ProgramCommand, program: Program): void {
    if (command.type === "attachAgent") {
      this.attach(program, command.agent);
      return;
    }
    if (isRecordingCommand(command)) {
      if (command.type === "request") this.surroundings.post({ type: "reply", id: command.id, error: NOT_RECORDED });
    } else if (isVmRequest(command)) {
      program.agents.answer(command);
      if (command.query === "runCommand") this.reportFiles();
      this.report();
      program.agents.deliver();
    } else {
      if (command.type === "resume" && command.maxTicks !== undefined) program.pauseAfter(command.maxTicks);
      if (command.type === "input" && program.output.ticks) program.output.append("stdin", command.text);
      if (command.type === "input" || command.type === "endOfInput") program.type(command);
      else if (command.type === "hotSwap") program.hotSwap(command);
      else program.agents.command(command as AgentsCommand);
      if (ANSWERED_BY_UPDATE.includes(command.type)) this.report();
      program.pacer.slowDown();
    }
    // Even a collection may have woken threads: those that handle references.
    this.schedule();
  }

  private guarded(action: () => void): void {
    if (this.stage === "ended") return;
    try {
      action();
    } catch (error) {
      this.fail(error);
    }
  }

  private loadImage(url: string, guess: VmSettings): void {
    this.guess = guess;
    const post = (event: ProgramEvent): void => this.guarded(() => this.surroundings.post(event));
    this.surroundings.loadImage(url, "run", post).then(
      (image) => {
        this.image = image;
        this.schedule();
      },
      (error) => this.guarded(() => this.fail(error)),
    );
  }

  private prepare(launch: Launch): void {
    this.launch = launch;
    if (launch.replay && launch.mode === "debug") {
      this.shared = decodeRecording(launch.replay);
      // The tape begins with the boot.
      this.first = undefined;
    }
    const imports = (launch.settings.agents ?? []).map((agent) =>
      importAgent(agent).catch((error) => Promise.reject(this.refusal(agent, error))),
    );
    Promise.all(imports).then(
      (agents) => {
        this.startUpAgents = agents;
        this.schedule();
      },
      (error) => this.guarded(() => this.fail(error)),
    );
  }

  private attach(program: Program, agent: UserAgent): void {
    importAgent(agent)
      .then((imported) => {
        if (this.stage === "ended") return;
        this.load(program, imported);
        program.pacer.slowDown();
        this.schedule();
      })
      .catch((error) => this.refusal(agent, error));
  }

  private load(program: Program, imported: ImportedAgent): void {
    program.agents.attach(imported);
    this.surroundings.post({ type: "agent", path: imported.path, outcome: { name: imported.agent.name } });
  }

  /** Tells the page, and gives the error that ends a launch which needs this agent. */
  private refusal({ path }: UserAgent, cause: unknown): Error {
    const error = messageOf(cause);
    if (this.stage !== "ended") this.surroundings.post({ type: "agent", path, outcome: { error } });
    return new Error(`The agent ${path} could not be loaded: ${error}`, { cause });
  }

  private schedule(): void {
    clearTimeout(this.timer);
    if (this.scheduled) return;
    this.scheduled = true;
    this.surroundings.yieldThen(() => {
      this.scheduled = false;
      this.guarded(() => (this.launch ? this.advance(this.launch) : this.bootAhead()));
    });
  }

  /** Whatever is wrong with the guessed settings is reported by the launch that has them, if one does. */
  private bootAhead(): void {
    if (!this.image || !this.guess) return;
    if (this.guess.agents?.length) {
      this.surroundings.post({ type: "ready" });
      return;
    }
    try {
      this.status = (this.program ?? this.create(this.image, this.guess)).runSlice();
    } catch {
      this.status = { kind: "exited", status: 1 };
    }
    if (this.status.kind === "exited") this.first = undefined;
    if (this.status.kind === "exited" || this.status.kind === "ready") this.surroundings.post({ type: "ready" });
    else this.continueLater();
  }

  private create(image: FileSystem, settings: VmSettings): Program {
    this.surroundings.post({ type: "progress", phase: "boot" });
    const { epochMs = realClock.wallMs(), timeZone = realTimeZone(), tape } = this.shared ?? {};
    this.first = new Program(image, settings, new Tape(epochMs, timeZone, tape));
    return this.first;
  }

  private advance(launch: Launch): void {
    if (this.travel) {
      this.advanceRecorded(this.travel);
      return;
    }
    if (!this.image || !this.startUpAgents) return;
    const program = this.program?.hasSettings(launch.settings)
      ? this.program
      : this.create(this.image, launch.settings);
    program.addFiles(launch);
    for (const agent of this.startUpAgents.splice(0)) {
      try {
        this.load(program, agent);
      } catch (error) {
        throw this.refusal(agent, error);
      }
    }
    this.status = program.runSlice();
    if (this.status.kind === "exited") {
      this.exit(program.agents.exitStatus ?? this.status.status);
    } else if (this.status.kind === "ready") {
      this.stage = "launched";
      this.status = { kind: "running" };
      program.launch(launch, (event) => this.postFromAgents(event));
      if (launch.mode === "debug") this.beginRecording(program, launch);
      for (const command of this.early.splice(0)) this.handle(command);
      this.schedule();
    } else {
      this.reportIfDue();
      this.continueLater();
    }
  }

  private beginRecording(program: Program, launch: Launch): void {
    const stage = {
      post: (event: ProgramEvent) => this.postFromAgents(event),
      obey: (command: ProgramCommand, to: Program) => this.obey(command, to),
      flush: () => {
        this.reportFiles();
        this.report();
      },
    };
    this.travel = new TimeTravel(program, launch, stage, this.shared);
  }

  /** A recorded program's end is not the worker's. */
  private advanceRecorded(travel: TimeTravel): void {
    const { isBusy, shown } = travel;
    this.status = isBusy ? travel.work() : shown.hasExited ? { kind: "suspended" } : travel.runSlice();
    const { hasExited, isExitReported, agents, vm } = travel.shown;
    if (hasExited && !isExitReported && !travel.isBusy)
      this.exit(agents.exitStatus ?? vm.life.exitStatus, travel.status !== undefined);
    else this.reportIfDue();
    this.continueLater();
  }

  private continueLater(): void {
    const { status } = this;
    if (status.kind === "running") this.schedule();
    else if (status.kind === "idle") {
      // The profile may fall due while the program waits. If the page is behind, its answer comes here again.
      const profileInMs = this.acknowledged ? this.program?.agents.feed.msUntilDue : undefined;
      const delays = [status.wakeInMs, profileInMs].filter((ms) => ms !== undefined);
      if (delays.length > 0) this.timer = setTimeout(() => this.schedule(), Math.min(...delays, LONGEST_TIMER_MS));
    }
  }

  private postFromAgents(event: ProgramEvent): void {
    if (event.type === "paused") {
      this.reportFiles();
      this.report(true);
    }
    this.surroundings.post(event);
  }

  private reportIfDue(): void {
    const { program, reported } = this;
    if (!program || this.stage !== "launched" || program.hasExited || !this.acknowledged) return;
    const waitChanged = program.vm.wantsInput !== reported.waitingForInput;
    if (
      !waitChanged &&
      !program.agents.hasNews &&
      program.agents.feed.msUntilDue !== 0 &&
      program.output.isEmpty &&
      program.vm.stats().ticks === reported.ticks
    )
      return;
    // A program that is not running has no next slice to report after.
    const interval = program.output.isEmpty && !program.agents.hasNews ? COUNTERS_INTERVAL_MS : OUTPUT_INTERVAL_MS;
    if (this.status.kind === "running" && !waitChanged && performance.now() - reported.atMs < interval) return;
    if (waitChanged) this.reportFiles();
    this.report();
  }

  /** `stands` says that the program will not go on by itself, so no later update would bring the profile. */
  private report(stands = this.isOver): void {
    if (!this.program) return;
    const { vm, output, agents } = this.program;
    const { ticks, threads, threadSwitches, classesLoaded, collections, heapUsedBytes } = vm.stats();
    const counters = { ticks, threads, threadSwitches, classesLoaded, collections, heapUsedBytes };
    const waitingForInput = this.stage === "launched" && !this.isOver && vm.wantsInput;
    this.acknowledged = false;
    this.reported = { atMs: performance.now(), ticks, waitingForInput };
    const profiler = agents.feed.take(stands);
    const update = { ...agents.takeUpdate(this.isOver), ...output.take(), ...(profiler && { profiler }) };
    const recording = this.travel?.status;
    const tests = this.program.tests?.take() ?? [];
    this.surroundings.post({
      type: "update",
      ...update,
      ...(tests.length > 0 && { tests }),
      ...(recording && { recording }),
      waitingForInput,
      counters,
    });
  }

  private reportFiles(): void {
    // A shared workspace has its files as they are at its moment, so earlier states would look like conflicts.
    if (this.travel?.isFollowing) return;
    const changes = this.program?.takeFileChanges();
    if (changes && changes.written.length + changes.deleted.length > 0) {
      this.surroundings.post({ type: "files", ...changes });
    }
  }

  private exit(status: number | undefined, recorded = false): void {
    if (recorded && this.program) this.program.isExitReported = true;
    else this.end();
    const changes = this.program?.takeFileChanges() ?? { written: [], deleted: [] };
    this.report();
    this.surroundings.post({ type: "exited", status, ...changes, ...(recorded && { recorded }) });
  }

  private fail(error: unknown): void {
    this.end();
    try {
      this.reportFiles();
      this.report();
    } finally {
      this.surroundings.post(failedEvent(error));
    }
  }

  private end(): void {
    this.stage = "ended";
    clearTimeout(this.timer);
    this.program?.agents.flushFiles();
  }
}
