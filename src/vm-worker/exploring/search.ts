import type { Finding, SearchProgress, SearchResult, SearchSettings } from "../../protocol/index.ts";
import type { Checkpoint } from "../checkpoint.ts";
import type { Host } from "../host/host.ts";
import { descriptors } from "../natives/unix/descriptors.ts";
import type { Launch, VmOptions } from "../options.ts";
import { following } from "../steering/replay.ts";
import { formatSchedule, type Schedule } from "../steering/schedule.ts";
import type { Chooser } from "../steering/steering.ts";
import { Vm } from "../vm.ts";
import { cutDown } from "./cutting.ts";
import type { Fault } from "./failures.ts";
import { compareOutputs, differingLines } from "./outputs.ts";
import { Sandbox } from "./sandbox.ts";
import { Story } from "./story.ts";
import { chooserFor } from "./strategies.ts";
import { type Outcome, Trial } from "./trial.ts";

export interface Subject {
  readonly host: Host;
  readonly options: Partial<VmOptions>;
  readonly launch: Launch;
  /** Gives all of standard input, if the program reads. */
  readonly input: () => Uint8Array;
}

/** The program could not be started. The message is the launcher's. */
export class LaunchFailure extends Error {}

const DEFAULTS: SearchSettings = { seeds: 200, compare: "results", maxSteps: 10_000_000 };
/** Of a long or endless program, this much is searched first, under this many seeds. */
const OPENING = { steps: 200_000, seeds: 9 };
/** A run that takes this many times the work of one that ended is taken not to end. */
const ENDLESS = { factor: 10, leastSteps: 1_000_000 };
const CUTTING = { runs: 300, steps: 60_000_000 };

/** Runs a program under many schedules, until one fails. */
export function search(
  subject: Subject,
  settings: Partial<SearchSettings>,
  onProgress: (progress: SearchProgress) => void,
): SearchResult {
  return new Search(subject, { ...DEFAULTS, ...settings }, onProgress).run();
}

class Search {
  private readonly settings: SearchSettings;
  private readonly onProgress: (progress: SearchProgress) => void;
  /** What a replay needs beside its schedule. */
  private readonly addedOptions: string[];
  /** The run up to the start of the second thread, from where every other goes on. */
  private readonly start: { outcome: Outcome; sandbox: Sandbox; checkpoint: Checkpoint };
  /** The run without a forced switch. */
  private usual: Outcome;
  private mostWork: number;
  private tried = 1;
  private readonly notes = new Map<string, string>();

  constructor({ host, options, launch, input }: Subject, settings: SearchSettings, onProgress: Search["onProgress"]) {
    this.settings = settings;
    this.onProgress = onProgress;
    this.addedOptions = options.assertions?.length ? [] : ["-ea"];
    const assertions = options.assertions?.length ? options.assertions : [{ enabled: true, target: "" }];
    const sandbox = new Sandbox(host, input);
    const vm = new Vm({ host: sandbox.host, options: { ...options, assertions, schedule: [] } });
    vm.launch(launch);
    const outcome = new Trial(vm, sandbox).run(following([]), Math.max(settings.maxSteps, DEFAULTS.maxSteps) * 4);
    if (!vm.life.state.hasReachedMain) throw new LaunchFailure(sandbox.errors.trim() || outcome.fault?.summary);
    this.start = { outcome, sandbox, checkpoint: vm.checkpoint() };
    this.usual = outcome;
    this.mostWork = Math.min(OPENING.steps, settings.maxSteps);
  }

  run(): SearchResult {
    const finding = this.usual.end === "began" ? this.trySeeds() : this.withoutThreads();
    return { tried: this.tried, notes: finding ? [] : [...this.notes.values()], ...(finding && { finding }) };
  }

  private withoutThreads(): Finding | undefined {
    const { end, fault } = this.usual;
    const why = end === "cutOff" ? "was cut off before it had started a thread" : "starts no thread";
    this.notes.set("alone", `The program ${why}, so it has only one schedule.`);
    return end === "failed" ? this.finding(fault as Fault, [], 0, ["main"], []) : undefined;
  }

  private trySeeds(): Finding | undefined {
    const { seeds, maxSteps } = this.settings;
    this.runUsual(this.mostWork);
    if (this.usual.end === "failed") return this.tell([], 0, this.usual.fault as Fault);
    for (let seed = 1; this.tried < seeds; seed++) {
      this.onProgress({ tried: this.tried });
      const { contestedSteps } = this.usual;
      const outcome = this.trial(({ vm, steering }) => chooserFor(seed, vm, steering, contestedSteps));
      this.tried++;
      // Whether the usual run ends matters once another has, or the opening has shown nothing.
      const isOpening = this.usual.end === "cutOff" && this.usual.work < maxSteps && outcome.end !== "failed";
      if (isOpening && (outcome.end !== "cutOff" || seed === OPENING.seeds)) this.runUsual(maxSteps);
      const ofUsual = this.faultOfUsual(outcome);
      if (ofUsual) return this.tell([], 0, ofUsual);
      const fault = this.faultOf(outcome);
      if (fault) return this.cut(outcome.switches, fault);
      this.takeNotes(outcome);
    }
    return undefined;
  }

