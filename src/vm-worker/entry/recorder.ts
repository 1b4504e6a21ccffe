import type { Moment, RecordingStatus } from "../../protocol/index.ts";
import { Lanes } from "../recording/lanes.ts";
import { isBefore, momentOf } from "../recording/moment.ts";
import { Recording, type Stretch, startOf } from "../recording/recording.ts";
import { type Deed, encodeRecording } from "../recording/shared.ts";
import type { Machine } from "./machine.ts";
import type { Program } from "./program.ts";

const BUDGET_BYTES = 256 * 2 ** 20;
/** Of the program's running. */
const INTERVAL_MS = 200;
/** Eden is empty after a collection. The more has been put there since, the longer a snapshot waits for the next. */
const WAIT_MS_PER_EDEN_BYTE = 60 / 2 ** 20;
/** Snapshots may take this share of the program's time, and save up for a costly one. */
const ALLOWANCE = { share: 0.06, mostMs: 200 };

export interface Change extends Deed {
  readonly text: string;
  /** Its number among those that are not input, which the tape has. */
  readonly edit?: number;
}

/** Records the present: takes its snapshots, and notes what is done to it. */
export class Recorder {
  readonly recording: Recording<Machine>;
  readonly lanes = new Lanes();
  /** The program that has got furthest. */
  present: Program;
  private changes: Change[] = [];
  /** The last stretch was ended by a change, after which the program has not gone on. */
  private followsChange = false;
  /** The present's running time since the last snapshot. */
  private workMs = 0;
  private allowanceMs = 0;
  /** What the last snapshot holds of eden. */
  private eden = { collections: 0, bytes: 0 };

  constructor(present: Program, budgetBytes = BUDGET_BYTES) {
    this.present = present;
    this.recording = new Recording(() => budgetBytes - (this.present.machine.head?.tape.bytes.length ?? 0));
    this.follow(present);
  }

  get end(): Moment {
    return momentOf(this.present.vm);
  }

  get startTicks(): number {
    const first = this.recording.stretches.at(0);
    return Math.max(this.present.vm.life.state.mainTicks ?? this.end.ticks, first ? startOf(first).ticks : 0);
  }

  /** Between slices, when no change is under way. Takes a snapshot if one is due. */
  keepUp(workedMs = 0): void {
    const { present, recording } = this;
    const { vm, machine } = present;
    if (vm.life.exitStatus !== undefined) return;
    this.workMs += workedMs;
    this.allowanceMs = Math.min(ALLOWANCE.mostMs, this.allowanceMs + workedMs * ALLOWANCE.share);
    if (!present.isLeftAlone) {
      this.interrupt();
      if (present.agents.steers) this.obstruct();
      return;
    }
    const { open } = recording;
    const eden = { collections: vm.heap.state.collections, bytes: vm.heap.allocatedBytes };
    const newBytes = eden.bytes - (eden.collections === this.eden.collections ? this.eden.bytes : 0);
    const intervalMs = INTERVAL_MS + newBytes * WAIT_MS_PER_EDEN_BYTE;
    const isNeeded = !open && (vm.paused || this.followsChange || recording.stretches.length === 0);
    if (!isNeeded && (this.workMs < intervalMs || this.allowanceMs < 0)) return;
    recording.noteWork(vm.scheduler.state.ticks, this.workMs);
    const startMs = performance.now();
    if (open) recording.add(open, machine.snapshot());
    else recording.begin(machine.snapshot(), this.followsChange);
    if (!isNeeded) this.allowanceMs -= performance.now() - startMs;
    this.workMs = 0;
    this.eden = eden;
    this.followsChange = false;
  }

  /** Just before something is done to the present. Without a change, it is an agent's own doing. */
  intervene(change: Change | undefined): void {
    const { machine } = this.present;
    if (!change) {
      if (this.recording.open) this.obstruct();
      this.interrupt();
      return;
    }
    const { command } = change;
    if (command.type === "input" || command.type === "endOfInput") {
      this.changes.push(change);
      return;
    }
    const wasOpen = this.recording.open !== undefined || this.followsChange;
    this.interrupt();
    this.followsChange = wasOpen && !(command.type === "request" && command.query === "freeze");
    machine.history = { ...machine.history, edits: machine.history.edits + 1 };
    this.changes.push({ ...change, edit: machine.history.edits });
  }

  /** Makes a program of the past the present. */
  fork(program: Program, stretch: Stretch<Machine>): void {
    const moment = momentOf(program.vm);
    this.changes = this.changesUpTo(program);
    this.recording.cut(stretch, moment);
    stretch.end = undefined;
    this.followsChange = false;
    this.lanes.cut(moment.ticks);
    program.succeed(this.present, this.changes);
    this.present = program;
    this.follow(program);
  }

  /** Missing while no moment can be reached. */
  statusOf(shown: Program): RecordingStatus | undefined {
    const { recording, startTicks, end } = this;
    if (recording.stretches.length === 0) return undefined;
    return {
      startTicks,
      end,
      now: momentOf(shown.vm),
      inPast: shown !== this.present,
      swaps: shown.machine.history.swaps.length,
      inputEnded: (shown === this.present ? this.changes : this.changesUpTo(shown)).some(
        ({ command }) => command.type === "endOfInput",
      ),
      checkpoints: { count: recording.count, bytes: recording.bytes },
      changes: this.changes.map(({ moment, text, command }) => ({
        moment,
        text,
        ...(command.type === "input" && { input: command.text }),
      })),
    };
  }

  export(program: Program, thread: number | undefined): Uint8Array {
    const { head, history, tapeOffset } = program.machine;
    if (!head || history.obstacle) throw new Error(`This moment cannot be shared, because ${history.obstacle}.`);
    const { epochMs, timeZone, bytes } = head.tape;
    const deeds = this.changesUpTo(program).map(({ text: _text, edit: _edit, ...deed }) => deed);
    const tape = bytes.subarray(0, tapeOffset);
    return encodeRecording({ epochMs, timeZone, tape, deeds, moment: momentOf(program.vm), thread });
  }

  private changesUpTo({ vm, machine }: Program): Change[] {
    const now = momentOf(vm);
    return this.changes.filter(({ edit, moment }) => (edit ? edit <= machine.history.edits : isBefore(moment, now)));
  }

  private interrupt(): void {
    const { open } = this.recording;
    if (open) open.end = this.end;
  }

  private obstruct(): void {
    const { machine, agents } = this.present;
    const reason = agents.steers
      ? "the profiler, the stress agent or an agent of yours has been on"
      : "a breakpoint has run Java, or paused one thread alone";
    if (!machine.history.obstacle) machine.history = { ...machine.history, obstacle: reason };
  }

  private follow({ vm, agents }: Program): void {
    this.lanes.follow(vm, (thread) => agents.describeThread(thread));
  }
}
