import { ThreadState } from "../runtime/threads.ts";
import type { Switch } from "../steering/schedule.ts";
import { runsProgramCode } from "../steering/standstill.ts";
import type { Chooser, Steering, SteeringListener } from "../steering/steering.ts";
import type { Vm } from "../vm.ts";
import { RaceWatch } from "./accesses.ts";
import { deadlockFault, endlessFault, type Fault, thrownFault } from "./failures.ts";
import { type Output, usesChance } from "./outputs.ts";
import type { Sandbox } from "./sandbox.ts";
import type { Story } from "./story.ts";
import { isContested } from "./strategies.ts";
import { Words } from "./words.ts";

const SLICE_TICKS = 20_000;
/** What takes about as long as a step. */
const TICKS_PER_STEP = 50;
const STEPS_PER_TURN = 5;
/** A schedule has to fit on a command line. */
const MOST_SWITCHES = 2000;

/** What a run has come to. It holds no VM. */
export interface Outcome extends Output {
  /** `began` is for the run up to the start of the second thread. */
  readonly end: "exited" | "idlePool" | "failed" | "cutOff" | "began";
  /** For `failed`, and what a run that was cut off would be reported as. */
  readonly fault: Fault | undefined;
  /** By signature. These do not end a run, since a program may expect them. */
  readonly failedTasks: ReadonlyMap<string, Fault>;
  readonly status: number | undefined;
  readonly switches: readonly Switch[];
  /** In steps. */
  readonly work: number;
  readonly contestedSteps: number;
  readonly isOutputCut: boolean;
}

/** One run of a VM that has a schedule, to its end or its first failure. */
export class Trial implements SteeringListener {
  readonly vm: Vm;
  readonly steering: Steering;
  readonly words: Words;
  story: Story | undefined;
  /** Whether a task that fails so ends the run. */
  endsAtTask: (signature: string) => boolean = () => false;
  private readonly sandbox: Sandbox;
  private readonly races: RaceWatch;
  private readonly switches: Switch[] = [];
  private readonly failedTasks = new Map<string, Fault>();
  private end: Outcome["end"] | undefined;
  private fault: Fault | undefined;
  private contestedSteps = 0;

  constructor(vm: Vm, sandbox: Sandbox) {
    this.vm = vm;
    this.sandbox = sandbox;
    this.steering = vm.steering as Steering;
    this.steering.listener = this;
    this.words = new Words(vm);
    this.races = new RaceWatch(vm);
    sandbox.author = () => this.author();
  }

  run(chooser: Chooser, mostWork: number): Outcome {
    const { vm, steering, sandbox } = this;
    steering.chooser = (runner, point) => (this.switches.length < MOST_SWITCHES ? chooser(runner, point) : undefined);
    const firstTick = vm.scheduler.state.ticks;
    let work = 0;
    while (this.end === undefined) {
      const { kind } = vm.run(SLICE_TICKS);
      const { steps, turns } = steering.state;
      work = steps + turns * STEPS_PER_TURN + (vm.scheduler.state.ticks - firstTick) / TICKS_PER_STEP;
      if (kind === "exited") this.end ??= "exited";
      else if (work > mostWork || kind === "idle") this.stop("cutOff", endlessFault(vm, this.words));
    }
    this.story?.nameLiveThreads();
    const { end, fault, failedTasks, switches, contestedSteps } = this;
    const { printed, isOutputCut } = sandbox;
    const output = { printed, isOutputCut, race: this.races.variable, usesChance: usesChance(vm) };
    return { end, fault, failedTasks, status: vm.life.exitStatus, switches, work, contestedSteps, ...output };
  }

  began(): void {
    this.stop("began");
  }

  step: SteeringListener["step"] = (thread, runner, point) => {
    if (isContested(this.vm)) this.contestedSteps++;
    this.races.step(thread, point);
    this.story?.step(thread, runner, point);
  };

  switched(made: Switch): void {
    this.switches.push(made);
    this.story?.switched();
  }

  turnEnded: SteeringListener["turnEnded"] = (thread, runner, why, point) => {
    if (point) this.races.preempted(thread, point);
    this.story?.turnEnded(thread, runner, why, point);
  };

  alarm: SteeringListener["alarm"] = (alarm) => {
    const fault = thrownFault(this.vm, alarm);
    if (fault.kind !== "task" || this.endsAtTask(fault.signature)) this.stop("failed", fault);
    else if (!this.failedTasks.has(fault.signature)) this.failedTasks.set(fault.signature, fault);
  };

  standstill: SteeringListener["standstill"] = (standstill) => {
    if (standstill.kind === "idlePool") this.stop("idlePool");
    else this.stop("failed", deadlockFault(this.vm, this.words, standstill));
  };

  private stop(end: Outcome["end"], fault?: Fault): void {
    if (this.end !== undefined) return;
    this.end = end;
    this.fault = fault;
    this.vm.pause();
  }

  private author(): ReturnType<Sandbox["author"]> {
    const { vm } = this;
    const { current } = vm.scheduler;
    const { runners } = this.steering.state;
    const isMain = current !== undefined && runners.get(current.address)?.number === 0;
    const isAlone = (): boolean =>
      !vm.threads.some(
        (thread) =>
          thread !== current &&
          runners.has(thread.address) &&
          !vm.threads.isDaemon(thread) &&
          (thread.state === ThreadState.runnable || runsProgramCode(vm, thread)),
      );
    return { by: current ? vm.threads.nameOf(current) : "", isMain, isResult: isMain && isAlone() };
  }
}
