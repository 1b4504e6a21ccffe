/** Where each kind of journey leads. */
import { globTest } from "../../agents/debugger/class-patterns.ts";
import { isLibraryName } from "../../agents/support/library.ts";
import type { Launch, Moment, PausedEvent, TravelCommand } from "../../protocol/index.ts";
import { hasReached, isBefore, momentOf } from "../recording/moment.ts";
import type { Stretch } from "../recording/recording.ts";
import { type Journey, Replayer } from "../recording/replayer.ts";
import { canStandIn, type Filter, findLastIn, findStepBack } from "../recording/step-search.ts";
import { findLastWrite } from "../recording/write-search.ts";
import type { Arrival } from "./agents.ts";
import type { Machine } from "./machine.ts";
import type { Program } from "./program.ts";
import type { Recorder } from "./recorder.ts";
import { intercept } from "./tasks.ts";

/** A program of the past. */
export interface Visit {
  readonly program: Program;
  readonly stretch: Stretch<Machine>;
}

/** Without a visit, it is the present. With an event, the program has paused by itself. */
export type Destination = { readonly visit?: Visit } & (
  | { readonly arrival: Arrival }
  | { readonly event: PausedEvent }
);

const GAP = "Some of the run between there and here was not recorded, and has been passed over.";

export class Destinations {
  readonly replayer: Replayer<Machine>;
  private readonly recorder: Recorder;
  private readonly launch: () => Launch;
  private readonly watch: (machine: Machine) => Program;

  /** `launch` has the breakpoints and filters as they are now, and `watch` gives a machine its agents. */
  constructor(recorder: Recorder, launch: () => Launch, watch: (machine: Machine) => Program) {
    this.replayer = new Replayer(recorder.recording);
    this.recorder = recorder;
    this.launch = launch;
    this.watch = watch;
  }

  /** Throws where there is nowhere to go. */
  *of(command: TravelCommand, shown: Program): Journey<Destination> {
    if (this.recorder.recording.stretches.length === 0 || !this.recorder.present.vm.life.state.hasReachedMain)
      throw new Error("Nothing has been recorded yet.");
    if (command.type === "travel") return yield* this.travel(command);
    const now = momentOf(shown.vm);
    const destination =
      command.type === "stepBack"
        ? yield* this.stepBack(command, shown)
        : command.type === "runBack"
          ? yield* this.lastHit(now)
          : yield* this.lastWrite(command, shown);
    const { visit } = destination;
    if (!visit || !this.recorder.recording.hasGapBetween(momentOf(visit.program.vm), now)) return destination;
    if ("event" in destination) return { visit, event: { problem: GAP, ...destination.event } };
    return { visit, arrival: { ...destination.arrival, problem: GAP } };
  }

  *at(wanted: Moment, arrival: Arrival): Journey<Destination> {
    if (!isBefore(wanted, this.recorder.end)) return { arrival };
    const { stretch, moment } = this.recorder.recording.locate(wanted);
    const program = this.watch(yield* this.replayer.reach(stretch, moment));
    return { visit: { program, stretch }, arrival: { thread: program.runningThread, ...arrival } };
  }

  private *travel({ to, inProgram }: Extract<TravelCommand, { type: "travel" }>): Journey<Destination> {
    const { recorder } = this;
    const { end, startTicks } = recorder;
    const isEnd = to.place ? !isBefore(to, end) : to.ticks >= end.ticks;
    const hasEnded = recorder.present.vm.life.exitStatus !== undefined;
    if (isEnd && !(inProgram && hasEnded)) return { arrival: { reason: "travel" } };
    if (to.ticks <= startTicks) return yield* this.start();
    if (!inProgram) return yield* this.at(to, { reason: "travel" });
    const thread = isEnd ? undefined : recorder.lanes.threadAt(to.ticks);
    const found = yield* findLastIn(this.replayer, isEnd ? end : to, thread, this.filter(false));
    return found ? yield* this.at(found.moment, { reason: "travel", thread: found.thread }) : yield* this.start();
  }

