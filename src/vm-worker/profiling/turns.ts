import { MS_PER_TICK } from "../runtime/clock.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import { BULK_SHIFT, NodeLayout, ProbeRegister } from "./layout.ts";

/** What is kept of a thread. While it runs, `node` and `ticks` are in the probes' registers instead. */
export interface Track {
  /** As the registers of these names. */
  node: number;
  outside: number;
  ticks: number;
  ms: number;
  /** `Turns.idleMs` when it last ran. */
  idleMs: number;
  /** Started under a root. */
  isSpawned: boolean;
  /** Nothing that it does counts, and its ticks stand still. */
  isMuted: boolean;
}

/** With sampled timing, the mean ticks between two readings of the clock. A short program gets shorter ones. */
const LONGEST_INTERVAL = 2048;
const READINGS_PER_TICK_OF_INTERVAL = 4;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** A batch is long enough to see through a browser's blurred clock. */
const CALIBRATION = { readings: 8192, kept: 4, longestInterval: 2 ** 18 } as const;

/** A factor around 1 that falls in step with no loop, and is the same on every run. */
export function jitter(count: number): number {
  return 0.5 + ((count * GOLDEN_RATIO) % 1);
}

/** Gives each thread two clocks of its own, which run during its turns, and charges the time to its nodes. */
export class Turns {
  /** The sums over all threads. */
  readonly busy = { ticks: 0, ms: 0 };
  /** How long all threads have been waiting at once. */
  idleMs = 0;
  private readonly vm: Vm;
  private readonly f64: Float64Array;
  private readonly isExact: boolean;
  private readonly tracks = new WeakMap<JavaThread, Track>();
  /** The thread whose state is in the registers. */
  private running: Track | undefined;
  private idleSinceMs: number | undefined;
  private lastReadingMs = 0;
  private readings = 0;
  private isClosed = false;
  private msPerReading = 0;
  private calibrations: number[] = [];
  /** In readings. */
  private calibrateAt: number;

  constructor(vm: Vm, isExact: boolean) {
    this.vm = vm;
    this.f64 = new Float64Array(vm.memory.u8.buffer);
    this.isExact = isExact;
    this.calibrateAt = vm.clock.isVirtual ? Number.POSITIVE_INFINITY : CALIBRATION.readings;
  }

  trackOf(thread: JavaThread): Track {
    let track = this.tracks.get(thread);
    if (track === undefined) {
      track = this.newTrack();
      this.tracks.set(thread, track);
    }
    return track;
  }

  /** Gives the time for which the thread has waited while no other ran, which counts as its own. */
  begin(thread: JavaThread): number {
    if (this.idleSinceMs !== undefined) this.idleMs += this.vm.clock.peekMs() - this.idleSinceMs;
    this.idleSinceMs = undefined;
    const track = this.trackOf(thread);
    const waitedMs = this.idleMs - track.idleMs;
    track.idleMs = this.idleMs;
    this.charge(track, track.node, waitedMs);
    this.load(track);
    return waitedMs;
  }

  end(): void {
    const { running: track, f64 } = this;
    if (track === undefined) return;
    const { memory, scheduler } = this.vm;
    if (!track.isMuted) {
      const ticks = scheduler.state.ticks + f64[ProbeRegister.tickOffset >> 3];
      this.busy.ticks += ticks - track.ticks;
      track.node = memory.word(ProbeRegister.node);
      track.ticks = ticks;
      this.read(track, ticks);
    }
    memory.setWord(ProbeRegister.node, 0);
    memory.setWord(ProbeRegister.outside, 0);
    this.running = undefined;
  }

  close(): void {
    this.end();
    this.isClosed = true;
  }

  idle(): void {
    this.idleSinceMs ??= this.vm.clock.peekMs();
  }

  /** Runs `action` off every thread's clock, with every `Track` up to date. */
  apart<T>(action: () => T): T {
    const { running, idleSinceMs } = this;
    const { clock } = this.vm;
    if (idleSinceMs !== undefined) this.idleMs += clock.peekMs() - idleSinceMs;
    this.idleSinceMs = undefined;
    this.end();
    try {
      return action();
    } finally {
      if (running && !this.isClosed) this.load(running);
      if (idleSinceMs !== undefined) this.idle();
    }
  }

  /** For a native, as the engine's intrinsics do. */
  countBulkWork(bytes: number): void {
    this.f64[ProbeRegister.tickOffset >> 3] += bytes >>> BULK_SHIFT;
  }

  /** For a probe, with the thread's ticks. Gives those at which the next reading is due. */
  readClock(ticks: number): number {
    this.lastReadingMs += this.msPerReading;
    this.read(this.running as Track, ticks);
    if (++this.readings >= this.calibrateAt) this.calibrate();
    return ticks + this.interval();
  }

  private interval(): number {
    // An entry's probe counts one tick less.
    if (this.isExact) return -1;
    const { readings } = this;
    return Math.min(LONGEST_INTERVAL, readings / READINGS_PER_TICK_OF_INTERVAL) * jitter(readings);
  }

  private load(track: Track): void {
    const { memory, scheduler } = this.vm;
    this.running = track;
    if (track.isMuted) return;
    memory.setWord(ProbeRegister.node, track.node);
    memory.setWord(ProbeRegister.outside, track.outside);
    this.f64[ProbeRegister.tickOffset >> 3] = track.ticks - scheduler.state.ticks;
    this.f64[ProbeRegister.nextReading >> 3] = track.ticks + this.interval();
    this.lastReadingMs = this.now(track.ticks);
  }

  /** The VM's virtual clock does not move while the engine runs. */
  private now(ticks: number): number {
    const { clock } = this.vm;
    return clock.isVirtual ? ticks * MS_PER_TICK : clock.peekMs();
  }

  private read(track: Track, ticks: number): void {
    const now = this.now(ticks);
    const ms = now - this.lastReadingMs;
    this.lastReadingMs = now;
    this.busy.ms += ms;
    this.charge(track, this.vm.memory.word(ProbeRegister.node), ms);
  }

  private charge(track: Track, node: number, ms: number): void {
    track.ms += ms;
    if (node !== 0) this.f64[(node + NodeLayout.selfMs) >> 3] += ms;
  }

  /**
   * Times readings that are charged to nothing. It is done again and again, as the host optimizes and the machine's load
   * changes. The quickest of the last few counts: too much subtracted would make a small, hot method vanish.
   */
  private calibrate(): void {
    const { memory } = this.vm;
    const [node, busyMs] = [memory.word(ProbeRegister.node), this.busy.ms];
    const track = this.newTrack();
    memory.setWord(ProbeRegister.node, 0);
    for (let reading = 0; reading < CALIBRATION.readings; reading++) this.read(track, 0);
    memory.setWord(ProbeRegister.node, node);
    this.busy.ms = busyMs;
    this.calibrations = [...this.calibrations, track.ms / CALIBRATION.readings].slice(-CALIBRATION.kept);
    this.msPerReading = Math.min(...this.calibrations);
    this.calibrateAt = this.readings + Math.min(this.readings, CALIBRATION.longestInterval);
  }

  private newTrack(): Track {
    return { node: 0, outside: 0, ticks: 0, ms: 0, idleMs: this.idleMs, isSpawned: false, isMuted: false };
  }
}