  private runUsual(mostWork: number): void {
    this.usual = this.trial(
      () => following([]),
      mostWork,
      (trial) => Object.assign(trial, { endsAtTask: () => false }),
    );
    const { end, work } = this.usual;
    if (end !== "cutOff") this.mostWork = work * ENDLESS.factor + ENDLESS.leastSteps;
  }

  private trial(
    chooserOf: (trial: Trial) => Chooser,
    mostWork = this.mostWork,
    prepare?: (trial: Trial) => void,
  ): Outcome {
    const sandbox = this.start.sandbox.copy();
    const trial = new Trial(new Vm({ host: sandbox.host, checkpoint: this.start.checkpoint }), sandbox);
    trial.endsAtTask = (signature) => !this.usual.failedTasks.has(signature);
    prepare?.(trial);
    try {
      return trial.run(chooserOf(trial), mostWork);
    } finally {
      descriptors(trial.vm).closeAll();
    }
  }

  /** What another run shows to be wrong with the usual one. */
  private faultOfUsual(other: Outcome): Fault | undefined {
    const { usual } = this;
    if (usual.end === "failed") return usual.fault;
    if (other.end === "failed" || other.end === "cutOff") return undefined;
    if (usual.end === "cutOff") return usual.work > other.work * ENDLESS.factor ? usual.fault : undefined;
    if (usual.status && other.status === 0) return statusFault(usual, other);
    return [...usual.failedTasks.values()].find(({ signature }) => !other.failedTasks.has(signature));
  }

  private faultOf(outcome: Outcome): Fault | undefined {
    const { usual } = this;
    if (outcome.end === "failed") return outcome.fault;
    if (usual.end === "cutOff") return undefined;
    if (outcome.end === "cutOff") return outcome.fault;
    if ((outcome.status ?? 0) !== (usual.status ?? 0)) return statusFault(outcome, usual);
    if (outcome.isOutputCut || usual.isOutputCut) return undefined;
    const verdict = compareOutputs(usual, outcome, this.settings.compare);
    if (verdict === "varies")
      this.notes.set(
        "varies",
        "The output varies with the schedule, but in no way that points to a race, so it was let pass.",
      );
    if (verdict === "same" || verdict === "varies") return undefined;
    const summary = `Differing output${outcome.race ? `, after a data race on ${outcome.race}` : ""}`;
    return { kind: "output", summary, threads: [], lines: differingLines(usual, outcome), signature: verdict };
  }

  private takeNotes({ end, race, failedTasks, isOutputCut, status }: Outcome): void {
    const { notes } = this;
    if (race && !notes.has("race"))
      notes.set(
        "race",
        `There is a data race on ${race}. It did no harm here, but on a real processor a thread may not see another's write.`,
      );
    if (end === "cutOff")
      notes.set(
        "long",
        `The program does not end within ${this.settings.maxSteps.toLocaleString("en")} steps, so only its start was searched, and its output was not compared.`,
      );
    if (end === "idlePool") notes.set("pool", "The program never exits, because an executor is not shut down.");
    if (isOutputCut) notes.set("flood", "The output is too long to be compared.");
    if (status) notes.set("status", `The program exits with status ${status} under every schedule.`);
    for (const { signature, summary } of failedTasks.values())
      notes.set(signature, `This happens under every schedule, so it was taken as intended. ${summary}`);
  }

  private cut(found: Schedule, first: Fault): Finding {
    const spent = { runs: 0, steps: 0 };
    let fault = first;
    this.onProgress({ tried: this.tried, switches: found.length });
    const schedule = cutDown(found, (shorter) => {
      if (spent.runs++ >= CUTTING.runs || spent.steps > CUTTING.steps) return undefined;
      const outcome = this.trial(() => following(shorter));
      spent.steps += outcome.work;
      const again = this.faultOf(outcome);
      if (again?.signature !== first.signature) return undefined;
      fault = again;
      this.onProgress({ tried: this.tried, switches: outcome.switches.length });
      return outcome.switches;
    });
    return this.tell(schedule, found.length, fault);
  }

  private tell(schedule: Schedule, foundSwitches: number, fault: Fault): Finding {
    let story: Story | undefined;
    let told = fault;
    for (let pass = 0; pass < 2; pass++) {
      const outcome = this.trial(
        () => following(schedule),
        this.mostWork,
        (trial) => {
          story = trial.story = new Story(trial.vm, trial.words, story?.outline);
          trial.endsAtTask = (signature) => signature === fault.signature;
        },
      );
      // Its words name objects as the story does.
      if (outcome.fault?.signature === fault.signature) told = outcome.fault;
    }
    const { threads, turns } = story as Story;
    return this.finding(
      told,
      schedule,
      foundSwitches,
      Array.from(threads, (name) => name ?? ""),
      turns,
    );
  }

  private finding(
    { signature, ...failure }: Fault,
    schedule: Schedule,
    found: number,
    threads: string[],
    turns: Finding["turns"],
  ): Finding {
    const replay = [...this.addedOptions, `--schedule=${formatSchedule(schedule)}`];
    return { failure, replay, switches: { found, kept: schedule.length }, threads, turns };
  }
}

function statusFault(failing: Outcome, other: Outcome): Fault {
  const summary = `Differing exit status: ${failing.status ?? 0}, where another schedule gives ${other.status ?? 0}`;
  return { kind: "status", summary, threads: [], signature: "status" };
}