  /** The first bytecode of the program's own, if the recording has one. */
  private *start(): Journey<Destination> {
    const { recording, startTicks, end } = this.recorder;
    const { stretch, moment } = recording.locate({ ticks: startTicks });
    const machine = yield* this.replayer.reach(stretch, moment);
    const { vm } = machine;
    const filter = this.filter(false);
    vm.probes.trapEverywhere((method) => (canStandIn(method, filter) ? [0] : []));
    vm.hooks.breakpoint = () => vm.pause();
    const isLater = startTicks > (vm.life.state.mainTicks ?? startTicks);
    if (!isLater) yield* this.replayer.advance(machine, stretch.end ?? end);
    const first = vm.paused ? momentOf(vm) : moment;
    machine.discard();
    return yield* this.at(first, { reason: "travel" });
  }

  private *stepBack(command: Extract<TravelCommand, { type: "stepBack" }>, { vm }: Program): Journey<Destination> {
    const { kind, intoJdk } = command;
    if (vm.life.exitStatus !== undefined)
      return yield* this.travel({ type: "travel", to: momentOf(vm), inProgram: true });
    const thread = vm.threads.withSerial(command.thread);
    if (!thread) throw new Error("That thread has ended.");
    const found = yield* findStepBack(this.replayer, vm, thread, kind, intoJdk ? undefined : this.filter(true));
    if (found) return yield* this.at(found.moment, { reason: "step", thread: found.thread });
    throw new Error(kind === "out" ? "No code of the program called this method." : "The thread has no earlier step.");
  }

  private *lastWrite(
    { target }: Extract<TravelCommand, { type: "runBackToWrite" }>,
    shown: Program,
  ): Journey<Destination> {
    const { name, text, slot } = shown.agents.locate(target);
    if (!slot) throw new Error(`${name} is not stored in a field or an element of its own.`);
    const found = yield* findLastWrite(this.replayer, shown.vm, slot);
    if (!found) throw new Error(`Nothing has written ${name} since its object was made, or the recording began.`);
    if ("byUser" in found) {
      if (!this.recorder.recording.locate(found.moment).stretch.followsChange)
        throw new Error(`${name} was last written in a part of the run that was not recorded.`);
      return yield* this.at(found.moment, { reason: "travel", description: `You set ${name} to ${text} here` });
    }
    const description = `The last write: ${name} is about to become ${text}`;
    return yield* this.at(found.moment, { reason: "travel", thread: found.thread, description });
  }

  private *lastHit(now: Moment): Journey<Destination> {
    const { replayer } = this;
    const hasAny = this.launch().breakpoints.some(({ log }) => log === undefined);
    for (const { stretch, from, to } of hasAny ? replayer.recording.windowsBefore(now) : []) {
      const scout = this.watch(yield* replayer.reach(stretch, from));
      let last: Moment | undefined;
      while (yield* this.nextHit(scout, to)) last = momentOf(scout.vm);
      scout.machine.discard();
      if (!last) continue;
      // The debugger goes the last bit itself, so that it can tell what hit.
      const justBefore = { ticks: last.ticks - 1 };
      const program = this.watch(yield* replayer.reach(stretch, isBefore(justBefore, from) ? from : justBefore));
      for (let event = yield* this.nextHit(program, to); event; event = yield* this.nextHit(program, to))
        if (hasReached(program.vm, last)) return { visit: { program, stretch }, event };
    }
    return yield* this.start();
  }

  private *nextHit(program: Program, limit: Moment): Journey<PausedEvent | undefined> {
    let hit: PausedEvent | undefined;
    const stop = intercept(program, (event) => {
      if (event.type === "paused") hit = event;
      return true;
    });
    program.agents.command({ type: "resume" });
    yield* this.replayer.advance(program.machine, limit);
    program.agents.deliver();
    stop();
    return hit;
  }

  /** The program's own classes, or those in which a step may end. */
  private filter(isForSteps: boolean): Filter {
    const { classes, stepFilters = { jdk: true, classes: [] } } = this.launch();
    const { jdk, classes: patterns } = isForSteps ? stepFilters : { jdk: true, classes: [] };
    const names = patterns.map((each) => each.trim().replaceAll("$", ".")).filter(Boolean);
    if (!jdk && names.length === 0) return undefined;
    const tests = names.flatMap((each) => [each, `*.${each}`]).map(globTest);
    const compiled = new Set(classes.map(({ name }) => name));
    return ({ isBoot, binaryName }) =>
      !(jdk && (isBoot || (isLibraryName(binaryName) && !compiled.has(binaryName)))) &&
      !tests.some((test) => test(binaryName.replaceAll("$", ".")));
  }
}
